"""Deals that fit all that a seat has seen, and lean towards what the bids and play suggest."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng, Sampler, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import PETIT, PLACES, TarotTable

from emptyseat.bots.sampler_kernel import padded
from emptyseat.builtin.tarot import cards
from emptyseat.builtin.tarot.bots.beliefs import STRENGTHS, Beliefs
from emptyseat.builtin.tarot.bots.tuning import TUNING

_PLAIN = cython.declare(cython.ulonglong, cards.PLAIN)


class Deals:
    """Each sample is one of several deals that fit, picked in proportion to its odds."""

    def __init__(self, beliefs: Beliefs, entropy: int) -> None:
        knowledge = beliefs.knowledge
        self.places = len(knowledge.counts)
        spare = PLACES - self.places
        allowed = [knowledge.may_hold(place) for place in range(self.places)]
        self.sampler = Sampler(knowledge.unseen, knowledge.counts, allowed)
        self.rng = Rng()
        self.entropy = entropy
        self.draws = TUNING.draws
        self.hunt_chance = TUNING.hunt_chance
        self.known_plain = padded([known & cards.PLAIN for known in beliefs.known], PLACES)
        self.known_trumps = padded([known >> cards.PETIT for known in beliefs.known], PLACES)
        self.plain = padded([], PLACES)
        self.trumps = padded([], PLACES)
        self.kings = cards.KINGS & ~beliefs.turned
        self.counted_trumps = (cards.TRUMPS & ~beliefs.turned) >> cards.PETIT
        self.oudlers = (cards.OUDLERS & ~beliefs.turned) >> cards.PETIT
        self.called = beliefs.hidden_call
        self.bid_odds = [*beliefs.bid_odds, *[[0.0] * STRENGTHS] * spare]
        self.partner_odds = [*beliefs.partner_odds, *[0.0] * spare]

    def draw(self, sample: cython.int) -> cython.void:
        _: cython.int
        place: cython.int
        odds: cython.double
        total: cython.double = 0
        self.rng.restart(self.entropy, sample)
        self.keen_hunters = self.rng.unit() < self.hunt_chance
        for _ in range(self.draws):
            self.sampler.deal(self.rng)
            odds = self._odds()
            total += odds
            if self.rng.unit() * total <= odds:
                for place in range(self.places):
                    self.plain[place] = self._dealt_plain(place)
                    self.trumps[place] = self._dealt_trumps(place)

    def hands(self) -> list[int]:
        """The latest sample: what each place held when the play began, or holds now if earlier."""
        return [self.plain[p] + self.trumps[p] * 2**cards.PETIT for p in range(self.places)]

    def lay(self, t: TarotTable) -> cython.void:
        place: cython.int
        t.keen_hunters = self.keen_hunters
        for place in range(self.places):
            t.give(place, self.plain[place], self.trumps[place])

    def _odds(self) -> cython.double:
        place: cython.int
        plain: cython.ulonglong
        trumps: cython.uint
        strength: cython.int
        odds: cython.double = 1
        for place in range(self.places):
            plain, trumps = self._dealt_plain(place), self._dealt_trumps(place)
            strength = popcount(trumps & self.counted_trumps) + popcount(plain & self.kings)
            odds *= self.bid_odds[place][strength + 2 * popcount(trumps & self.oudlers)]
            if plain & self.called:
                odds *= self.partner_odds[place]
        return odds

    def _dealt_plain(self, place: cython.int) -> cython.ulonglong:
        return self.known_plain[place] | self.sampler.low[place] & _PLAIN

    def _dealt_trumps(self, place: cython.int) -> cython.uint:
        low: cython.uint = self.sampler.low[place] >> PETIT
        return self.known_trumps[place] | low | self.sampler.high[place] << 64 - PETIT
