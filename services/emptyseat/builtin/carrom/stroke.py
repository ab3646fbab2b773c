"""The one move, `strike X VX VY`, and where the striker may be placed for it."""

import math
import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from emptyseat.builtin.carrom.board import turned
from emptyseat.builtin.carrom.physics.measures import MOST_POWER, Physics, Point, distance, length
from emptyseat.builtin.carrom.physics.simulator import Motion
from emptyseat.errors import IllegalMove, UnreadableMove, quoted
from emptyseat.games.cards.pack import tidy

DECIMALS = 3
_STEP = 10.0**-DECIMALS
_ROUNDING = length(_STEP / 2, _STEP / 2)
"""The most that writing a velocity down can add to its speed."""
_LONGEST_MOVE = 200
TYPED_FULL_POWER = Physics().full_power
"""The speed that a typed power of 100 stands for."""


class Rule(StrEnum):
    FINITE_NUMBERS = auto()
    ON_THE_BASELINE = auto()
    FULL_POWER = auto()
    CLEAR_OF_COINS = auto()


class Stroke(NamedTuple):
    """In the shooter's own frame: x to its right, and y away from it."""

    x: float
    vx: float
    vy: float

    @classmethod
    def written(cls, x: float, vx: float, vy: float) -> "Stroke":
        """Rounded as a move is. Adding zero keeps -0.000 out of its text."""
        return cls(round(x, DECIMALS) + 0.0, round(vx, DECIMALS) + 0.0, round(vy, DECIMALS) + 0.0)

    @classmethod
    def at_angle(cls, x: float, degrees: float, speed: float) -> "Stroke":
        """0° is straight ahead, and 90° is to the right."""
        angle = math.radians(degrees)
        return cls.written(x, speed * math.sin(angle), speed * math.cos(angle))

    @classmethod
    def towards(cls, physics: Physics, x: float, target: Point, speed: float) -> "Stroke":
        dx, dy = target[0] - x, target[1] + physics.baseline
        if not (way := length(dx, dy)):
            return cls.written(x, 0, speed)
        return cls.written(x, speed * dx / way, speed * dy / way)

    @property
    def speed(self) -> float:
        return length(self.vx, self.vy)

    @property
    def degrees(self) -> float:
        return math.degrees(math.atan2(self.vx, self.vy))

    def motion(self, physics: Physics, quarter_turns: int = 0) -> Motion:
        """The striker as it sets off, from a seat so far round the board."""
        place = turned((self.x, -physics.baseline), quarter_turns)
        return place + turned((self.vx, self.vy), quarter_turns)

    def __str__(self) -> str:
        return f"strike {self.x:.{DECIMALS}f} {self.vx:.{DECIMALS}f} {self.vy:.{DECIMALS}f}"


def read_stroke(text: str) -> Stroke:
    words = _words(text)
    numbers = _three_numbers(words[1:]) if words[:1] == ["strike"] else None
    if numbers is None:
        raise UnreadableMove(f"{quoted(text)} is not a stroke such as 'strike -5.5 40 210'")
    if not all(map(math.isfinite, numbers)):
        raise IllegalMove(
            "a stroke's place and velocity must be finite numbers", rule=Rule.FINITE_NUMBERS
        )
    return Stroke.written(*numbers)


def read_typed(text: str) -> str:
    """The move for a spot, an angle and a power. A `strike` is left as it is."""
    words = _words(re.sub("[°º%％]", "", text))
    if words[:1] == ["strike"]:
        return text
    numbers = _three_numbers(words)
    if numbers is None or not all(map(math.isfinite, numbers)):
        raise UnreadableMove(
            f"{quoted(text)} is not a spot, an angle and a power, such as -5 20 60"
        )
    spot, degrees, power = numbers
    speed = power / 100 * TYPED_FULL_POWER
    if not 0 < speed <= MOST_POWER:
        raise UnreadableMove("the power, which comes last, is a percentage of full power, above 0")
    return str(Stroke.at_angle(spot, degrees, speed))


def write_typed(move: str) -> str:
    """The spot is exact, since a rounded one could be on a coin."""
    stroke = read_stroke(move)
    power = 100 * stroke.speed / TYPED_FULL_POWER
    return f"{stroke.x:g} {round(stroke.degrees, 2) + 0.0:g} {round(power, 2):g}"


def check_stroke(stroke: Stroke, physics: Physics, discs: Sequence[Point]) -> None:
    """Raises IllegalMove. The discs are in the shooter's frame."""
    if abs(stroke.x) > physics.baseline_reach:
        reach = physics.baseline_reach
        raise IllegalMove(
            f"the striker is off the baseline, which runs from {-reach:g} to {reach:g}",
            rule=Rule.ON_THE_BASELINE,
        )
    if stroke.speed > physics.full_power + _ROUNDING:
        raise IllegalMove(
            f"the stroke is over full power, which is {physics.full_power:g} cm/s",
            rule=Rule.FULL_POWER,
        )
    if not is_free(stroke.x, physics, discs):
        nearest = nearest_free_spot(stroke.x, physics, discs)
        raise IllegalMove(
            f"the striker is on a coin; the nearest free spot is {nearest}",
            rule=Rule.CLEAR_OF_COINS,
        )


def is_free(x: float, physics: Physics, discs: Sequence[Point]) -> bool:
    """Whether the striker may be placed here."""
    striker, contact = (x, -physics.baseline), physics.striker_radius + physics.coin_radius
    return abs(x) <= physics.baseline_reach and all(
        distance(striker, disc) >= contact for disc in discs
    )


def nearest_free_spot(x: float, physics: Physics, discs: Sequence[Point]) -> float | None:
    """None if coins block the whole baseline."""
    contact = physics.striker_radius + physics.coin_radius
    in_the_way = [disc for disc in discs if abs(disc[1] + physics.baseline) < contact]
    edges = [x, -physics.baseline_reach, physics.baseline_reach]
    for disc_x, disc_y in in_the_way:
        depth = disc_y + physics.baseline
        half_width = math.sqrt(contact * contact - depth * depth)
        edges += [disc_x - half_width, disc_x + half_width]
    # An edge may round to its blocked side, so the steps on either side of it are tried too.
    spots = {round(edge + step, DECIMALS) + 0.0 for edge in edges for step in (-_STEP, 0, _STEP)}
    nearest_first = sorted(spots, key=lambda spot: (abs(spot - x), spot))
    return next((spot for spot in nearest_first if is_free(spot, physics, in_the_way)), None)


def _words(text: str) -> list[str]:
    return tidy(text).lower().split() if len(text) <= _LONGEST_MOVE else []


def _three_numbers(words: list[str]) -> tuple[float, float, float] | None:
    try:
        first, second, third = (float(word.removesuffix(",")) for word in words)
    except ValueError:
        return None
    return first, second, third
