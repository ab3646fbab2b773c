"""Reading a move as a person may type it."""

from collections.abc import Callable, Sequence

from emptyseat.builtin.euchre.bidding import (
    ANSWERS,
    DISCARD,
    PASS,
    SEATS,
    card_of,
    contracts_open,
    discard_move,
)
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.errors import UnreadableMove, ambiguous, quoted
from emptyseat.games.cards.pack import SUITS, tidy
from emptyseat.games.cards.words import ENGLISH

BIDS = frozenset(
    {PASS}.union(*(contracts_open(0, passes, suit) for passes in (0, SEATS) for suit in range(4)))
)
MOVES = frozenset({*BIDS, *ANSWERS, *PACK.names, *map(discard_move, PACK.names)})

_SAYINGS = {
    "order": ["order", "order up", "order it up", "pick up", "pick it up"],
    "defend": ["defend"],
    **{
        f"call {letter}": [
            verb + suit
            for verb in ("call ", "")
            for suit in (letter, *ENGLISH.suits[letter].split())
        ]
        for letter in SUITS
    },
}
_ENDINGS = {"": "", " alone": " alone", " go alone": " alone", " and go alone": " alone"}
_BY_WORDS = {PASS: PASS} | {
    (saying + said).lower(): move + ending
    for move, sayings in _SAYINGS.items()
    for saying in sayings
    for said, ending in _ENDINGS.items()
}


def read_move(text: str, legal: Callable[[], Sequence[str]]) -> str:
    """The standard spelling of a move, legal or not.

    `legal` is asked only so that words such as "jack" are refused with the moves that they fit.
    """
    if text in MOVES:
        return text
    words = tidy(text.replace(",", " ")).lower()
    card = words.removeprefix(DISCARD)
    if PACK.meant_by(card):
        name = PACK.names[PACK.read(card)]
        return name if card == words else discard_move(name)
    moves = legal()
    if _BY_WORDS.get(words) not in moves:
        fitting = [move for move in moves if _is_part_of(words, move)]
        if len(fitting) > 1:
            raise ambiguous(text, fitting)
    if words in _BY_WORDS:
        return _BY_WORDS[words]
    raise UnreadableMove(
        f"{quoted(text)} is not a euchre move: try pass, order, call H, either with alone, "
        "discard 9S, defend, or a card from 9 to A"
    )


def _is_part_of(words: str, move: str) -> bool:
    """Whether the words give a move's card by only its rank or suit, or a bid by only one word."""
    if (name := card_of(move)) not in PACK.index:
        return words.removeprefix("go ") in move.split()
    part = words.removeprefix(DISCARD)
    wholes = f"{part} of {name[-1]}", f"{name[:-1]} of {part}"
    return any(PACK.meant_by(whole) >> PACK.index[name] & 1 for whole in wholes)
