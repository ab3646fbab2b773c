"""Reading a move as a person may type it."""

from emptyseat.builtin.thulla.cards import PACK
from emptyseat.games import Notation

ANSWERS = ("accept", "refuse")
WORDS = ("call", *ANSWERS)
"""The moves that aren't cards."""
NOTATION = Notation([*PACK.names, *WORDS], PACK, expected="a card, call, accept or refuse")
