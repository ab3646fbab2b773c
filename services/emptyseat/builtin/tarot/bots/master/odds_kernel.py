# cython: auto_pickle=False
"""Where the cards that the mover can't see are likely to be, and who is on its side.

Of the table's hands it reads only the mover's, and a taker's own discards.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import popcount
from cython.cimports.emptyseat.builtin.tarot.bots.master.memory_kernel import (
    EVERY_RANK,
    GARDE,
    KING,
    Memory,
)
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE,
    EXCUSE_SUIT,
    NONE,
    PETIT,
    PLACES,
    RANKS,
    SUITS,
    TRUMPS,
)

_KEPT = cython.declare(cython.double, 0.5)
"""The chance that a taker has kept a card of the chien that it could have discarded."""
_FITTINGS = cython.declare(cython.int, 3)
_TINY = cython.declare(cython.double, 1e-6)


class Odds:
    """`reckon` fills it in for the seat to move.

    By place and suit, `sure` is the unseen ranks known to be there and `possible` those that may
    be. `length` is how many to expect, `miss` the chance that a possible one is elsewhere, and
    `lacks` the chance of a void. `from_chien` is what the taker picked up and may have discarded.
    """

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        if not cython.compiled:  # Compiled, the arrays are there already.
            self.unseen, self.from_chien = [0] * SUITS, [0] * SUITS
            self.room, self.attacks, self.friendly = [[0.0] * PLACES for _ in range(3)]
            self.sure = [[0] * SUITS for _ in range(PLACES)]
            self.possible = [[0] * SUITS for _ in range(PLACES)]
            self.length = [[0.0] * SUITS for _ in range(PLACES)]
            self.miss = [[0.0] * SUITS for _ in range(PLACES)]
            self.lacks = [[0.0] * SUITS for _ in range(PLACES)]

    def reckon(self) -> cython.void:
        seat: cython.int
        suit: cython.int
        self.seat = self.memory.table.mover
        self.attacking = self.memory.table.attacks[self.seat]
        self.knows_the_aside = (
            self.seat == self.memory.table.taker and self.memory.contract <= GARDE
        )
        self._place_what_is_known()
        self._share_out_the_rest()
        for seat in range(self.memory.table.seats):
            for suit in range(EXCUSE_SUIT):
                possible: cython.int = popcount(self.possible[seat][suit])
                self.miss[seat][suit] = max(0.0, 1 - self.length[seat][suit] / max(possible, 1))
                self.lacks[seat][suit] = 1 - self.holds(seat, suit, EVERY_RANK)
                self.length[seat][suit] += popcount(self.sure[seat][suit])
                if seat == self.memory.table.taker:
                    self.length[seat][suit] += _KEPT * popcount(self.from_chien[suit])
        self._guess_the_sides()

    def after(self, steps: cython.int) -> cython.int:
        """The seat that plays so many turns after the mover."""
        seat: cython.int = self.seat + steps
        return seat - self.memory.table.seats if seat >= self.memory.table.seats else seat

    def holds(self, seat: cython.int, suit: cython.int, ranks: cython.uint) -> cython.double:
        """The chance that another seat has any of these ranks."""
        if ranks & self.sure[seat][suit]:
            return 1
        kept: cython.bint = seat == self.memory.table.taker and ranks & self.from_chien[suit] != 0
        none: cython.double = 1 - _KEPT if kept else 1
        miss: cython.double = self.miss[seat][suit]
        cards: cython.int = popcount(ranks & self.possible[seat][suit])
        while cards:  # A power by squaring, as libm's differs between machines.
            none *= miss if cards & 1 else 1
            miss *= miss
            cards >>= 1
        return 1 - none

    def ruffs(self, seat: cython.int, suit: cython.int) -> cython.double:
        return self.lacks[seat][suit] * (1 - self.lacks[seat][TRUMPS])

    def challenge(self, led: cython.int, card: cython.int) -> cython.void:
        """Set `foe_beats` and `friend_beats`: the chances that a later seat tops this card."""
        steps: cython.int
        beats: cython.double
        suit: cython.int = self.memory.table.suit_of[card]
        above: cython.uint = ~(2 * self.memory.table.bit(card) - 1) & EVERY_RANK
        no_foe: cython.double = 1
        no_friend: cython.double = 1
        for steps in range(1, self.memory.table.seats - self.memory.table.on_table):
            seat: cython.int = self.after(steps)
            beats = self.holds(seat, suit, above)
            if card < PETIT:
                beats = min(1.0, beats + self.ruffs(seat, led))
            elif led != TRUMPS:
                beats *= self.lacks[seat][led]
            no_foe *= 1 - beats * (1 - self.friendly[seat])
            no_friend *= 1 - beats * self.friendly[seat]
        self.foe_beats, self.friend_beats = 1 - no_foe, 1 - no_friend

    def _place_what_is_known(self) -> cython.void:
        """Also sets each place's `room` for the other unseen cards."""
        suit: cython.int
        seat: cython.int
        seats: cython.int = self.memory.table.seats
        taker: cython.int = self.memory.table.taker
        for seat in range(seats):
            self.room[seat] = self.memory.table.tricks - self.memory.table.trick
        for seat in range(self.memory.table.on_table):
            self.room[self.after(seats - 1 - seat)] -= 1
        self.room[seats] = self.memory.table.chien_size
        for suit in range(SUITS):
            unseen: cython.uint = (1 << RANKS) - 1 if suit < TRUMPS else EVERY_RANK
            if suit == EXCUSE_SUIT:
                unseen = self.memory.table.bit(EXCUSE)
            unseen &= ~(self.memory.gone[suit] | self.memory.table.hand[self.seat][suit])
            if self.knows_the_aside:
                unseen &= ~self.memory.table.hand[seats][suit]
            turned: cython.uint = unseen & self.memory.chien[suit]
            discardable: cython.uint = turned & (1 << KING) - 1 if suit < TRUMPS else 0
            loose: cython.uint = unseen & ~turned
            for seat in range(seats):
                self.sure[seat][suit] = unseen & self.memory.shown[seat] if suit == TRUMPS else 0
                loose &= ~self.sure[seat][suit]
            self.sure[taker][suit] |= turned & ~discardable
            self.unseen[suit] = unseen
            self.from_chien[suit] = discardable & ~self.memory.barred[taker][suit]
            for seat in range(seats):
                self.possible[seat][suit] = loose & ~self.memory.barred[seat][suit]
                self.room[seat] -= popcount(self.sure[seat][suit])
            self.possible[self.seat][suit] = 0
            if self.memory.contract <= GARDE:
                loose &= (1 << KING) - 1 if suit < TRUMPS and not self.knows_the_aside else 0
            self.possible[seats][suit] = loose
            self.room[taker] -= _KEPT * popcount(self.from_chien[suit])
            self.room[seats] -= popcount(discardable) - _KEPT * popcount(self.from_chien[suit])

    def _share_out_the_rest(self) -> cython.void:
        """Scale the lengths in turn to fit each place's room and each suit's cards."""
        _: cython.int
        place: cython.int
        suit: cython.int
        total: cython.double
        loose: cython.uint
        places: cython.int = self.memory.table.seats + 1
        for place in range(places):
            for suit in range(EXCUSE_SUIT):
                self.length[place][suit] = popcount(self.possible[place][suit])
        for _ in range(_FITTINGS):
            for place in range(places):
                total = _TINY
                for suit in range(EXCUSE_SUIT):
                    total += self.length[place][suit]
                total = max(self.room[place], 0.1) / total
                for suit in range(EXCUSE_SUIT):
                    self.length[place][suit] *= total
            for suit in range(EXCUSE_SUIT):
                total, loose = _TINY, 0
                for place in range(places):
                    total += self.length[place][suit]
                    loose |= self.possible[place][suit]
                total = popcount(loose) / total
                for place in range(places):
                    self.length[place][suit] *= total

    def _guess_the_sides(self) -> cython.void:
        place: cython.int
        seats: cython.int = self.memory.table.seats
        called: cython.int = self.memory.table.called
        partner: cython.int = self.memory.partner
        total: cython.double = _TINY
        suit: cython.int = 0
        bit: cython.uint = 0
        if partner == NONE:
            suit, bit = self.memory.table.suit_of[called], self.memory.table.bit(called)
            if not self.unseen[suit] & bit:
                partner = self.seat
        for place in range(seats + 1):
            self.attacks[place] = place == partner
            if partner == NONE and self.possible[place][suit] & bit:
                self.attacks[place] = self.length[place][suit] * self.memory.partner_signs[place]
                total += self.attacks[place]
        for place in range(seats):
            if place == self.memory.table.taker:
                self.attacks[place] = 1
            elif partner == NONE:
                self.attacks[place] /= total
            attacks: cython.double = self.attacks[place]
            self.friendly[place] = attacks if self.attacking else 1 - attacks
