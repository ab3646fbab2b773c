"""The conformance suite, for our games and for yours. See docs/adding-a-game.md."""

from emptyseat.testing.conformance import CHECKS, Setup, check_bot
from emptyseat.testing.playthrough import positions

__all__ = ["CHECKS", "Setup", "check_bot", "positions"]
