"""A bot's candidate shots and its choice, as an SVG from the shooter's own side."""

from collections import defaultdict
from collections.abc import Sequence

from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics, Point
from emptyseat.builtin.carrom.physics.simulator import Simulator
from emptyseat.builtin.carrom.pictures import svg
from emptyseat.builtin.carrom.stroke import Stroke, read_stroke
from emptyseat.builtin.carrom.view import CarromView

Track = list[tuple[str, Point]]
"""What happened to one disc, and where."""


def draw_choice(view: CarromView, move: str, candidates: Sequence[str]) -> str:
    physics, board = view.options.physics, view.board.seen_by(view.seat, view.seats)
    lines = [line for each in candidates for line in _candidate(physics, board, read_stroke(each))]
    stroke = read_stroke(move)
    striker = svg.disc(physics, "striker", (stroke.x, -physics.baseline))
    drawing = svg.upright(
        *lines, *_chosen(physics, board, stroke), *svg.pieces(physics, board), striker
    )
    words = [
        f"Seat {view.seat}, at the bottom, plays {move}.",
        "Blue: the striker. Green: the coins that it moves. Pale discs: where they stop.",
        f"Thin lines: the {len(candidates)} shots that were weighed.",
    ]
    return svg.document(physics, "A carrom bot's choice", [drawing, svg.caption(physics, words)])


def _tracks(physics: Physics, board: Board, stroke: Stroke) -> dict[int, Track]:
    """By disc, in the order that they start to move: the striker, and then what it hits."""
    tracks: dict[int, Track] = defaultdict(list)
    for _, disc, kind, x, y, _, _ in Simulator(physics, board).trace(stroke.motion(physics)):
        tracks[disc].append((kind, (x, y)))
    return tracks


def _candidate(physics: Physics, board: Board, stroke: Stroke) -> list[str]:
    """The striker as far as its first coin, and that coin's run if it drops."""
    tracks = list(_tracks(physics, board, stroke).values())
    if not tracks:
        return []
    striker, *coins = tracks
    kinds = [kind for kind, _ in striker]
    shown = [striker[: kinds.index("hit") + 1] if coins else striker]
    shown += [coin for coin in coins[:1] if coin[-1][0] == "pocket"]
    return [_line(track, "candidate") for track in shown]


def _chosen(physics: Physics, board: Board, stroke: Stroke) -> list[str]:
    names, drawn = [*board.disc_names(), "striker"], []
    for disc, track in _tracks(physics, board, stroke).items():
        drawn.append(_line(track, "striker-path" if names[disc] == "striker" else "coin-path"))
        kind, end = track[-1]
        if kind == "stop":
            drawn.append(svg.tag("g", svg.disc(physics, names[disc], end), class_="ghost"))
    return drawn


def _line(track: Track, style: str) -> str:
    return svg.tag("polyline", class_=style, points=" ".join(svg.pair(point) for _, point in track))
