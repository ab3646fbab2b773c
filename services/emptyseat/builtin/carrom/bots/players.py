"""The levels and the characters. Any character plays at any level."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CarromLevel:
    shots_tested: int
    aim_error: float
    """A standard deviation, in degrees."""
    power_error: float
    """A standard deviation, as a share of the speed."""
    break_power: float
    """The share of full power that it sends at the tower."""
    pots_from: float | None = None
    """The chance from which it prefers any pot to a scatter."""


@dataclass(frozen=True, slots=True)
class Character:
    widest_cut: float
    """In degrees."""
    speed: float = 1
    foul_weight: float = 1
    leave_weight: float = 1
    combo_weight: float = 1
    cut_bonus: float = 0
    """The share that a showy cut adds to a shot's ranking."""


LEVELS = {
    "easy": CarromLevel(8, aim_error=2.6, power_error=0.14, break_power=0.55),
    "medium": CarromLevel(18, aim_error=1.2, power_error=0.08, break_power=0.70),
    "hard": CarromLevel(36, aim_error=0.5, power_error=0.04, break_power=0.85, pots_from=0.5),
    "expert": CarromLevel(60, aim_error=0.18, power_error=0.02, break_power=0.95, pots_from=0),
}

RUNGS = {800: "easy", 1000: "medium", 1200: "hard", 1400: "expert", 1600: "master"}
"""The ladder of ratings. It is even, since each level beats the one below by about as much."""

CHARACTERS = {
    "arjun": Character(widest_cut=72),
    "rani": Character(76, speed=1.18, foul_weight=0.6, leave_weight=0.3, combo_weight=1.5),
    "vikram": Character(62, speed=0.92, foul_weight=2, leave_weight=2.5),
    "zara": Character(82, combo_weight=2.5, cut_bonus=0.25),
}


def character_named(name: str | None) -> Character:
    return CHARACTERS[name or "arjun"]
