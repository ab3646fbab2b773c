"""The opening and the tower's scatter, from a dealer's shuffle.

This is version 1 of the mapping in docs/carrom.md. Stored seeds rest on it: it can't change.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from emptyseat.builtin.carrom.board import CENTRE, COINS_A_SIDE, Board
from emptyseat.builtin.carrom.physics.measures import Physics, Point, length
from emptyseat.builtin.carrom.physics.simulator import Motion
from emptyseat.builtin.carrom.spots import GAP

SHUFFLE_SIZE = 120
"""A degree for each item, as the opening looks the same after a third of a turn."""
_JITTER = 0.003
"""The most that a coin is moved along each axis, in cm. Two such moves can't close a gap."""
_REBOUND = 0.2
"""The share of its speed into the tower with which the striker comes back."""
_SCATTERED_ENERGY = 0.8
"""The share of the impact's energy that the pieces get. With the rebound's, it is under 1."""


class Scatter(NamedTuple):
    """The tower just as it has fallen."""

    board: Board
    striker: Motion
    velocities: tuple[Point, ...]
    """In the order of `board.discs()`."""


def classic_opening(physics: Physics, order: Sequence[int], white_side: int) -> Board:
    queen, *coins = _rosette(physics, _direction(order[0]))
    shifts = iter(_JITTER * (2 * item / (SHUFFLE_SIZE - 1) - 1) for item in order[1:])
    coins = [(x + next(shifts), y + next(shifts)) for x, y in coins]
    inner, behind, between = coins[:6], coins[6:12], coins[12:]
    white, black = (*inner[::2], *behind), (*inner[1::2], *between)
    return Board(white=white, black=black, queen=queen, white_side=white_side)


def scatter(physics: Physics, board: Board, impact: Motion, order: Sequence[int]) -> Scatter:
    """The tower falls away from the striker into a rosette, which bursts."""
    x, y, vx, vy = impact
    nx, ny = -x / length(x, y), -y / length(x, y)
    blow = vx * nx + vy * ny
    spacing = 2 * physics.coin_radius + GAP
    fall = 2 * spacing + GAP
    places = _rosette(physics, (nx, ny))
    # Each piece is thrown outwards, onwards, and in a direction of its own.
    throws = [
        (dx + (place[0] / spacing + nx) / 2, dy + (place[1] / spacing + ny) / 2)
        for place, (dx, dy) in zip(places, (_direction(3 * item) for item in order), strict=False)
    ]
    effort = physics.coin_mass * math.fsum(dx * dx + dy * dy for dx, dy in throws)
    scale = blow * math.sqrt(_SCATTERED_ENERGY * physics.striker_mass / effort)
    place_of = sorted(range(len(places)), key=lambda place: order[len(places) + place])
    fallen = tuple((places[i][0] + fall * nx, places[i][1] + fall * ny) for i in place_of)
    white, black, queen = fallen[:COINS_A_SIDE], fallen[COINS_A_SIDE:-1], fallen[-1]
    board = replace(board, tower=False, white=white, black=black, queen=queen)
    lost = (1 + _REBOUND) * blow
    velocities = tuple((scale * throws[place][0], scale * throws[place][1]) for place in place_of)
    return Scatter(board, (x, y, vx - lost * nx, vy - lost * ny), velocities)


def _rosette(physics: Physics, heading: Point) -> list[Point]:
    """The centre, six places round it, six in line behind those, and six between them."""
    spacing = 2 * physics.coin_radius + GAP
    x, y = spacing * heading[0], spacing * heading[1]
    inner = [
        (x * cos - y * sin, x * sin + y * cos) for cos, sin in map(_direction, range(0, 360, 60))
    ]
    behind = [(2 * x, 2 * y) for x, y in inner]
    between = [
        (a[0] + b[0], a[1] + b[1]) for a, b in zip(inner, inner[1:] + inner[:1], strict=True)
    ]
    return [CENTRE, *inner, *behind, *between]


def _direction(degrees: int) -> Point:
    # Maths libraries differ in the last bit. Nine decimals of a whole degree are the same on all.
    angle = math.radians(degrees)
    return round(math.cos(angle), 9) + 0.0, round(math.sin(angle), 9) + 0.0
