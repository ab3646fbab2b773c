"""The two rounds of bidding, and the contract that comes of them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from emptyseat.games.cards.pack import SUITS

SEATS = 4
TRICKS = 5
KITTY = 4
TRICKS_TO_MAKE = 3
MOST_BIDS = 2 * SEATS
PASS = "pass"
DISCARD = "discard"


def partner(seat: int) -> int:
    return (seat + 2) % SEATS


class Contract(NamedTuple):
    maker: int
    trump: int
    alone: bool
    ordered: bool
    """Whether it was made in the first round, in the upcard's suit."""

    @property
    def bid(self) -> str:
        """The move that makes it."""
        words = "order" if self.ordered else f"call {SUITS[self.trump]}"
        return f"{words} alone" if self.alone else words

    @property
    def sitting_out(self) -> int | None:
        return partner(self.maker) if self.alone else None

    @property
    def players(self) -> int:
        return SEATS - self.alone

    def after(self, seat: int) -> int:
        """The next seat that is in the hand."""
        seat = (seat + 1) % SEATS
        return (seat + 1) % SEATS if seat == self.sitting_out else seat

    def picks_up(self, dealer: int) -> bool:
        return self.ordered and dealer != self.sitting_out

    def award(self, tricks: int) -> tuple[int, int]:
        """The side that scores when the makers take that many tricks, and its points."""
        makers = self.maker % 2
        if tricks < TRICKS_TO_MAKE:
            return 1 - makers, 2
        if tricks < TRICKS:
            return makers, 1
        return makers, 4 if self.alone else 2


@cache
def contracts_open(seat: int, passes: int, upcard_suit: int) -> Mapping[str, Contract]:
    """What a seat may bid after that many passes, by move."""
    ordered = passes < SEATS
    contracts = (
        Contract(seat, suit, alone, ordered)
        for suit in range(4)
        if (suit == upcard_suit) == ordered
        for alone in (False, True)
    )
    return {contract.bid: contract for contract in contracts}


@cache
def legal_bids(passes: int, upcard_suit: int, stick_the_dealer: bool) -> tuple[str, ...]:
    bids = tuple(contracts_open(0, passes, upcard_suit))
    stuck = stick_the_dealer and passes == MOST_BIDS - 1
    return bids if stuck else (PASS, *bids)


def discard_move(card: str) -> str:
    return f"{DISCARD} {card}"
