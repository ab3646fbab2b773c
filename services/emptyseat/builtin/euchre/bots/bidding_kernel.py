"""Valuing a hand. Hard bids by this, and expert expects the other seats to."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import lowest, popcount
from cython.cimports.emptyseat.builtin.euchre.bots.solver_kernel import by_rank

from emptyseat.builtin.euchre.bots.tuning import Tuning
from emptyseat.builtin.euchre.view import EuchreOptions

_CERTAIN = cython.declare(cython.double, 9)
"""More strength to spare than any hand has, for a choice that the rules make."""


class Bidder:
    """A `turn` is the number of passes so far, so the dealer's are 3 and 7."""

    def __init__(self, upcard: cython.int, options: EuchreOptions, tuning: Tuning) -> None:
        self.upcard = upcard
        self.worth = list(tuning.side_worth * 4 + tuning.trump_worth)
        self.bid_bar = list(tuning.bid_bar)
        if options.canadian_loner:
            self.bid_bar[3] = tuning.canadian_dealer_bar
        self.alone_bar = list(
            tuning.left_leads_alone_bar if options.loner_left_leads else tuning.alone_bar
        )
        self.alone_or_pass_bar = tuning.alone_or_pass_bar
        self.defend_alone_bar = tuning.defend_alone_bar
        self.stick_the_dealer = options.stick_the_dealer
        self.canadian_loner = bool(options.canadian_loner)
        self.must_hold_trump = bool(options.must_hold_trump)
        self.discard_upcard = bool(options.discard_upcard)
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

    def discard(self, six: cython.uint, choices: cython.uint) -> cython.int:
        """Which of `choices` a dealer best gives up from its six cards."""
        best: cython.int = 0
        most: cython.double = -1
        rest: cython.uint = choices
        trump: cython.int = self.upcard // 6
        lone_trump: cython.bint = popcount(by_rank(six, trump) >> 24) == 1
        while rest:
            card: cython.int = lowest(rest)
            rest &= rest - 1
            kept: cython.double = self.strength(six ^ 1 << card, trump)
            if lone_trump and popcount(by_rank(six, trump) >> card // 6 * 6 & 0b111111) == 1:
                kept += self.void_worth  # `strength` counts a void only beside two trumps.
            if kept > most:
                best, most = card, kept
        return best

    def picked_up(self, hand: cython.uint) -> cython.uint:
        """The dealer's hand after it takes the upcard and discards."""
        six: cython.uint = hand | 1 << self.upcard
        return six ^ 1 << self.discard(six, six if self.discard_upcard else hand)

    def may_name(self, turn: cython.int, hand: cython.uint, suit: cython.int) -> cython.bint:
        """Whether the rules let a hand make this suit trump at this turn."""
        if (turn < 4) != (suit == self.upcard // 6):
            return False
        if not self.must_hold_trump or turn == 3 or hand >> 6 * suit & 0b111111:
            return True
        has_another_suit: cython.bint = hand & ~(0b111111 << self.upcard // 6 * 6) != 0
        return turn == 7 and self.stick_the_dealer and not has_another_suit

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
        """Of those that the hand may name at this turn, or the upcard's if there is none."""
        suit: cython.int
        best: cython.int = self.upcard // 6
        most: cython.double = -1
        for suit in range(4):
            if turn >= 4 and self.may_name(turn, hand, suit):
                prospects: cython.double = self.prospects(turn, hand, suit)
                if prospects > most:
                    best, most = suit, prospects
        return best

    def to_bid(self, turn: cython.int, hand: cython.uint, trump: cython.int) -> cython.double:
        """The strength to spare for a bid, which is negative if the hand should pass."""
        if not self.may_name(turn, hand, trump):
            return -_CERTAIN
        if turn == 1 and self.canadian_loner:
            return self.strength(hand, trump) - self.alone_or_pass_bar
        return self.prospects(turn, hand, trump) - self.bid_bar[turn]

    def to_go_alone(self, turn: cython.int, hand: cython.uint, trump: cython.int) -> cython.double:
        """The same for going alone, given that the hand bids."""
        if turn == 1 and self.canadian_loner:
            return _CERTAIN
        return self.prospects(turn, hand, trump) - self.alone_bar[turn]

    def to_defend_alone(self, hand: cython.uint, trump: cython.int) -> cython.double:
        return self.strength(hand, trump) - self.defend_alone_bar

    def _count(self, cards: cython.uint) -> cython.double:
        total: cython.double = 0
        while cards:
            total += self.worth[lowest(cards)]
            cards &= cards - 1
        return total
