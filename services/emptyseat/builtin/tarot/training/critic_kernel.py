# cython: auto_pickle=False
"""The critic's inputs: the whole table, face up. It judges moves in training, and never plays."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.master.memory_kernel import (
    GARDE,
    JACK,
    Memory,
    honour_points,
    masters,
)
from cython.cimports.emptyseat.builtin.tarot.bots.master.network_kernel import (
    MOST_CHOICES,
    MOST_ENTRIES,
    MOST_INPUTS,
    NO_PARENT,
    WIDE,
    Sheet,
)
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE,
    EXCUSE_SUIT,
    NONE,
    PETIT,
    PLACES,
    RANKS,
    TRUMPS,
    TWENTY_ONE,
)

CRITIC_INPUTS = 484
_MOST_SHEETS = 26
"""Enough for every turn of a hand, even if each changes every input."""
_TOP = cython.declare(cython.int, TWENTY_ONE - PETIT)
_PARTNER = cython.declare(cython.int, 1)


class OpenReader:
    """Seats go in slots: the taker, its partner, and the defenders in turn from the taker."""

    def __init__(self, memory: Memory) -> None:
        self.memory, self.table = memory, memory.table
        self.seat_in = [NONE for _ in range(PLACES)]
        self.slot_of = [NONE for _ in range(PLACES)]
        self.suits = list(range(TRUMPS))

    def describe(self, s: Sheet) -> cython.void:
        i: cython.int
        self._arrange()
        s.clear()
        s.open(NO_PARENT, 0)
        s.one_of(self.table.seats - 3 + (self.seat_in[_PARTNER] != NONE), 4)
        s.put(self.memory.contract > GARDE)
        s.one_of(self.memory.to_discard, 7)
        s.one_of(self.table.tricks - self.table.trick - 1, 24)
        s.put(2.0 * self.table.trick / self.table.tricks)
        s.one_of(self.slot_of[self.table.mover] * 5 + self.table.on_table, 30)
        s.put(self.memory.partner == NONE)
        self._trumps(s)
        self.sure = self.losers = self.caught = 0
        for i in range(TRUMPS):
            self._suit(s, self.suits[i])
        s.put(self.sure * 0.06)
        s.put(self.losers * 0.2)
        s.put(self.caught * 0.06)
        self._score(s)
        self._trick(s)

    def _arrange(self) -> cython.void:
        """Fill the slots, and sort the suits by the taker's length."""
        i: cython.int
        j: cython.int
        defenders: cython.int = 0
        hand: cython.p_uint = self.table.hand[self.table.taker]
        for i in range(PLACES):
            self.seat_in[i] = NONE
        for i in range(self.table.seats):
            seat: cython.int = (self.table.taker + i) % self.table.seats
            defenders += not self.table.attacks[seat]
            self.slot_of[seat] = min(i, 1) if self.table.attacks[seat] else _PARTNER + defenders
            self.seat_in[self.slot_of[seat]] = seat
        for i in range(TRUMPS):
            place: cython.int = 0
            for j in range(TRUMPS):
                longer: cython.int = popcount(hand[i]) - popcount(hand[j])
                place += longer > 0 if longer else hand[i] * 4 + i > hand[j] * 4 + j
            self.suits[place] = i

    def _held(self, suit: cython.int, attack: cython.bint) -> cython.uint:
        seat: cython.int
        ranks: cython.uint = 0
        for seat in range(self.table.seats):
            if self.table.attacks[seat] == attack:
                ranks |= self.table.hand[seat][suit]
        return ranks

    def _owners(self, s: Sheet, suit: cython.int, cards: cython.int) -> cython.void:
        """Who has each of the top cards of a suit: the taker, its partner or the defence."""
        _: cython.int
        attack: cython.uint = self._held(suit, True)
        live: cython.uint = attack | self._held(suit, False)
        for _ in range(cards):
            top: cython.uint = 1 << highest(live) if live else 0
            takers: cython.bint = self.table.hand[self.table.taker][suit] & top != 0
            s.one_of(NONE if not top else 0 if takers else 1 if attack & top else 2, 3)
            live ^= top

    def _trumps(self, s: Sheet) -> cython.void:
        slot: cython.int
        attack: cython.int = 0
        defence: cython.int = 0
        for slot in range(PLACES):
            seat: cython.int = self.seat_in[slot]
            if seat == NONE:
                s.skip(26)
                continue
            trumps: cython.uint = self.table.hand[seat][TRUMPS]
            count: cython.int = popcount(trumps)
            s.one_of(count, 12)
            s.put(count * 0.25)
            s.put(popcount(trumps >> 14) * 0.4)
            s.put(popcount(trumps >> 7) * 0.3)
            s.one_of(count - 1 if trumps & 1 else NONE, 9)
            s.put(trumps >> _TOP)
            s.put(self.table.hand[seat][EXCUSE_SUIT] != 0)
            if slot <= _PARTNER:
                attack = max(attack, count)
            else:
                defence = max(defence, count)
        s.one_of(max(attack - defence + 5, 0), 11)
        self._owners(s, TRUMPS, 8)

    def _suit(self, s: Sheet, suit: cython.int) -> cython.void:
        """Also adds up the taker's `sure` points and `losers`, and the points `caught` by ruffs."""
        slot: cython.int
        _: cython.int
        own: cython.uint = self.table.hand[self.table.taker][suit]
        theirs: cython.uint = self._held(suit, False)
        count: cython.int = popcount(own)
        before_a_ruff: cython.int = RANKS
        s.one_of(count, 8)
        s.bits(own >> JACK, 4)
        s.bits(theirs >> JACK, 4)
        s.put(self.table.led[self.table.ply] == suit)
        for slot in range(_PARTNER, PLACES):
            seat: cython.int = self.seat_in[slot]
            if seat == NONE:
                s.skip(5)
                continue
            ranks: cython.uint = self.table.hand[seat][suit]
            length: cython.int = popcount(ranks)
            s.put(length * 0.3)
            s.one_of(NONE if length > count else length < count, 2)
            s.put(not length)
            s.put(honour_points(ranks) * 0.1)
            if slot != _PARTNER:
                if self.table.hand[seat][TRUMPS]:
                    before_a_ruff = min(before_a_ruff, length)
                for _ in range(min(count, length)):
                    ranks &= ranks - 1
                self.caught += honour_points(ranks)
        winners: cython.int = masters(own, theirs)
        self.sure += honour_points(own >> highest(theirs) << highest(theirs) if theirs else own)
        self.losers += count - winners
        s.put(winners * 0.4)
        s.put(max(count - before_a_ruff, 0) * 0.3)
        self._owners(s, suit, 2)

    def _score(self, s: Sheet) -> cython.void:
        seat: cython.int
        suit: cython.int
        attack: cython.int = self.table.banked[0]
        defence: cython.int = 0
        oudlers: cython.int = 0
        aside: cython.p_uint = self.table.hand[self.table.seats]
        if self.table.attacks[self.table.seats]:
            oudlers = (aside[TRUMPS] & 1) + (aside[TRUMPS] >> _TOP) + (aside[EXCUSE_SUIT] != 0)
        else:
            defence = self.table.chien_size
            for suit in range(TRUMPS):
                defence += honour_points(aside[suit])
        for seat in range(self.table.seats):
            if self.table.attacks[seat]:
                attack += self.memory.points[seat]
                oudlers += self.memory.oudlers(seat)
            else:
                defence += self.memory.points[seat]
        s.put(attack * 0.02)
        s.put(defence * 0.02)
        s.put((attack - defence) * 0.03)
        s.one_of(oudlers, 4)
        oudlers += (self._held(TRUMPS, True) >> _TOP) + (self._held(EXCUSE_SUIT, True) != 0)
        if self.table.best[self.table.ply] == TWENTY_ONE:
            oudlers += self.table.attacks[self.memory.holder()]
        s.one_of(oudlers, 4)
        taken_by: cython.int = self.memory.petit_taker
        s.one_of(NONE if taken_by == NONE else self.table.attacks[taken_by], 2)

    def _trick(self, s: Sheet) -> cython.void:
        """Which side can win the trick on the table, and what is in it."""
        i: cython.int
        led: cython.int = self.table.led[self.table.ply]
        if led == NONE:
            return
        lead: cython.int = self.table.ply - self.table.on_table
        best: cython.int = self.table.best[self.table.ply]
        pot: cython.int = self.table.pot[self.table.ply]
        attack_wins: cython.bint = self.table.attacks[self.memory.holder()]
        s.one_of(attack_wins, 2)
        s.put(led == TRUMPS)
        for i in range(self.table.seats - self.table.on_table):
            seat: cython.int = (self.table.mover + i) % self.table.seats
            suit: cython.int = led if self.table.hand[seat][led] else TRUMPS
            ranks: cython.uint = self.table.hand[seat][suit]
            if ranks and suit * RANKS + highest(ranks) > best:
                best, attack_wins = suit * RANKS + highest(ranks), self.table.attacks[seat]
        if self.table.ply_of[EXCUSE] >= lead:
            pot -= self.table.worth[EXCUSE] - 1
        s.skip(3 * attack_wins)
        s.put(1)
        s.put(pot * 0.1)
        s.put(self.table.ply_of[PETIT] >= lead)


class Story:
    """A hand's positions in turn, as the choices of its first `length` sheets.

    Each is written as its change from the one before, which is a sixth of the work.
    """

    def __init__(self, memory: Memory) -> None:
        self.reader, self.latest = OpenReader(memory), Sheet()
        self.sheets = [Sheet() for _ in range(_MOST_SHEETS)]
        self.length = 0
        self.before = [0.0 for _ in range(MOST_INPUTS)]
        self.now = [0.0 for _ in range(MOST_INPUTS)]

    def add_the_position(self) -> cython.void:
        i: cython.Py_ssize_t
        s: Sheet = self.sheets[max(self.length - 1, 0)]
        if not self.length or s.choices == MOST_CHOICES or s.entries + MOST_INPUTS >= MOST_ENTRIES:
            s = self.sheets[self.length]
            s.clear()
            self.length += 1
            for i in range(MOST_INPUTS):
                self.before[i] = 0
        self.reader.describe(self.latest)
        for i in range(self.latest.entries):
            self.now[self.latest.row[i] // WIDE] = self.latest.value[i]
        s.open(s.blocks - 1, 0)
        s.offer(0)
        for i in range(MOST_INPUTS):
            if self.now[i] != self.before[i]:
                s.cursor = i
                s.put(self.now[i] - self.before[i])
            self.before[i], self.now[i] = self.now[i], 0
