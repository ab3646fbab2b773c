"""The conformance suite, for our games and for yours. See docs/game-tests.md."""

from emptyseat.testing.conformance import CHECKS, Setup, check_bot, check_partial_legal
from emptyseat.testing.playthrough import positions
from emptyseat.testing.settings import mixed_settings, single_settings

__all__ = [
    "CHECKS",
    "Setup",
    "check_bot",
    "check_partial_legal",
    "mixed_settings",
    "positions",
    "single_settings",
]
