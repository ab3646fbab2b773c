"""A match as an SVG that plays its strokes, drawn from the events that any client gets."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap
from typing import Any

from emptyseat.builtin.carrom.physics.measures import Physics, distance, length
from emptyseat.builtin.carrom.pictures import svg
from emptyseat.builtin.carrom.view import CarromView
from emptyseat.games import Event

_PAUSE_SECONDS = 0.6
"""Before the striker sets off, and again when all is still."""
_CAPTION_WIDTH = 85

Step = dict[str, Any]
"""One entry of an event's `path`."""


def draw_replay(view: CarromView, events: Sequence[Event]) -> str:
    """The last position shows when the strokes are over, or at once where nothing animates."""
    physics, layers, clock = view.options.physics, [], 0.0
    for event, *rulings in _by_stroke(events):
        assert event.detail is not None
        # The tower falls as it is hit, with no pause between the stroke and the scatter.
        start = clock + _PAUSE_SECONDS * (event.kind == "stroke")
        still = not any(step["kind"] == "hit" for step in event.detail["path"][-1:])
        end = start + event.detail["seconds"] + _PAUSE_SECONDS * still
        words = wrap(" ".join(each.text for each in (event, *rulings)), _CAPTION_WIDTH)
        scene = svg.upright(*_discs(physics, event.detail, start)), svg.caption(physics, words)
        layers.append(svg.tag("g", _display("inline", clock, end), *scene, display="none"))
        clock = end
    last = svg.upright(*svg.pieces(physics, view.board)), svg.caption(physics, _standing(view))
    layers.append(svg.tag("g", _display("none", 0, clock) if clock else "", *last))
    return svg.document(physics, "A carrom match, with seat 0 at the bottom", layers)


def _by_stroke(events: Sequence[Event]) -> list[list[Event]]:
    """Each stroke or scatter, with the events that followed it."""
    groups: list[list[Event]] = []
    for event in events:
        if event.kind in ("stroke", "scatter"):
            groups.append([event])
        elif groups:
            groups[-1].append(event)
    return groups


def _discs(physics: Physics, detail: dict[str, Any], start: float) -> list[str]:
    drawn = []
    for number, disc in enumerate(detail["discs"]):
        steps = [step for step in detail["path"] if step["disc"] == number]
        moves = _slides(steps, start) if len(steps) > 1 else []
        drawn.append(svg.disc(physics, disc["piece"], (disc["x"], disc["y"]), *moves))
    return drawn


def _slides(steps: list[Step], start: float) -> list[str]:
    first, last = steps[0]["t"], steps[-1]["t"]
    moves = []
    if last > first:
        slide = svg.tag(
            "animateTransform",
            attributeName="transform",
            type="translate",
            begin=start + first,
            dur=svg.number(last - first, 6),
            fill="freeze",
            calcMode="spline",
            values=";".join(svg.pair((step["x"], step["y"])) for step in steps),
            keyTimes=";".join(
                svg.number((step["t"] - first) / (last - first), 6) for step in steps
            ),
            keySplines=";".join(_easing(*leg) for leg in pairwise(steps)),
        )
        moves.append(slide)
    if steps[-1]["kind"] == "pocket":
        moves.append(svg.tag("set", attributeName="display", to="none", begin=start + last))
    return moves


def _easing(before: Step, after: Step) -> str:
    """Even slowing is a parabola, which a cubic spline gives exactly."""
    way = distance((before["x"], before["y"]), (after["x"], after["y"]))
    unbraked = length(before["vx"], before["vy"]) * (after["t"] - before["t"])
    slope = min(max(unbraked / way, 1), 2) if way else 1
    return " ".join(svg.number(third / 3) for third in (1, slope, 2, 1 + slope))


def _display(value: str, begin: float, end: float) -> str:
    return svg.tag("set", attributeName="display", to=value, begin=begin, end=end)


def _standing(view: CarromView) -> list[str]:
    colour = "" if view.options.is_tal_gach else f" ({view.board.colour_of(0)})"
    scores = (
        f"Seat 0's side{colour} has {view.scores[0]} points, and seat 1's has {view.scores[1]}."
    )
    return [
        scores,
        "The match is over." if view.to_move is None else f"Seat {view.to_move} is to move.",
    ]
