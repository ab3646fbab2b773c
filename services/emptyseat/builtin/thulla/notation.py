"""Reading a move as a person may type it."""

from emptyseat.builtin.thulla.cards import PACK
from emptyseat.errors import UnreadableMove, quoted
from emptyseat.games.cards.pack import tidy

ANSWERS = ("accept", "refuse")
WORDS = ("call", *ANSWERS)
"""The moves that aren't cards."""


def read_move(text: str) -> str:
    """The standard spelling of a move, legal or not."""
    word = tidy(text).lower()
    if word in WORDS:
        return word
    if not PACK.meant_by(text):
        raise UnreadableMove(f"{quoted(text)} is not a card, call, accept or refuse")
    return PACK.names[PACK.read(text)]
