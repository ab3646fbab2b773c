"""Thulla's rules again, on bitmasks, for playouts. A test holds them to the referee."""

from __future__ import annotations

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng, popcount

from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.knowledge import SUITS_BY_LETTERS
from emptyseat.builtin.thulla.view import MOVE_LIMIT, ThullaView

MOVES = (*PACK.names, "call")
"""A kernel's move is an index into this."""
SUIT = list(PACK.suits)
if not cython.compiled:  # Compiled, these are constants of the .pxd, which C can fold.
    RANKS, CARDS, CALL, NOBODY = 13, 52, 52, -1

_MOVE_LIMIT = cython.declare(cython.int, MOVE_LIMIT)
_INDEX = cython.declare(dict, PACK.index)
_SUITS_BY_LETTERS = cython.declare(dict, SUITS_BY_LETTERS)


class ThullaTable:
    """A position. From a view, the other seats' `hand`s hold only their known cards."""

    def __init__(self, view: ThullaView) -> None:
        seat: cython.int
        self.seats = len(view.counts)
        self.hand = [0, 0, 0, 0, 0, 0]
        self.known = [0, 0, 0, 0, 0, 0]
        self.count = [0, 0, 0, 0, 0, 0]
        self.lacks = [0, 0, 0, 0, 0, 0]
        self.away = [0, 0, 0, 0, 0, 0]
        for seat in range(self.seats):
            self.hand[seat] = self.known[seat] = _mask(view.known[seat])
            self.count[seat] = view.counts[seat]
            self.lacks[seat] = _SUITS_BY_LETTERS[view.lacks[seat]]
            self.away[seat] = view.away[seat]
        self.seats_in = view.away.count(False)
        self.to_move = view.seat
        self.hand[self.to_move] = _mask(view.hand)
        self.waste = _mask(view.waste)
        self.pile = 0
        self.leader = self.winner = self.loser = NOBODY
        self.best = 0
        for seat, name in view.trick:
            self._lay(seat, _INDEX[name])
        self.pickups, self.moves = view.pickups, view.moves
        self.first_trick = view.first_trick
        self.drawn = view.drawer is not None
        self.draws = view.options.empty_lead == "draw"
        self.hand_call = view.options.hand_call
        self.refused = "call" not in view.legal

    def copy(self, other: ThullaTable) -> cython.void:
        """Go back to another position of the same round."""
        seat: cython.int
        for seat in range(self.seats):
            self.hand[seat], self.known[seat] = other.hand[seat], other.known[seat]
            self.count[seat], self.lacks[seat] = other.count[seat], other.lacks[seat]
            self.away[seat] = other.away[seat]
        self.waste, self.pile, self.best = other.waste, other.pile, other.best
        self.to_move, self.leader, self.winner = other.to_move, other.leader, other.winner
        self.seats_in, self.loser = other.seats_in, other.loser
        self.pickups, self.moves = other.pickups, other.moves
        self.first_trick, self.drawn, self.refused = other.first_trick, other.drawn, other.refused

    def playable(self) -> cython.ulonglong:
        hand: cython.ulonglong = self.hand[self.to_move]
        if self.pile:
            return hand & SUIT[self.best // RANKS] or hand
        # The ace of spades is the last card of the deck.
        return hand >> (CARDS - 1) << (CARDS - 1) if self.first_trick else hand

    def may_call(self) -> cython.bint:
        barred: cython.bint = self.pile != 0 or self.first_trick or self.refused or self.drawn
        return self.hand_call and self.seats_in > 2 and not barred

    def anyone_void(self, suit: cython.int) -> cython.bint:
        """Whether an opponent still in is known to hold no card of a suit."""
        seat: cython.int = self.next_in(self.to_move)
        while seat != self.to_move:
            if self.lacks[seat] >> suit & 1 and not self.known[seat] & SUIT[suit]:
                return True
            seat = self.next_in(seat)
        return False

    def next_in(self, seat: cython.int) -> cython.int:
        while True:
            seat = seat + 1 if seat + 1 < self.seats else 0
            if not self.away[seat]:
                return seat

    def play(self, move: cython.int, rng: Rng) -> cython.void:
        """Make a legal move. A call is accepted at once, as every bot would."""
        if move == CALL:
            self._count_move()
            if self.loser != NOBODY:
                return
            self._take_the_next_hand()
        else:
            self._play_card(move, rng)
        self._count_move()

    def _count_move(self) -> cython.void:
        seat: cython.int
        self.moves += 1
        if self.moves >= _MOVE_LIMIT and self.loser == NOBODY:
            self.loser = 0
            for seat in range(self.seats):
                # The referee stops before a draw, so a card just drawn doesn't count.
                if self.drawn and not self.pile and seat == self.to_move:
                    self.count[seat] = 0
                if self.count[seat] > self.count[self.loser]:
                    self.loser = seat

    def _take_the_next_hand(self) -> cython.void:
        caller: cython.int = self.to_move
        seat: cython.int = self.next_in(caller)
        if self.hand[seat] != self.known[seat]:
            self.lacks[caller] &= self.lacks[seat]
        self.hand[caller] |= self.hand[seat]
        self.known[caller] |= self.known[seat]
        self.count[caller] += self.count[seat]
        self.hand[seat] = self.known[seat] = self.count[seat] = 0
        self.away[seat] = True
        self.seats_in -= 1

    def _lay(self, seat: cython.int, card: cython.int) -> cython.void:
        if not self.pile:
            self.leader = seat
        if not self.pile or (card > self.best and card // RANKS == self.best // RANKS):
            self.winner, self.best = seat, card
        self.pile |= cython.cast(cython.ulonglong, 1) << card

    def _play_card(self, card: cython.int, rng: Rng) -> cython.void:
        seat: cython.int = self.to_move
        self._lay(seat, card)
        self.hand[seat] &= ~self.pile
        self.known[seat] &= ~self.pile
        self.count[seat] -= 1
        self.refused = False
        self.to_move = self.next_in(seat)
        led: cython.int = self.best // RANKS
        followed: cython.bint = card // RANKS == led
        if not followed:
            self.lacks[seat] |= 1 << led
        if not followed and not self.first_trick:
            self._end_trick(True, rng)
        elif self.to_move == self.leader:
            self._end_trick(False, rng)

    def _give(self, seat: cython.int, cards: cython.ulonglong) -> cython.void:
        self.hand[seat] |= cards
        self.known[seat] |= cards
        self.count[seat] += popcount(cards)

    def _end_trick(self, thulla: cython.bint, rng: Rng) -> cython.void:
        drawable: cython.ulonglong = self.waste
        if thulla:
            self._give(self.winner, self.pile)
            self.pickups += 1
        else:
            self.waste |= self.pile
            self.pickups = 0
        if popcount(self.waste) == CARDS or (thulla and self.drawn and self.seats_in == 2):
            self.loser = self.winner
            return
        self.pile = 0
        self.first_trick = False
        self.drawn = self.draws and not self.count[self.winner] and drawable != 0
        if self.drawn:
            card: cython.ulonglong = cython.cast(cython.ulonglong, 1) << rng.one_of(drawable)
            self.waste &= ~card
            self._give(self.winner, card)
        self._pass_the_lead()

    def _pass_the_lead(self) -> cython.void:
        seat: cython.int
        for seat in range(self.seats):
            if not self.count[seat] and not self.away[seat]:
                self.away[seat] = True
                self.seats_in -= 1
        self.to_move = self.next_in(self.winner) if self.away[self.winner] else self.winner
        if self.seats_in == 1:
            self.loser = self.to_move


@cython.cfunc
def _mask(names: tuple[str, ...]) -> cython.ulonglong:
    card: cython.int
    mask: cython.ulonglong = 0
    for name in names:
        card = _INDEX[name]
        mask |= cython.cast(cython.ulonglong, 1) << card
    return mask
