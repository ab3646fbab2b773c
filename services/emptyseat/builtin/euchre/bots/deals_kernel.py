"""Deals that fit all that a seat has seen, each as likely as the others' choices make it."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng, Sampler
from cython.cimports.emptyseat.builtin.euchre.bots.bidding_kernel import Bidder
from cython.cimports.libc.math import exp

from emptyseat.builtin.euchre.bidding import DEFEND_ALONE, is_stuck
from emptyseat.builtin.euchre.bots.tells import doubted_cards
from emptyseat.builtin.euchre.bots.tuning import Tuning
from emptyseat.builtin.euchre.knowledge import (
    answers_of,
    contract_of,
    knowledge_of,
    passes_of,
    upcard_of,
)
from emptyseat.builtin.euchre.view import EuchreView

_DISCARD = cython.declare(cython.int, 4)
"""The place, after the four seats, of a discard that we didn't see."""
_MOST_DRAWS = cython.declare(cython.int, 2000)
"""Under `must_hold_trump` some deals don't fit at all, so drawing goes on until one does."""


class Deals:
    """`draw` leaves in `hands` what each seat holds now, a seat that sits out included."""

    def __init__(self, view: EuchreView, entropy: int, tuning: Tuning) -> None:
        knowledge, contract, upcard = knowledge_of(view), contract_of(view), upcard_of(view)
        self.sampler = Sampler(knowledge.unseen, knowledge.counts, knowledge.allowed)
        self.bidder = Bidder(upcard, view.options, tuning)
        self.rng, self.entropy = Rng(), entropy
        self.hands = [0] * 4
        self.known, self.played = knowledge.known[:4], knowledge.played[:4]
        self.seat, self.dealer, self.upcard = view.seat, view.dealer, upcard
        self.passes = passes_of(view)
        self.trump = contract.trump if contract else -1
        self.alone = view.alone
        self.stuck = is_stuck(self.passes, view.options)
        answers = {seat: 1 if said == DEFEND_ALONE else -1 for seat, said in answers_of(view)}
        self.answer = [answers.get(seat, 0) for seat in range(4)]  # 1 if alone, 0 if not asked.
        self.draws = tuning.draws_per_deal if view.bids else 1
        self.blur, self.whim = tuning.bid_blur, tuning.bid_whim
        self.doubted, self.doubt = doubted_cards(view), tuning.doubt

    def draw(self, sample: cython.int) -> cython.void:
        """Deal several times, and keep one deal with a chance in proportion to its fit."""
        drawn: cython.int
        seat: cython.int
        total: cython.double = 0
        self.rng.restart(self.entropy, sample)
        for drawn in range(_MOST_DRAWS):
            if drawn >= self.draws and total > 0:
                break
            self.sampler.deal(self.rng)
            fit: cython.double = self._fit_of_the_bidding() * self._fit_of_the_play()
            total += fit
            if self.rng.unit() * total <= fit:
                for seat in range(4):
                    self.hands[seat] = self.sampler.low[seat] | self.known[seat]

    def _fit_of_the_play(self) -> cython.double:
        seat: cython.int
        fit: cython.double = 1
        for seat in range(4):
            if self.sampler.low[seat] & self.doubted[seat]:
                fit *= self.doubt
        return fit

    def _fit_of_the_bidding(self) -> cython.double:
        """How likely the others were to bid and discard as they did, given the latest deal."""
        turn: cython.int
        fit: cython.double = self._fit_of_the_discard() * self._fit_of_the_answers()
        for turn in range(self.passes + (self.trump >= 0)):
            seat: cython.int = (self.dealer + 1 + turn) % 4
            if seat == self.seat:
                continue
            hand: cython.uint = self._as_dealt(seat)
            if turn == self.passes:
                fit *= self._fit_of_the_bid(hand)
            else:
                fit *= self._chance(
                    -self.bidder.to_bid(turn, hand, self.bidder.best_suit(turn, hand))
                )
        return fit

    def _fit_of_the_bid(self, hand: cython.uint) -> cython.double:
        turn: cython.int = self.passes
        if not self.bidder.may_name(turn, hand, self.trump):
            return 0
        named: cython.double = self.bidder.to_bid(turn, hand, self.trump)
        best: cython.double = self.bidder.to_bid(turn, hand, self.bidder.best_suit(turn, hand))
        alone: cython.double = self.bidder.to_go_alone(turn, hand, self.trump)
        fit: cython.double = self._chance(named - best) * self._chance(
            alone if self.alone else -alone
        )
        return fit if self.stuck else fit * self._chance(named)

    def _fit_of_the_discard(self) -> cython.double:
        if not self.sampler.low[_DISCARD]:
            return 1
        best: cython.uint = self.bidder.picked_up(self._as_dealt(self.dealer))
        kept: cython.double = self.bidder.strength(self._five(self.dealer), self.trump)
        return self._chance(kept - self.bidder.strength(best, self.trump))

    def _fit_of_the_answers(self) -> cython.double:
        seat: cython.int
        fit: cython.double = 1
        for seat in range(4):
            if self.answer[seat] and seat != self.seat:
                to_spare: cython.double = self.bidder.to_defend_alone(self._five(seat), self.trump)
                fit *= self._chance(self.answer[seat] * to_spare)
        return fit

    def _five(self, seat: cython.int) -> cython.uint:
        """The cards that a seat began the play with."""
        return self.sampler.low[seat] | self.known[seat] | self.played[seat]

    def _as_dealt(self, seat: cython.int) -> cython.uint:
        if seat != self.dealer:
            return self._five(seat)
        return (self._five(seat) | self.sampler.low[_DISCARD]) & ~(1 << self.upcard)

    def _chance(self, to_spare: cython.double) -> cython.double:
        """That a seat makes a choice for which it has this much strength to spare."""
        return self.whim + (1 - self.whim) / (1 + exp(-to_spare / self.blur))
