"""The two rounds of bidding, and the contract that comes of them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from emptyseat.builtin.euchre.cards import PACK, RANKS
from emptyseat.builtin.euchre.view import EuchreOptions
from emptyseat.games.cards.pack import SUITS

SEATS = 4
TRICKS = 5
KITTY = 4
TRICKS_TO_MAKE = 3
MOST_BIDS = 2 * SEATS
PASS = "pass"
DISCARD = "discard"
DEFEND, DEFEND_ALONE = ANSWERS = "defend", "defend alone"
DEALERS_PARTNER, DEALER = 1, 3
"""Their turns in the first round, counted in passes."""


def partner(seat: int) -> int:
    return (seat + 2) % SEATS


class Contract(NamedTuple):
    maker: int
    trump: int
    alone: bool
    ordered: bool
    """Whether it was made in the first round, in the upcard's suit."""
    lone_defender: int | None = None

    @property
    def bid(self) -> str:
        """The move that makes it."""
        words = "order" if self.ordered else f"call {SUITS[self.trump]}"
        return f"{words} alone" if self.alone else words

    @property
    def sitting_out(self) -> int | None:
        """The partner of a maker who is alone."""
        return partner(self.maker) if self.alone else None

    @property
    def seats(self) -> tuple[int, ...]:
        """Those that are in the hand."""
        return _seats_in(self.maker if self.alone else None, self.lone_defender)

    def after(self, seat: int) -> int:
        """The next seat that is in the hand."""
        seat = (seat + 1) % SEATS
        return seat if seat in self.seats else self.after(seat)

    def leader(self, dealer: int, options: EuchreOptions) -> int:
        """Who leads to the first trick."""
        return self.after(self.maker if self.alone and options.loner_left_leads else dealer)

    def next_to_answer(self, answers: int, options: EuchreOptions) -> int | None:
        """The defender who must now say whether it goes alone, after that many have said."""
        asked = self.alone and options.defend_alone and self.lone_defender is None
        return (self.maker + 1 + 2 * answers) % SEATS if asked and answers < 2 else None

    def picks_up(self, dealer: int) -> bool:
        return self.ordered and dealer != self.sitting_out

    def award(self, tricks: int) -> tuple[int, int]:
        """The side that scores when the makers take that many tricks, and its points."""
        makers = self.maker % 2
        if tricks < TRICKS_TO_MAKE:
            return 1 - makers, 2 if self.lone_defender is None else 4
        if tricks < TRICKS:
            return makers, 1
        return makers, 4 if self.alone else 2


@cache
def _seats_in(*loners: int | None) -> tuple[int, ...]:
    return tuple(seat for seat in range(SEATS) if partner(seat) not in loners)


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


def is_stuck(passes: int, options: EuchreOptions) -> bool:
    return options.stick_the_dealer and passes == MOST_BIDS - 1


def must_go_alone(passes: int, options: EuchreOptions) -> bool:
    return bool(options.canadian_loner) and passes == DEALERS_PARTNER


def legal_bids(passes: int, upcard: int, hand: int, options: EuchreOptions) -> tuple[str, ...]:
    stuck = is_stuck(passes, options)
    bids = _bids(passes, upcard // RANKS, must_go_alone(passes, options))
    if options.must_hold_trump and passes != DEALER:
        contracts = contracts_open(0, passes, upcard // RANKS)
        held = tuple(bid for bid in bids if hand & PACK.suits[contracts[bid].trump])
        bids = held if held or not stuck else bids
    return bids if stuck else (PASS, *bids)


@cache
def _bids(passes: int, upcard_suit: int, only_alone: bool) -> tuple[str, ...]:
    contracts = contracts_open(0, passes, upcard_suit)
    return tuple(bid for bid, contract in contracts.items() if contract.alone or not only_alone)


def discards(hand: int, upcard: int, options: EuchreOptions) -> int:
    """The cards that the dealer may discard from its six."""
    return hand if options.discard_upcard else hand & ~(1 << upcard)


def discard_move(card: str) -> str:
    return f"{DISCARD} {card}"


def card_of(move: str) -> str:
    """The card that a move plays or discards."""
    return move.removeprefix(f"{DISCARD} ")
