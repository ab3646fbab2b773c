"""Expert's playouts: deals that fit a view, played to the end with every seat as hard."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng, Sampler, lowest, popcount
from cython.cimports.emptyseat.builtin.thulla.bots.duel_kernel import Duel
from cython.cimports.emptyseat.builtin.thulla.bots.hard_kernel import Hard
from cython.cimports.emptyseat.builtin.thulla.bots.table_kernel import NOBODY, ThullaTable

from emptyseat.builtin.thulla.bots.table_kernel import MOVES
from emptyseat.builtin.thulla.bots.tuning import Tuning
from emptyseat.builtin.thulla.knowledge import knowledge_of
from emptyseat.builtin.thulla.view import ThullaView
from emptyseat.games.cards.pack import mask_of


class Playouts:
    """Counts each move's losses. With `solves`, a duel that can be solved ends as it should, except
    that in every second deal the seat plays a lost one on, since its rival may slip."""

    def __init__(
        self, view: ThullaView, entropy: cython.ulonglong, tuning: Tuning, *, solves: bool = False
    ) -> None:
        self.solves = solves
        if solves:
            self.duel = Duel(tuning.duel_effort)
        self.dealt, self.table = ThullaTable(view), ThullaTable(view)
        self.hard = Hard(self.table, tuning)
        knowledge = knowledge_of(view)
        self.sampler = Sampler(knowledge.unseen, knowledge.counts, knowledge.allowed)
        self.rng = Rng()
        self.entropy = entropy
        self.lost = [0 for _ in MOVES]

    def losses(self, moves: list[int], first: cython.int, count: cython.int) -> list[int]:
        """How often each move loses in `count` sampled deals, from number `first`."""
        sample: cython.int
        mask: cython.ulonglong = mask_of(moves)
        for move in moves:
            self.lost[move] = 0
        with cython.nogil:
            for sample in range(first, first + count):
                self._try_in_one_deal(mask, sample)
        return [self.lost[move] for move in moves]

    def _try_in_one_deal(self, moves: cython.ulonglong, sample: cython.int) -> cython.void:
        seat: cython.int
        self.rng.restart(self.entropy, sample)
        self.sampler.deal(self.rng)
        for seat in range(self.dealt.seats):
            if seat != self.dealt.to_move:
                self.dealt.hand[seat] = self.dealt.known[seat] | self.sampler.low[seat]
        after_the_deal: cython.ulonglong = self.rng.state
        while moves:
            self.rng.state = after_the_deal  # Every move meets the same luck in any draws.
            self.lost[lowest(moves)] += self._loses(lowest(moves), sample % 2 == 1)
            moves &= moves - 1

    def _loses(self, move: cython.int, rival_slips: cython.bint) -> cython.bint:
        cards: cython.ulonglong
        me: cython.int = self.dealt.to_move
        self.table.copy(self.dealt)
        self.table.play(move, self.rng)
        is_worth_a_look: cython.bint = True
        while self.table.loser == NOBODY and not self.table.away[me]:
            if self.solves and is_worth_a_look:
                loser: cython.int = self.duel.loser(self.table)
                if loser != NOBODY and not (loser == me and rival_slips):
                    return loser == me
            cards = self.table.playable()
            if popcount(cards) == 1 and self.table.pile:
                self.table.play(lowest(cards), self.rng)
            else:
                self.table.play(self.hard.choose(self.rng), self.rng)
            is_worth_a_look = not self.table.pile
        return self.table.loser == me
