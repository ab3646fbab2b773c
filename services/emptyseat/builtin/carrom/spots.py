"""Where a returned piece is put."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt

from emptyseat.builtin.carrom.board import CENTRE, Board, Piece
from emptyseat.builtin.carrom.physics.measures import Physics, Point, distance

GAP = 0.01
"""The space, in cm, left between pieces that are placed by hand."""
_DECIMALS = 6
"""Spots that agree to this many decimals are equally near."""


def put_back(physics: Physics, board: Board, piece: Piece) -> Board:
    # The centre circle is a coin's size, so it keeps a coin off just as a piece there would.
    obstacles = board.discs() if piece == "queen" else (*board.discs(), CENTRE)
    return board.with_piece(piece, _nearest_free(obstacles, 2 * physics.coin_radius))


def _nearest_free(obstacles: Sequence[Point], contact: float) -> Point:
    spots = sorted(_spots(obstacles, contact + GAP), key=_order)
    return next(s for s in spots if all(distance(s, other) >= contact for other in obstacles))


def _order(spot: Point) -> tuple[float, ...]:
    """Nearest the centre first, then nearest seat 0, then furthest to its left."""
    return tuple(round(key, _DECIMALS) for key in (distance(spot, CENTRE), spot[1], spot[0]))


def _spots(obstacles: Sequence[Point], spacing: float) -> Iterator[Point]:
    """The nearest free spot is the centre, or beside one obstacle, or wedged between two."""
    yield CENTRE
    for x, y in obstacles:
        out = distance((x, y), CENTRE)
        dx, dy = (spacing * x / out, spacing * y / out) if out else (0.0, spacing)
        yield from ((x - dx, y - dy), (x + dx, y + dy))
    for a, b in combinations(obstacles, 2):
        apart = distance(a, b)
        if 0 < apart < 2 * spacing:
            x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            aside = sqrt(spacing * spacing - apart * apart / 4) / apart
            dx, dy = aside * (a[1] - b[1]), aside * (b[0] - a[0])
            yield from ((x - dx, y - dy), (x + dx, y + dy))
