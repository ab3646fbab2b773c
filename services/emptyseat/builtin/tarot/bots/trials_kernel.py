"""Tries plans and cards in sampled deals. Each `totals` is what `bots.search` calls."""

from collections.abc import Sequence
from itertools import chain

import cython
from cython.cimports.emptyseat.builtin.tarot.bots.deals_kernel import Deals
from cython.cimports.emptyseat.builtin.tarot.bots.endgame_kernel import solve
from cython.cimports.emptyseat.builtin.tarot.bots.playout_kernel import play_out
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import NONE, PLIES, TarotTable
from cython.cimports.emptyseat.builtin.tarot.bots.taking_kernel import exchange, usual_call

from emptyseat.bots.sampler_kernel import padded
from emptyseat.builtin.tarot.bots.beliefs import Beliefs
from emptyseat.builtin.tarot.bots.candidates import Plan
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import PACK, PLAIN
from emptyseat.builtin.tarot.scoring import handful_bonus
from emptyseat.builtin.tarot.view import MULTIPLIER, SEATS_WITH_A_CALL, TURNS_THE_CHIEN, TarotView

if not cython.compiled:  # Compiled, this is the .pxd's constant.
    MOST_CANDIDATES = 24  # The longest hand.


class PlanTrials:
    """Plays whole hands, for a bid, a call or a discard."""

    def __init__(self, view: TarotView, beliefs: Beliefs, entropy: int) -> None:
        self.deals = Deals(beliefs, entropy)
        self.table = TarotTable(view.seats, (view.dealer + 1) % view.seats)
        self.seat = view.seat
        self.calls = view.seats == SEATS_WITH_A_CALL
        self.head_start = TUNING.at(view.seats).head_start

    def totals(self, plans: Sequence[Plan], first: cython.int, count: cython.int) -> list[float]:
        sample: cython.int
        i: cython.int
        size: cython.int = len(plans)
        self.taker = padded([plan.taker for plan in plans], MOST_CANDIDATES)
        self.multiplier = padded([MULTIPLIER[plan.contract] for plan in plans], MOST_CANDIDATES)
        self.exchanges = padded(
            [plan.contract in TURNS_THE_CHIEN for plan in plans], MOST_CANDIDATES
        )
        self.keeps_aside = padded(
            [plan.contract != "garde-contre" for plan in plans], MOST_CANDIDATES
        )
        self.called = padded(
            [NONE if plan.called is None else plan.called for plan in plans], MOST_CANDIDATES
        )
        self.discards = padded([plan.discards for plan in plans], MOST_CANDIDATES)
        self.total = padded([], MOST_CANDIDATES)
        with cython.nogil:
            for sample in range(first, first + count):
                self.deals.draw(sample)
                for i in range(size):
                    self.total[i] += self._score(i)
        return [self.total[i] for i in range(size)]

    def _score(self, plan: cython.int) -> cython.int:
        called: cython.int = self.called[plan]
        self.deals.lay(self.table)
        if self.calls and called == NONE:
            called = usual_call(self.table, self.taker[plan])
        self.table.call(self.taker[plan], called)
        if self.exchanges[plan]:
            exchange(self.table, self.discards[plan], 0)
        self.table.start(self.multiplier[plan], self.keeps_aside[plan] != 0, self.head_start)
        play_out(self.table)
        return self.table.unit() * self.table.share(self.seat)


class CardTrials:
    """Finishes the hand after each card: exactly if asked to, and otherwise by habit."""

    def __init__(self, view: TarotView, beliefs: Beliefs, entropy: int, exact: bool) -> None:
        assert view.taker is not None
        assert view.contract is not None
        leader = view.taker if view.slam else (view.dealer + 1) % view.seats
        history = [PACK.index[name] for _, name in chain(*view.tricks, view.trick)]
        self.deals = Deals(beliefs, entropy)
        self.table = TarotTable(view.seats, leader, handful_bonus(view.handfuls), view.slam)
        self.seat, self.taker, self.exact = view.seat, view.taker, exact
        self.called = NONE if view.called is None else PACK.index[view.called]
        self.multiplier = MULTIPLIER[view.contract]
        self.keeps_aside = view.contract != "garde-contre"
        self.plies = len(history)
        self.history = padded(history, PLIES)
        discards_hidden = view.chien and not view.discards
        self.rediscard_chance = TUNING.rediscard_chance if discards_hidden else 0
        self.takers_played = beliefs.known[view.taker] & PLAIN
        knowledge = beliefs.knowledge
        self.takers_barred = knowledge.unseen & ~knowledge.allowed[view.taker] & PLAIN

    def totals(self, cards: Sequence[int], first: cython.int, count: cython.int) -> list[float]:
        sample: cython.int
        i: cython.int
        size: cython.int = len(cards)
        self.card = padded(cards, MOST_CANDIDATES)
        self.total = padded([], MOST_CANDIDATES)
        with cython.nogil:
            for sample in range(first, first + count):
                self._set_up(sample)
                for i in range(size):
                    self.total[i] += self._score(self.card[i])
        return [self.total[i] for i in range(size)]

    def _set_up(self, sample: cython.int) -> cython.void:
        ply: cython.int
        self.deals.draw(sample)
        self.deals.lay(self.table)
        self.table.call(self.taker, self.called)
        # The sampler discards at random, and a real taker discards to make voids.
        if self.deals.rng.unit() < self.rediscard_chance:
            exchange(self.table, self.takers_barred, self.takers_played)
        self.table.start(self.multiplier, self.keeps_aside, 0)
        for ply in range(self.plies):
            self.table.play(self.history[ply])

    def _score(self, card: cython.int) -> cython.int:
        unit: cython.int
        self.table.play(card)
        if self.exact:
            unit = solve(self.table)
        else:
            play_out(self.table)
            unit = self.table.unit()
        while self.table.ply > self.plies:
            self.table.undo()
        return unit * self.table.share(self.seat)
