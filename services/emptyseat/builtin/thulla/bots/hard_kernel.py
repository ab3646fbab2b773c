"""The hard bot, which is also how every seat plays in expert's playouts.

It counts cards and looks one trick ahead. Of a table, it reads only the mover's hand and what
is public, so it plays the same on a view as on a sampled deal.
"""

from math import comb

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng, lowest, popcount
from cython.cimports.emptyseat.builtin.thulla.bots.table_kernel import (
    CALL,
    CARDS,
    RANKS,
    SUIT,
    ThullaTable,
)

from emptyseat.builtin.thulla.bots.tuning import Tuning
from emptyseat.builtin.thulla.cards import PACK

_CHOOSE = [[float(comb(n, k)) for k in range(CARDS + 1)] for n in range(CARDS + 1)]
_NOT_YET = cython.declare(cython.double, -1.0)
_NEVER = cython.declare(cython.double, float("inf"))

_REASONS = (
    "break_the_cycle",
    "throw_the_most_dangerous_card",
    "call_a_short_hand",
    "take_the_least_risk",
)
_CYCLE = cython.declare(cython.int, 0)
_THROW = cython.declare(cython.int, 1)
_CALL = cython.declare(cython.int, 2)
_RISK = cython.declare(cython.int, 3)


class Hard:
    """Plays only `allowed` cards, of which the seat to move must have one that it can play."""

    def __init__(
        self, table: ThullaTable, tuning: Tuning, allowed: cython.ulonglong = PACK.all
    ) -> None:
        self.table, self.allowed = table, allowed
        self.cycle_pickups = tuning.cycle_pickups
        self.pickup_cost, self.duck_share = tuning.pickup_cost, tuning.duck_share
        self.lead_weight, self.danger_weight = tuning.lead_weight, tuning.danger_weight
        self.draw_cost = tuning.draw_cost if table.draws else 0
        self.call_most_offered = tuning.call_most_offered
        self.call_most_held = tuning.call_most_held
        self.call_void_cost = tuning.call_void_cost
        if not cython.compiled:  # Compiled, the arrays are there already.
            self.cost, self.lead_pick = [0.0] * 52, [0.0] * 4
            self.hidden, self.one_deal = [0] * 5, [0.0] * 5
            self.pool, self.known = [0] * 5, [0] * 5

    def choose(self, rng: Rng) -> cython.int:
        """The move of the seat to move."""
        cards: cython.ulonglong = self.table.playable() & self.allowed
        if self.table.pickups >= self.cycle_pickups:
            self.rule = _CYCLE
            return self.break_the_cycle(cards, rng)
        cards = self._tops_of_runs(cards)
        self.hand = self.table.hand[self.table.to_move]
        self.outstanding = ~(self.hand | self.table.waste | self.table.pile)
        led: cython.ulonglong = SUIT[self.table.best // RANKS]
        if self.table.first_trick or (self.table.pile and not cards & led):
            self.rule = _THROW
            return self.throw_the_most_dangerous_card(cards)
        if not self.table.pile or cards >> self.table.best:  # Or else no card runs any risk.
            self._count_cards()
        self.rule = _RISK
        if self.table.may_call() and self.call_a_short_hand():
            self.rule = _CALL
            return CALL
        return self.take_the_least_risk(cards)

    def reason(self) -> str:
        """The rule that made the latest choice."""
        return _REASONS[self.rule]

    def costs(self) -> list[tuple[float, int]]:
        """The top card of each playable run, cheapest first, unless the choice was random."""
        if self.rule == _CYCLE:
            return []
        cards: cython.ulonglong = self._tops_of_runs(self.table.playable() & self.allowed)
        if self.rule == _CALL:
            self.take_the_least_risk(cards)
        costs = []
        while cards:
            card: cython.int = self._cheapest(cards)
            costs.append((self.cost[card], card))
            cards &= ~(cython.cast(cython.ulonglong, 1) << card)
        return costs

    def break_the_cycle(self, cards: cython.ulonglong, rng: Rng) -> cython.int:
        return rng.one_of(cards)

    def throw_the_most_dangerous_card(self, cards: cython.ulonglong) -> cython.int:
        """When the trick can't come to this seat, shed the card likeliest to win a later one."""
        left: cython.ulonglong = cards
        while left:
            self.cost[lowest(left)] = -self._danger(lowest(left))
            left &= left - 1
        return self._cheapest(cards)

    def call_a_short_hand(self) -> cython.bint:
        """Take the next seat's few cards, when any lead would likely bring back more."""
        suit: cython.int
        offered: cython.int = self.table.count[self.table.next_in(self.table.to_move)]
        if offered > self.call_most_offered or popcount(self.hand) > self.call_most_held:
            return False
        least: cython.double = _NEVER
        voids: cython.int = 0
        for suit in range(4):
            leads: cython.ulonglong = self.hand & self.allowed & SUIT[suit]
            if leads:
                least = min(least, self._pick(lowest(leads), 0, self.opponents, 0))
                voids += self.table.anyone_void(suit)
        return least + self.call_void_cost * voids > offered

    def take_the_least_risk(self, cards: cython.ulonglong) -> cython.int:
        """Weigh a pick-up now, and at the next lead, against shedding a dangerous card."""
        card: cython.int
        cost: cython.double
        win: cython.double
        pile: cython.int = popcount(self.table.pile)
        followers: cython.int = self.table.seats_in - 1 - pile
        shedding: cython.double = self.danger_weight * (CARDS - popcount(self.table.waste)) / CARDS
        left: cython.ulonglong = cards
        while left:
            card = lowest(left)
            left &= left - 1
            cost = -shedding * self._danger(card)
            if not pile or card > self.table.best:
                cost += self._pick(card, pile, followers, self.pickup_cost)
                win = self.win
                if win > 0:
                    cost += self.lead_weight * win * self._lead_cost(card)
            self.cost[card] = cost
        return self._cheapest(cards)

    def _tops_of_runs(self, cards: cython.ulonglong) -> cython.ulonglong:
        """Cards with only waste between them do the same in this trick. The top one is the one
        to play, since whoever picks it up is then above the cards kept."""
        card: cython.ulonglong
        above: cython.ulonglong
        tops: cython.ulonglong = 0
        while cards:
            card = cards & (~cards + 1)
            above = SUIT[lowest(cards) // RANKS] & ~self.table.waste & ~(2 * card - 1)
            cards ^= card
            tops |= 0 if above & (~above + 1) & cards else card
        return tops

    def _cheapest(self, cards: cython.ulonglong) -> cython.int:
        """On a tie, the higher rank."""
        card: cython.int
        best: cython.int = lowest(cards)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if self.cost[card] < self.cost[best] or (
                self.cost[card] == self.cost[best] and card % RANKS > best % RANKS
            ):
                best = card
        return best

    def _count_cards(self) -> cython.void:
        """Note what each opponent with cards may hold, in the order of play."""
        seat: cython.int
        suit: cython.int
        j: cython.int = 0
        unseen: cython.ulonglong = self.outstanding
        for seat in range(self.table.seats):
            unseen &= ~self.table.known[seat]
        seat = self.table.next_in(self.table.to_move)
        while seat != self.table.to_move:
            if self.table.count[seat]:
                self.pool[j] = 0
                for suit in range(4):
                    if not self.table.lacks[seat] >> suit & 1:
                        self.pool[j] |= unseen & SUIT[suit]
                self.known[j] = self.table.known[seat]
                self.hidden[j] = self.table.count[seat] - popcount(self.known[j])
                self.one_deal[j] = 1 / _CHOOSE[popcount(self.pool[j])][self.hidden[j]]
                j += 1
            seat = self.table.next_in(seat)
        self.opponents = j
        for suit in range(4):
            self.lead_pick[suit] = _NOT_YET

    def _none(self, j: cython.int, cards: cython.ulonglong) -> cython.double:
        """The chance that opponent `j` holds none of these cards."""
        if self.known[j] & cards:
            return 0
        return _CHOOSE[popcount(self.pool[j] & ~cards)][self.hidden[j]] * self.one_deal[j]

    def _danger(self, card: cython.int) -> cython.double:
        """The share of its suit's outstanding cards that a card beats."""
        rivals: cython.ulonglong = self.outstanding & SUIT[card // RANKS]
        if not rivals:
            return 1
        return 1 - cython.cast(cython.double, popcount(rivals >> card)) / popcount(rivals)

    def _pick(
        self, card: cython.int, pile: cython.int, followers: cython.int, flat: cython.double
    ) -> cython.double:
        """What a card that tops `pile` others expects to pick up. Its chance to win is in `win`."""
        j: cython.int
        void: cython.double
        suit: cython.ulonglong = SUIT[card // RANKS]
        above: cython.ulonglong = suit >> card << card
        alive: cython.double = 1
        pick: cython.double = 0
        for j in range(followers):
            void = self._none(j, suit)
            pick += alive * void * (flat + pile + j + 2)  # With this card and the thulla.
            alive *= self.duck_share * (1 - self._none(j, suit ^ above)) + (1 - self.duck_share) * (
                self._none(j, above) - void
            )
        self.win = alive
        return pick

    def _lead_cost(self, played: cython.int) -> cython.double:
        """The risk of the safest lead that is left after playing a card."""
        suit: cython.int
        cards: cython.ulonglong
        hand: cython.ulonglong = self.hand & ~(cython.cast(cython.ulonglong, 1) << played)
        least: cython.double = _NEVER if hand else self.draw_cost
        for suit in range(4):
            cards = hand & SUIT[suit]
            if not cards:
                continue
            if played == lowest(self.hand & SUIT[suit]):
                least = min(least, self._pick(lowest(cards), 0, self.opponents, self.pickup_cost))
                continue
            if self.lead_pick[suit] == _NOT_YET:
                self.lead_pick[suit] = self._pick(
                    lowest(cards), 0, self.opponents, self.pickup_cost
                )
            least = min(least, self.lead_pick[suit])
        return least
