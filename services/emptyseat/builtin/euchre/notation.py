"""Reading a move as a person may type it."""

import re
from collections.abc import Callable, Sequence

from emptyseat.builtin.euchre.bidding import (
    ANSWERS,
    DISCARD,
    PASS,
    SEATS,
    contracts_open,
    discard_move,
)
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.errors import UnreadableMove, ambiguous, quoted
from emptyseat.games.cards.pack import SUITS, tidy
from emptyseat.games.cards.words import ENGLISH
from emptyseat.games.notation import by_part_of_a_card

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

    Words such as "jack" will do if they fit only one move that is `legal`.
    """
    if text in MOVES:
        return text
    words = tidy(re.sub("[-,:]", " ", tidy(text))).lower()
    card = words.removeprefix(DISCARD).removeprefix("play ")
    verb = DISCARD if words.startswith(DISCARD) else ""
    if PACK.meant_by(card):
        name = PACK.names[PACK.read(card)]
        return discard_move(name) if verb else name
    moves = legal()
    if _BY_WORDS.get(words) not in moves:
        if move := by_part_of_a_card(text, PACK, verb, card, moves):
            return move
        bids = [move for move in moves if move in BIDS or move in ANSWERS]
        if len(fitting := [bid for bid in bids if words.removeprefix("go ") in bid.split()]) > 1:
            raise ambiguous(text, fitting)
    if words in _BY_WORDS:
        return _BY_WORDS[words]
    raise UnreadableMove(
        f"{quoted(text)} is not a euchre move: try pass, order, call H, either with alone, "
        "discard 9S, defend, or a card from 9 to A"
    )
