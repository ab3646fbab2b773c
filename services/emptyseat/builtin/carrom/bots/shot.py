"""A stroke as a bot means it, before its hand shakes."""

import math
from typing import Literal, NamedTuple

from emptyseat.bots import Candidate
from emptyseat.builtin.carrom.physics.measures import Point
from emptyseat.builtin.carrom.stroke import Stroke

NEAR_A_POCKET = 14.0
"""In cm. A coin nearer than this is a sitter."""

Kind = Literal["pot", "bank", "rebound", "scatter", "break"]
"""In a bank the coin comes off the frame, and in a rebound the striker does."""


class Shot(NamedTuple):
    kind: Kind
    spot: float
    degrees: float
    speed: float
    coin: Point | None = None
    """What it is meant to pot. Without one, the fields below mean nothing."""
    cut: float = 0.0
    """In degrees."""
    approach: float = 0.0
    """How far the striker travels to the coin."""
    run: float = math.inf
    """How far the coin travels to the pocket."""
    leeway: float = 0.0
    """By how many degrees the aim may be off."""

    @property
    def is_sitter(self) -> bool:
        return self.run < NEAR_A_POCKET

    def stroke(self) -> Stroke:
        return Stroke.at_angle(self.spot, self.degrees, self.speed)

    def candidate(self, value: float) -> Candidate:
        detail = {"kind": self.kind, "coin": self.coin, "cut": round(self.cut, 1)}
        return Candidate(str(self.stroke()), value, detail if self.coin else {"kind": self.kind})
