"""Tarot's moves as text."""

from typing import NamedTuple

from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.view import CONTRACTS
from emptyseat.errors import IllegalMove, UnreadableMove, quoted
from emptyseat.games.cards.pack import each, mask_of, tidy

MOVE_HELP = (
    "pass, petite, garde, garde-sans, garde-contre, call KH, discard 2S, slam, no-slam, "
    "handful 2T 3T …, or a card such as NH, 21T or EX"
)
BIDS = ("pass", *CONTRACTS)
SLAM_ANSWERS = ("no-slam", "slam")


class Move(NamedTuple):
    word: str
    """Empty for a card played to a trick."""
    cards: int = 0

    def __str__(self) -> str:
        return " ".join((self.word, *PACK.show(self.cards))).lstrip()


_WORDS = {word: Move(word) for word in (*BIDS, *SLAM_ANSWERS)}
_ONE_CARD = [Move(word, 1 << card) for word in ("", "call", "discard") for card in each(PACK.all)]
_USUAL = _WORDS | {str(move): move for move in _ONE_CARD}


def read_move(text: str) -> Move:
    if move := _USUAL.get(text):
        return move
    typed = tidy(text).lower()
    word, _, rest = typed.partition(" ")
    if word == "handful":
        return _read_handful(rest.upper().split())
    if word in ("call", "discard"):
        if not rest:
            raise UnreadableMove(f"{word} needs a card after it")
        return Move(word, 1 << PACK.read(rest.upper()))
    try:
        return _WORDS.get(typed.replace(" ", "-")) or Move("", 1 << PACK.read(text))
    except UnreadableMove:
        raise UnreadableMove(f"{quoted(text)} is not a move: give {MOVE_HELP}") from None


def _read_handful(names: list[str]) -> Move:
    cards = mask_of(map(PACK.read, names))
    if cards.bit_count() < len(names):
        raise IllegalMove("false handful: it names a card twice")
    return Move("handful", cards)
