"""The exact result of a hand that is played with all cards face up.

It is alpha-beta with a null window: each search asks only whether the makers can take so many
tricks. Cards are held `by_rank`, so that within a suit a higher bit is a higher card.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest, popcount

from emptyseat.bots.sampler_kernel import padded

_FIRST_TRUMP = cython.declare(cython.int, 24)
_TRUMPS = cython.declare(cython.uint, 0x7F000000)
_SUIT = cython.declare(cython.uint, 0b111111)
_JACK = cython.declare(cython.int, 2)
_TABLE_SIZE = cython.declare(cython.int, 509)
"""As in the .pxd. It is prime, so that a remainder spreads the keys."""


def by_rank(cards: cython.uint, trump: cython.int) -> cython.uint:
    """Side cards keep their bits. Trumps move to bits 24 to 30: 9, 10, Q, K, A, left, right."""
    suit: cython.uint = cards >> 6 * trump & _SUIT
    left: cython.int = 6 * (3 - trump) + _JACK
    trumps: cython.uint = suit & 0b11 | suit >> 3 << 2
    trumps |= (cards >> left & 1) << 5 | (suit >> _JACK & 1) << 6
    return cards & ~(_SUIT << 6 * trump | 1 << left) | trumps << _FIRST_TRUMP


def _suit_with(card: cython.int) -> cython.uint:
    return _TRUMPS if card >= _FIRST_TRUMP else _SUIT << card // 6 * 6


def _above(card: cython.int) -> cython.uint:
    return _suit_with(card) >> card + 1 << card + 1


def _beaters(card: cython.int) -> cython.uint:
    return (_suit_with(card) | _TRUMPS) >> card + 1 << card + 1


def _distinct(cards: cython.uint, live: cython.uint) -> cython.uint:
    """One card from each run that no other live card splits, since the rest play alike."""
    rest: cython.uint = cards
    while rest:
        card: cython.int = lowest(rest)
        rest &= rest - 1
        higher: cython.uint = live & _above(card)
        if higher and cards >> lowest(higher) & 1:
            cards ^= 1 << card
    return cards


class Solver:
    """Use: `start`, `give` each seat its cards, `commit` any of this trick's, and then ask.

    The seats in the hand must be given equally many cards. It can't be shared between threads.
    """

    def __init__(self) -> None:
        self.hands = [0] * 4
        self.committed = [0] * 4
        self.after = [0] * 4
        self.deals = 0
        self.guessing = False
        self.keys = padded([], _TABLE_SIZE)
        self.at_least = padded([], _TABLE_SIZE)
        self.at_most = padded([], _TABLE_SIZE)

    def start(self, trump: cython.int, maker: cython.int, alone: cython.bint) -> cython.void:
        seat: cython.int
        self.trump, self.makers = trump, maker % 2
        self.sitting_out = 0
        self.deals += 1  # Part of every key, which saves clearing the table.
        for seat in range(4):
            self.hands[seat] = self.committed[seat] = 0
            self.after[seat] = (seat + 1) % 4
        if alone:
            self.go_alone(maker)

    def go_alone(self, loner: cython.int) -> cython.void:
        """Put a seat's partner out of the hand, before any cards are given."""
        seat: cython.int
        partner: cython.int = (loner + 2) % 4
        self.sitting_out |= 1 << partner
        for seat in range(4):
            if self.after[seat] == partner:
                self.after[seat] = self.after[partner]

    def give(self, seat: cython.int, cards: cython.uint) -> cython.void:
        """A seat's cards as they were when this trick began."""
        if not self.sitting_out >> seat & 1:
            self.hands[seat] = by_rank(cards, self.trump)

    def commit(self, seat: cython.int, card: cython.int) -> cython.void:
        """Bind a seat to one of its cards for this trick. What was learnt of later ones stays."""
        self.committed[seat] = by_rank(1 << card, self.trump)

    def can_take(self, leader: cython.int, tricks: cython.int) -> cython.bint:
        """Whether the makers can take that many more tricks, this one included."""
        if tricks <= 0 or tricks > popcount(self.hands[leader]):
            return tricks <= 0
        return self._lead(leader, tricks, self._live())

    def could_take(self, leader: cython.int, tricks: cython.int) -> cython.bint:
        """Whether they could if the defenders guessed wrong in every lead, ruff and discard.

        A defender who can follow suit still plays its best card.
        """
        self.deals += 1  # What was learnt of one kind of defence is untrue of the other.
        self.guessing = True
        could: cython.bint = self.can_take(leader, tricks)
        self.deals += 1
        self.guessing = False
        return could

    def tricks(self, leader: cython.int) -> cython.int:
        """How many more tricks the makers take."""
        tricks: cython.int = 0
        while self.can_take(leader, tricks + 1):
            tricks += 1
        return tricks

    def _live(self) -> cython.uint:
        return self.hands[0] | self.hands[1] | self.hands[2] | self.hands[3]

    def _between_tricks(self, leader: cython.int, need: cython.int) -> cython.bint:
        left: cython.int = popcount(self.hands[leader])
        if need <= 0 or need > left:
            return need <= 0
        live: cython.uint = self._live()
        key: cython.ulonglong = (self.deals * 4 + leader) << 32 | live
        slot: cython.int = key % _TABLE_SIZE
        at_least: cython.int
        at_most: cython.int
        if self.keys[slot] == key:
            at_least, at_most = self.at_least[slot], self.at_most[slot]
        else:
            at_least = self._top_trumps(self.makers)
            at_most = left - self._top_trumps(1 - self.makers)
        if need <= at_least or need > at_most:
            return need <= at_least
        made: cython.bint = self._lead(leader, need, live)
        self.keys[slot] = key
        self.at_least[slot] = need if made else at_least
        self.at_most[slot] = at_most if made else need - 1
        return made

    def _top_trumps(self, side: cython.int) -> cython.int:
        """A side's sure tricks: one hand's trumps that are above all of the other side's."""
        theirs: cython.uint = (self.hands[1 - side] | self.hands[3 - side]) & _TRUMPS
        sure: cython.uint = _above(highest(theirs)) if theirs else _TRUMPS
        return max(popcount(self.hands[side] & sure), popcount(self.hands[side + 2] & sure))

    def _lead(self, seat: cython.int, need: cython.int, live: cython.uint) -> cython.bint:
        wanted: cython.bint = seat % 2 == self.makers or self.guessing
        hand: cython.uint = self.hands[seat]
        cards: cython.uint = hand & self.committed[seat] or _distinct(hand, live)
        while cards:
            card: cython.int = highest(cards)
            cards ^= 1 << card
            self.hands[seat] = hand ^ 1 << card
            made: cython.bint = self._follow(
                self.after[seat], seat, _suit_with(card), card, seat, need, live
            )
            self.hands[seat] = hand
            if made == wanted:
                return wanted
        return not wanted

    def _follow(
        self,
        seat: cython.int,
        leader: cython.int,
        led: cython.uint,
        best: cython.int,
        winner: cython.int,
        need: cython.int,
        live: cython.uint,
    ) -> cython.bint:
        if seat == leader:
            return self._between_tricks(winner, need - (winner % 2 == self.makers))
        hand: cython.uint = self.hands[seat]
        wanted: cython.bint = seat % 2 == self.makers or (self.guessing and not hand & led)
        cards: cython.uint = hand & self.committed[seat] or _distinct(hand & led or hand, live)
        beaters: cython.uint = _beaters(best)
        # Cheap cards first, and against an opponent those that win before those that don't.
        promising: cython.uint = ~beaters if winner % 2 == seat % 2 else beaters
        while cards:
            card: cython.int = lowest(cards & promising or cards)
            cards ^= 1 << card
            wins: cython.bint = beaters >> card & 1 != 0
            self.hands[seat] = hand ^ 1 << card
            made: cython.bint = self._follow(
                self.after[seat],
                leader,
                led,
                card if wins else best,
                seat if wins else winner,
                need,
                live,
            )
            self.hands[seat] = hand
            if made == wanted:
                return wanted
        return not wanted
