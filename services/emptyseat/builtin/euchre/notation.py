"""Reading a move as a person may type it."""

from emptyseat.builtin.euchre.bidding import DISCARD, PASS, SEATS, contracts_open, discard_move
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.errors import UnreadableMove, quoted
from emptyseat.games.cards.pack import SUIT_NAMES, SUITS, tidy

BIDS = frozenset(
    {PASS}.union(*(contracts_open(0, passes, suit) for passes in (0, SEATS) for suit in range(4)))
)
_BY_SPELLING = {bid.upper(): bid for bid in BIDS} | {
    bid.replace(letter, name).upper(): bid
    for bid in BIDS
    for letter, name in zip(SUITS, SUIT_NAMES, strict=True)
}


def read_move(text: str) -> str:
    """The standard spelling of a move, legal or not."""
    if text in PACK.index or text in BIDS:
        return text
    words = tidy(text)
    if words in _BY_SPELLING:
        return _BY_SPELLING[words]
    card = words.removeprefix(DISCARD.upper())
    try:
        name = PACK.names[PACK.read(card)]
    except UnreadableMove:
        raise UnreadableMove(
            f"{quoted(text)} is not a euchre move: try pass, order, call H, either with alone, "
            "discard 9S, or a card from 9 to A"
        ) from None
    return name if card == words else discard_move(name)
