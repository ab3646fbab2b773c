"""Valuing a hand. Hard bids by this, and expert expects the other seats to."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import lowest, popcount
from cython.cimports.emptyseat.builtin.euchre.bots.solver_kernel import by_rank

from emptyseat.builtin.euchre.bots.tuning import Tuning


class Bidder:
    """A `turn` is the number of passes so far, so the dealer's are 3 and 7."""

    def __init__(self, upcard: cython.int, tuning: Tuning) -> None:
        self.upcard = upcard
        self.worth = list(tuning.side_worth * 4 + tuning.trump_worth)
        self.bid_bar = list(tuning.bid_bar)
        self.alone_bar = list(tuning.alone_bar)
        self.void_worth = tuning.void_worth
        self.upcard_share = tuning.upcard_share
        self.next_worth = tuning.next_worth

    def strength(self, hand: cython.uint, trump: cython.int) -> cython.double:
        """What five cards are worth by themselves."""
        suit: cython.int
        cards: cython.uint = by_rank(hand, trump)
        strength: cython.double = self._count(cards)
        trumps: cython.int = popcount(cards >> 24)
        if trumps >= 2:
            for suit in range(4):
                if suit != trump and not cards >> 6 * suit & 0b111111:
                    strength += self.void_worth
        return strength

    def discard(self, hand: cython.uint) -> cython.int:
        """Which of its five cards a dealer best gives up for the upcard."""
        best: cython.int = 0
        most: cython.double = -1
        rest: cython.uint = hand
        while rest:
            card: cython.int = lowest(rest)
            rest &= rest - 1
            kept: cython.double = self.strength(
                hand ^ 1 << card | 1 << self.upcard, self.upcard // 6
            )
            if kept > most:
                best, most = card, kept
        return best

    def picked_up(self, hand: cython.uint) -> cython.uint:
        """The dealer's hand after that discard."""
        return hand ^ 1 << self.discard(hand) | 1 << self.upcard

    def prospects(self, turn: cython.int, hand: cython.uint, trump: cython.int) -> cython.double:
        """The strength of a hand as dealt, allowing for where the upcard goes or went."""
        if turn == 3:
            return self.strength(self.picked_up(hand), trump)
        strength: cython.double = self.strength(hand, trump)
        with_the_dealer: cython.bint = turn % 2 == 1
        if turn < 3:
            share: cython.double = self.upcard_share * self._count(by_rank(1 << self.upcard, trump))
            return strength + share if with_the_dealer else strength - share
        calls_next: cython.bint = trump == 3 - self.upcard // 6 and not with_the_dealer
        return strength + self.next_worth if calls_next else strength

    def best_suit(self, turn: cython.int, hand: cython.uint) -> cython.int:
        """Of those that may be named at this turn."""
        suit: cython.int
        best: cython.int = self.upcard // 6
        most: cython.double = -1
        for suit in range(4):
            if turn >= 4 and suit != self.upcard // 6:
                prospects: cython.double = self.prospects(turn, hand, suit)
                if prospects > most:
                    best, most = suit, prospects
        return best

    def to_bid(self, turn: cython.int, hand: cython.uint, trump: cython.int) -> cython.double:
        """The strength to spare for a bid, which is negative if the hand should pass."""
        return self.prospects(turn, hand, trump) - self.bid_bar[turn]

    def to_go_alone(self, turn: cython.int, hand: cython.uint, trump: cython.int) -> cython.double:
        return self.prospects(turn, hand, trump) - self.alone_bar[turn]

    def _count(self, cards: cython.uint) -> cython.double:
        total: cython.double = 0
        while cards:
            total += self.worth[lowest(cards)]
            cards &= cards - 1
        return total
