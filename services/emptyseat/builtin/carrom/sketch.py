"""A carrom view as text, from the seat's own side, with the scales needed to aim."""

from itertools import zip_longest

from emptyseat.builtin.carrom.board import Board, side_of
from emptyseat.builtin.carrom.physics.measures import Physics, Point
from emptyseat.builtin.carrom.stroke import TYPED_FULL_POWER, Stroke
from emptyseat.builtin.carrom.view import CarromView
from emptyseat.games import NO_SEAT

# A terminal's characters are twice as tall as wide. Both counts are odd, to have a middle.
_COLUMNS, _ROWS = 45, 23
_MARGIN = 4
_TICK_CM = 10
_MARKS = {"white": "W", "black": "B", "queen": "Q", "tower": "T"}


def sketch(view: CarromView) -> list[str]:
    if view.seat == NO_SEAT:
        scores = f"Seat 0's side has {view.scores[0]} points, and seat 1's {view.scores[1]}."
        return [*_drawing(view.options.physics, view.board), scores]
    physics, board = view.options.physics, view.board.seen_by(view.seat, view.seats)
    beside = zip_longest(_drawing(physics, board), _listing(view, board), fillvalue="")
    width = _MARGIN + _COLUMNS + 2
    lines = [f"{left:<{width}}  {right}".rstrip() for left, right in beside]
    return lines + _scales(physics) + _standing(view)


def _cell(physics: Physics, point: Point) -> tuple[int, int]:
    column = int((0.5 + point[0] / physics.surface) * _COLUMNS)
    row = int((0.5 - point[1] / physics.surface) * _ROWS)
    return row, column


def _ticks(physics: Physics) -> range:
    last = int(physics.pocket_offset // _TICK_CM) * _TICK_CM
    return range(-last, last + 1, _TICK_CM)


def _drawing(physics: Physics, board: Board) -> list[str]:
    ticks, corners = _ticks(physics), (-physics.pocket_offset, physics.pocket_offset)
    reach = int(physics.baseline_reach)
    marks: list[tuple[Point, str]] = [((x, y), ".") for x in ticks for y in ticks]
    marks += [((x, -physics.baseline), "=") for x in range(-reach, reach + 1)]
    marks += [((x, y), "O") for x in corners for y in corners]
    marks += zip(board.discs(), map(_MARKS.__getitem__, board.disc_names()), strict=True)
    grid = [[" "] * _COLUMNS for _ in range(_ROWS)]
    for point, mark in marks:
        row, column = _cell(physics, point)
        grid[row][column] = mark
    labels = {_cell(physics, (0, y))[0]: y for y in ticks}
    rows = [f"{labels.get(i, ''):>{_MARGIN - 1}} |{''.join(row)}|" for i, row in enumerate(grid)]
    edge = " " * _MARGIN + f"+{'-' * _COLUMNS}+"
    x_scale = ""
    for x in ticks:
        x_scale += str(x).rjust(_MARGIN + 2 + _cell(physics, (x, 0))[1] + bool(x) - len(x_scale))
    return [edge, *rows, edge, x_scale]


def _listing(view: CarromView, board: Board) -> list[str]:
    """Each piece that the seat plays for, furthest first, as the drawing has them."""
    theirs = None if view.options.is_tal_gach else board.colour_of(1 - side_of(view.seat))
    pieces = zip(board.discs(), board.disc_names(), strict=True)
    lines = ["      x      y  aim from 0"]
    for (x, y), name in sorted(pieces, key=lambda piece: -piece[0][1]):
        if name != theirs:
            degrees = Stroke(0, x, y + view.options.physics.baseline).degrees
            lines.append(f"{_MARKS[name]} {x:z5.1f}  {y:z5.1f}  {degrees:z6.1f}°")
    return lines


def _scales(physics: Physics) -> list[str]:
    reach, most = physics.baseline_reach, physics.full_power / TYPED_FULL_POWER * 100
    return [
        f"Spot: {-reach:g} to {reach:g} along the baseline (=), at y = {-physics.baseline:g}.",
        f"Angle: 0 is straight ahead, 90 right, -90 left. Power: up to {most:g}.",
    ]


def _standing(view: CarromView) -> list[str]:
    board, side = view.board, side_of(view.seat)
    score = f"Your side has {view.scores[side]} points, and theirs {view.scores[1 - side]}."
    if view.options.is_tal_gach:
        lines = [f"Black is worth 10, white 20, the queen 50. {score}"]
    else:
        lines = [f"You play {board.colour_of(side)}. {score}"]
    for who, which in (("Your", side), ("Their", 1 - side)):
        if board.queen_awaiting == which:
            lines.append(f"{who} side must cover the queen with this stroke.")
        if board.queen_covered_by == which:
            lines.append(f"{who} side has covered the queen.")
        if dues := board.dues[which]:
            lines.append(f"{who} side owes {dues} due{'s' * (dues > 1)}.")
    return lines
