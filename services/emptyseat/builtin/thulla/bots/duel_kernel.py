"""Solves a round that is down to two seats, where each can tell what the other holds.

A clean trick takes a card from both hands, and a thulla takes one from the follower's, so the play
can't go round in circles. The move limit is left out.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest, popcount
from cython.cimports.emptyseat.builtin.thulla.bots.table_kernel import (
    CARDS,
    NOBODY,
    RANKS,
    SUIT,
    ThullaTable,
)

if not cython.compiled:  # Compiled, this is a constant of the .pxd.
    SLOTS = 4096

# Few larger duels can be solved with a playout's effort.
_MOST_CARDS = cython.declare(cython.int, 26)
_ONE = cython.declare(cython.ulonglong, 1)
_PRIME = cython.declare(cython.ulonglong, 1_000_003)


class Duel:
    """Looks at up to `effort` new positions for each question, and remembers those it solves.

    `lead` is the hand of the seat that leads the trick, and `follow` is the other's.
    """

    def __init__(self, effort: cython.int) -> None:
        self.effort = effort
        if not cython.compiled:  # Compiled, the arrays are there already.
            self.leads, self.follows, self.escapes = [0] * SLOTS, [0] * SLOTS, [False] * SLOTS

    def loser(self, table: ThullaTable) -> cython.int:
        """Who loses if both play their best, or NOBODY if that can't be told."""
        if table.seats_in > 2 or table.draws or table.first_trick:
            return NOBODY
        if popcount(table.waste) < CARDS - _MOST_CARDS:
            return NOBODY
        leader: cython.int = table.leader if table.pile else table.to_move
        follower: cython.int = table.next_in(leader)
        lead: cython.ulonglong = table.hand[leader] | table.pile
        self.effort_left = self.effort
        if table.pile:
            escapes: cython.bint = self._stands_any_answer(lead, table.hand[follower], table.best)
        else:
            escapes = self._leader_escapes(lead, table.hand[follower])
        return NOBODY if self.effort_left < 0 else follower if escapes else leader

    def _leader_escapes(self, lead: cython.ulonglong, follow: cython.ulonglong) -> cython.bint:
        slot: cython.int = (lead % _PRIME * 31 + follow % _PRIME) % SLOTS
        if self.leads[slot] == lead and self.follows[slot] == follow:
            return self.escapes[slot]
        self.effort_left -= 1
        escapes: cython.bint = self.effort_left >= 0 and self._has_a_good_lead(lead, follow)
        if self.effort_left >= 0:
            self.leads[slot], self.follows[slot], self.escapes[slot] = lead, follow, escapes
        return escapes

    def _has_a_good_lead(self, lead: cython.ulonglong, follow: cython.ulonglong) -> cython.bint:
        suit: cython.int
        may_force_a_thulla: cython.bint = False
        for suit in range(4):
            cards: cython.ulonglong = _distinct(lead, follow, suit)
            if cards and not follow & SUIT[suit]:
                may_force_a_thulla = True
                continue
            while cards:
                if self._stands_any_answer(lead, follow, lowest(cards)):
                    return True
                cards &= cards - 1
        return may_force_a_thulla and self._stands_any_thulla(lead, follow)

    def _stands_any_answer(
        self, lead: cython.ulonglong, follow: cython.ulonglong, card: cython.int
    ) -> cython.bint:
        escapes: cython.bint
        answers: cython.ulonglong = _distinct(follow, lead, card // RANKS)
        if not answers:
            return self._stands_any_thulla(lead, follow)
        lead &= ~(_ONE << card)
        while answers:
            ducks: cython.ulonglong = answers & (_ONE << card) - 1
            answer: cython.int = highest(ducks or answers)  # The likeliest first.
            answers &= ~(_ONE << answer)
            left: cython.ulonglong = follow & ~(_ONE << answer)
            if not lead or not left:
                escapes = not lead and (left != 0 or answer > card)
            elif answer < card:
                escapes = self._leader_escapes(lead, left)
            else:
                escapes = not self._leader_escapes(left, lead)
            if not escapes:
                return False
        return True

    def _stands_any_thulla(self, lead: cython.ulonglong, follow: cython.ulonglong) -> cython.bint:
        """The cards of a run differ here, since the one that is thrown changes hands."""
        throws: cython.ulonglong = follow
        while throws:
            throw: cython.ulonglong = _ONE << highest(throws)
            throws ^= throw
            if follow == throw or not self._leader_escapes(lead | throw, follow ^ throw):
                return False
        return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _distinct(
    hand: cython.ulonglong, other: cython.ulonglong, suit: cython.int
) -> cython.ulonglong:
    """The lowest of each run in a suit, where only the other hand's cards break a run."""
    gone: cython.ulonglong = SUIT[suit] & ~(hand | other)
    hand &= SUIT[suit]
    next_above: cython.ulonglong = gone + (hand << 1)  # The carry runs through the gaps.
    return hand & ~next_above
