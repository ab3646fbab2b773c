"""The board's measures and constants, in centimetres, grams and seconds."""

from functools import cached_property
from math import sqrt
from typing import Annotated

import msgspec
from msgspec import Meta

MOST_POWER = 1000
"""No board's full power is higher."""

Point = tuple[float, float]
Restitution = Annotated[float, Meta(ge=0.1, le=1)]


class Physics(msgspec.Struct, frozen=True, dict=True):
    """Within these bounds the opening, the scatter and every returned coin fit on the board."""

    surface: Annotated[float, Meta(ge=60, le=120)] = 74.0
    pocket_radius: Annotated[float, Meta(ge=1.5, le=5)] = 2.225
    coin_radius: Annotated[float, Meta(ge=1, le=2)] = 1.59
    coin_mass: Annotated[float, Meta(ge=2, le=20)] = 5.5
    striker_radius: Annotated[float, Meta(ge=1, le=3)] = 2.065
    striker_mass: Annotated[float, Meta(ge=2, le=50)] = 15.0
    baseline: Annotated[float, Meta(ge=15, le=55)] = 25.26
    """How far behind the centre the striker is placed."""
    baseline_reach: Annotated[float, Meta(ge=5, le=50)] = 22.0
    """How far to either side it may be placed."""
    friction: Annotated[float, Meta(ge=0.02, le=0.5)] = 0.08
    gravity: Annotated[float, Meta(ge=900, le=1100)] = 981.0
    disc_restitution: Restitution = 0.9
    frame_restitution: Restitution = 0.75
    full_power: Annotated[float, Meta(ge=100, le=MOST_POWER)] = 400.0

    def __post_init__(self) -> None:
        if self.pocket_radius < max(self.coin_radius, self.striker_radius):
            raise ValueError("pocket_radius must be at least coin_radius and striker_radius")
        if max(self.baseline, self.baseline_reach) + self.striker_radius > self.surface / 2:
            raise ValueError("baseline and baseline_reach must keep the striker inside the frame")
        if self.pocket_distance((self.baseline_reach, self.baseline)) <= self.pocket_radius:
            raise ValueError("baseline and baseline_reach must keep the striker out of the pockets")

    @cached_property
    def deceleration(self) -> float:
        return self.friction * self.gravity

    @cached_property
    def pocket_offset(self) -> float:
        """How far a pocket's centre is from the board's along each axis."""
        return self.surface / 2 - self.pocket_radius

    def pocket_distance(self, point: Point) -> float:
        """To the centre of the nearest pocket."""
        return length(self.pocket_offset - abs(point[0]), self.pocket_offset - abs(point[1]))


def length(x: float, y: float) -> float:
    # Not math.hypot, whose last bit differs between versions of Python.
    return sqrt(x * x + y * y)


def distance(a: Point, b: Point) -> float:
    return length(a[0] - b[0], a[1] - b[1])
