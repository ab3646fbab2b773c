"""Trying each move in sampled deals, with the rest of the hand solved exactly."""

from collections.abc import Sequence
from math import sqrt

import cython
from cython.cimports.emptyseat.builtin.euchre.bots.deals_kernel import Deals
from cython.cimports.emptyseat.builtin.euchre.bots.solver_kernel import Solver

from emptyseat.bots.sampler_kernel import padded
from emptyseat.builtin.euchre.bidding import ANSWERS, PASS, card_of, contracts_open
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.builtin.euchre.knowledge import contract_of
from emptyseat.builtin.euchre.view import EuchreView

_PHASES = ("bid", "discard", "defend", "play")
_BIDDING = cython.declare(cython.int, 0)
_DISCARDING = cython.declare(cython.int, 1)
_DEFENDING = cython.declare(cython.int, 2)
_PLAYING = cython.declare(cython.int, 3)
_NONE = cython.declare(cython.int, -1)
_MOST_MOVES = cython.declare(cython.int, 7)
"""As in the .pxd: a pass, and three suits each with partner or alone."""


class Trials:
    """`payoff` is what the seat gets from each net score of this hand, from -4 to 4.

    Defenders who can't see a loner's cards let through tricks that the solver would stop. Where a
    wrong guess of theirs would do that, a bid counts on it with the chances in `loner_slips`: for a
    third trick, and for a fifth.
    """

    def __init__(
        self,
        view: EuchreView,
        deals: Deals,
        payoff: Sequence[float],
        loner_slips: Sequence[float] = (0, 0),
    ) -> None:
        self.deals, self.solver = deals, Solver()
        self.payoff = list(payoff)
        self.third_trick_slip, self.fifth_trick_slip = loner_slips
        self.result = [0.0 for _ in range(_MOST_MOVES)]
        self.squared_gap = [0.0 for _ in range(_MOST_MOVES * _MOST_MOVES)]
        self.phase = _PHASES.index(view.phase)
        self.seat, self.dealer = view.seat, view.dealer
        self.stick_the_dealer = view.options.stick_the_dealer
        self.loner_left_leads = bool(view.options.loner_left_leads)
        self.defend_alone = bool(view.options.defend_alone)
        self.may_go_alone = any(move.endswith("alone") for move in view.legal)
        # The contract and the hands being tried, which each trial sets as far as they are open.
        contract = contract_of(view)
        defender = contract.lone_defender if contract else None
        self.maker = contract.maker if contract else _NONE
        self.trump, self.alone = deals.trump, deals.alone
        self.lone_defender = _NONE if defender is None else defender
        self.hands = [0] * 4
        self.taken = 0 if view.maker is None else view.taken[view.maker % 2]
        self.leader = view.trick[0][0] if view.trick else view.seat
        on_table = {seat: PACK.index[card] for seat, card in view.trick}
        self.on_table = [on_table.get(seat, _NONE) for seat in range(4)]

    def totals(self, moves: list[str], first: cython.int, count: cython.int) -> list[float]:
        """Each legal move's total payoff in `count` deals, as `search` asks for it.

        Every call must have the same moves, so the search can't use halving.
        """
        sample: cython.int
        size: cython.int = len(moves)
        self.moves = moves
        self.move = padded([self._number(move) for move in moves], _MOST_MOVES)
        self.total = [0.0 for _ in range(_MOST_MOVES)]
        with cython.nogil:
            for sample in range(first, first + count):
                self._try_all(size, sample)
        return [self.total[i] for i in range(size)]

    def noise(self, one: str, other: str) -> float:
        """The standard error of the gap between two moves' totals, in all the deals so far."""
        j, i = sorted((self.moves.index(one), self.moves.index(other)))
        return sqrt(self.squared_gap[i * _MOST_MOVES + j])

    def _number(self, move: str) -> int:
        """A card's index, or else twice the suit that a bid names, plus one if alone."""
        if self.phase == _DEFENDING:
            return ANSWERS.index(move)
        if self.phase != _BIDDING:
            return PACK.index[card_of(move)]
        if move == PASS:
            return _NONE
        contract = contracts_open(self.seat, self.deals.passes, self.deals.upcard // 6)[move]
        return 2 * contract.trump + contract.alone

    def _try_all(self, moves: cython.int, sample: cython.int) -> cython.void:
        i: cython.int
        j: cython.int
        self.deals.draw(sample)
        self._take_the_deal()
        if self.phase == _PLAYING:
            self._lay_out()
        for i in range(moves):
            if self.phase == _BIDDING:
                self.result[i] = self._after_bid(self.move[i])
            elif self.phase == _DISCARDING:
                self.result[i] = self._after_discard(self.move[i])
            elif self.phase == _DEFENDING:
                self.result[i] = self._after_answer(self.move[i] == 1)
            else:
                self.result[i] = self._after_card(self.move[i])
            self.total[i] += self.result[i]
            for j in range(i):
                gap: cython.double = self.result[i] - self.result[j]
                self.squared_gap[i * _MOST_MOVES + j] += gap * gap

    def _after_bid(self, bid: cython.int) -> cython.double:
        if bid == _NONE:
            return self._after_pass()
        return self._after_contract(self.deals.passes, bid // 2, bid % 2 == 1)

    def _after_pass(self) -> cython.double:
        """The bidding goes on by rule of thumb, since nobody bids with the hands open."""
        turn: cython.int
        for turn in range(self.deals.passes + 1, 8):
            seat: cython.int = (self.dealer + 1 + turn) % 4
            hand: cython.uint = self.deals.hands[seat]
            trump: cython.int = self.deals.bidder.best_suit(turn, hand)
            stuck: cython.bint = turn == 7 and self.stick_the_dealer
            if stuck or self.deals.bidder.to_bid(turn, hand, trump) >= 0:
                alone: cython.bint = self.deals.bidder.to_go_alone(turn, hand, trump) >= 0
                barred: cython.bint = seat == self.seat and not self.may_go_alone
                return self._after_contract(turn, trump, alone and not barred)
        return self.payoff[4]

    def _after_contract(
        self, turn: cython.int, trump: cython.int, alone: cython.bint
    ) -> cython.double:
        self.trump, self.maker, self.alone = trump, (self.dealer + 1 + turn) % 4, alone
        self._take_the_deal()
        if turn < 4:
            self.hands[self.dealer] = self.deals.bidder.picked_up(self.hands[self.dealer])
        return self._ask_the_defenders()

    def _after_discard(self, card: cython.int) -> cython.double:
        self.hands[self.seat] = self.deals.hands[self.seat] ^ 1 << card
        return self._ask_the_defenders()

    def _after_answer(self, alone: cython.bint) -> cython.double:
        partner: cython.int = (self.seat + 2) % 4
        partner_is_to_say: cython.bint = self.seat == (self.maker + 1) % 4
        if alone:
            return self._play_out(self.seat)
        if partner_is_to_say and self._would_defend_alone(partner):
            return self._play_out(partner)
        return self._play_out(_NONE)

    def _after_card(self, card: cython.int) -> cython.double:
        self.solver.commit(self.seat, card)
        return self._payoff(self.leader)

    def _ask_the_defenders(self) -> cython.double:
        """They too answer by rule of thumb."""
        place: cython.int
        if self.alone and self.defend_alone:
            for place in range(1, 4, 2):
                if self._would_defend_alone((self.maker + place) % 4):
                    return self._play_out((self.maker + place) % 4)
        return self._play_out(_NONE)

    def _would_defend_alone(self, seat: cython.int) -> cython.bint:
        return self.deals.bidder.to_defend_alone(self.hands[seat], self.trump) >= 0

    def _play_out(self, lone_defender: cython.int) -> cython.double:
        self.lone_defender = lone_defender
        self._lay_out()
        before: cython.int = self.maker if self.alone and self.loner_left_leads else self.dealer
        return self._payoff(self.solver.after[before])

    def _take_the_deal(self) -> cython.void:
        seat: cython.int
        for seat in range(4):
            self.hands[seat] = self.deals.hands[seat]

    def _lay_out(self) -> cython.void:
        seat: cython.int
        self.solver.start(self.trump, self.maker, self.alone)
        if self.lone_defender != _NONE:
            self.solver.go_alone(self.lone_defender)
        for seat in range(4):
            if self.on_table[seat] == _NONE:
                self.solver.give(seat, self.hands[seat])
            else:
                self.solver.give(seat, self.hands[seat] | 1 << self.on_table[seat])
                self.solver.commit(seat, self.on_table[seat])

    def _payoff(self, leader: cython.int) -> cython.double:
        """Our side's, for the hand that is laid out."""
        short: cython.double
        full: cython.double
        slip: cython.double = 0
        may_slip: cython.bint = self.alone and self.phase == _BIDDING
        made: cython.double = self._makers_score(1)
        if not self.solver.can_take(leader, 3 - self.taken):
            short, full = self._makers_score(-2 if self.lone_defender == _NONE else -4), made
            if may_slip and self._may_slip_through(leader, 3):
                slip = self.third_trick_slip
        else:
            short, full = made, self._makers_score(4 if self.alone else 2)
            if self.solver.can_take(leader, 5 - self.taken):
                return full
            if may_slip and self._may_slip_through(leader, 5):
                slip = self.fifth_trick_slip
        return short + slip * (full - short)

    def _may_slip_through(self, leader: cython.int, trick: cython.int) -> cython.bint:
        """Whether the makers have all the tricks before this one, and a wrong guess gives it."""
        return self.solver.can_take(leader, trick - 1) and self.solver.could_take(leader, trick)

    def _makers_score(self, points: cython.int) -> cython.double:
        """Our payoff if the makers net that many points."""
        return self.payoff[4 + (points if self.solver.makers == self.seat % 2 else -points)]
