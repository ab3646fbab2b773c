# cython: auto_pickle=False
"""What every seat at a table has seen of a hand: the public half of what the network reads."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE,
    NONE,
    PETIT,
    PLACES,
    SUITS,
    TRUMPS,
    TWENTY_ONE,
    TarotTable,
)

if not cython.compiled:  # Compiled, these are the .pxd's constants.
    KING, JACK, EVERY_RANK = 13, 10, 0x1FFFFF
    PETITE, GARDE, GARDE_SANS, GARDE_CONTRE = range(4)

# How much likelier the hidden partner is than a defender to do each. The network learned with
# these, so they are not among the numbers that may be tuned.
_TRUMP_LEAD_ODDS = cython.declare(cython.double, 2.5)
_GIFT_ODDS = cython.declare(cython.double, 4)
_OWN_CALL_ODDS = cython.declare(cython.double, 0.02)


class Memory:
    """Makes moves on a table whose cards are dealt and whose sides are settled, and notes them.

    `barred` is the ranks that a seat can't hold, `shown` its handful's trumps, `thrown` how often
    it has thrown a suit on another, and `points` the half points that it has won.
    """

    def __init__(self, table: TarotTable) -> None:
        self.table = table
        if not cython.compiled:  # Compiled, the arrays are there already.
            self.chien, self.gone, self.rounds, self.opener = [[0] * SUITS for _ in range(4)]
            self.shown, self.points, self.last_lead = [[0] * PLACES for _ in range(3)]
            self.partner_signs = [0.0] * PLACES
            self.played = [[0] * SUITS for _ in range(PLACES)]
            self.barred = [[0] * SUITS for _ in range(PLACES)]
            self.thrown = [[0] * SUITS for _ in range(PLACES)]

    def begin(self, contract: cython.int) -> cython.void:
        """Forget the last hand. In a petite or a garde, the discards come next."""
        place: cython.int
        suit: cython.int
        self.contract = contract
        self.to_discard = self.table.chien_size if contract <= GARDE else 0
        self.partner = self.table.taker if self.table.called == NONE else NONE
        self.petit_taker = self.twenty_one_taker = self.excuse_player = NONE
        for suit in range(SUITS):
            self.chien[suit] = self.gone[suit] = self.rounds[suit] = 0
            self.opener[suit] = NONE
        for place in range(PLACES):
            self.shown[place] = self.points[place] = 0
            self.last_lead[place] = NONE
            self.partner_signs[place] = _OWN_CALL_ODDS if place == self.table.taker else 1
            for suit in range(SUITS):
                self.played[place][suit] = self.barred[place][suit] = self.thrown[place][suit] = 0
        self._restart()

    def turn(self, card: cython.int) -> cython.void:
        """Note a card of the turned chien."""
        self.chien[self.table.suit_of[card]] |= self.table.bit(card)
        if card == self.table.called:
            self.partner = self.table.taker

    def show(self, seat: cython.int, trumps: cython.uint) -> cython.void:
        self.shown[seat] = trumps & EVERY_RANK

    def discard(self, card: cython.int) -> cython.void:
        suit: cython.int = self.table.suit_of[card]
        hand: cython.p_uint = self.table.hand[self.table.taker]
        aside: cython.p_uint = self.table.hand[self.table.seats]
        hand[suit] &= ~self.table.bit(card)
        aside[suit] |= self.table.bit(card)
        if suit == TRUMPS:
            self.gone[suit] |= self.table.bit(card)
        self.to_discard -= 1
        self._restart()

    def end_discards(self) -> cython.void:
        """Go on to the play, for a seat that didn't see the discards."""
        self.to_discard = 0
        self._restart()

    def play(self, card: cython.int) -> cython.void:
        seat: cython.int = self.table.mover
        suit: cython.int = self.table.suit_of[card]
        self.played[seat][suit] |= self.table.bit(card)
        self.gone[suit] |= self.table.bit(card)
        if card == self.table.called:
            self.partner = seat
        if card == EXCUSE:
            self.excuse_player = seat
            self.points[seat] += self.table.worth[EXCUSE] - 1
        elif self.table.led[self.table.ply] == NONE:
            if not self.rounds[suit]:
                self.opener[suit] = seat
            self.rounds[suit] += 1
            self.last_lead[seat] = suit
            if suit == TRUMPS and seat != self.table.taker:
                self.partner_signs[seat] *= _TRUMP_LEAD_ODDS
        else:
            self._note_what_is_lacking(card)
        self.table.play(card)
        if self.table.on_table == 0:
            self._note_the_trick()

    def options(self, suit: cython.int) -> cython.uint:
        """The ranks of one suit that the mover may discard or play."""
        plain: cython.int
        held: cython.uint = self.table.hand[self.table.mover][suit]
        if not self.to_discard:
            return self.table.options(suit)
        if suit != TRUMPS:
            return held & (1 << KING) - 1 if suit < TRUMPS else 0
        for plain in range(TRUMPS):
            if self.options(plain):
                return 0
        return held & ~(self.table.bit(PETIT) | self.table.bit(TWENTY_ONE))

    def holder(self) -> cython.int:
        """The seat that is winning the trick, or NONE."""
        best: cython.int = self.table.best[self.table.ply]
        return NONE if best == NONE else self.table.seat_at[self.table.ply_of[best]]

    def oudlers(self, seat: cython.int) -> cython.int:
        """How many a seat has brought home."""
        won: cython.int = (self.petit_taker == seat) + (self.twenty_one_taker == seat)
        return won + (self.excuse_player == seat)

    def _restart(self) -> cython.void:
        self.table.start(1, self.contract != GARDE_CONTRE, 0)
        if self.to_discard:
            self.table.mover = self.table.taker

    def _note_what_is_lacking(self, card: cython.int) -> cython.void:
        seat: cython.int = self.table.mover
        suit: cython.int = self.table.suit_of[card]
        led: cython.int = self.table.led[self.table.ply]
        best: cython.int = self.table.best[self.table.ply]
        if suit != led:
            self.barred[seat][led] = EVERY_RANK
        if suit != led and suit != TRUMPS:
            self.barred[seat][TRUMPS] = EVERY_RANK
            self.thrown[seat][suit] += 1
        if suit == TRUMPS and best > card:
            self.barred[seat][TRUMPS] |= EVERY_RANK & ~(self.table.bit(best) - 1)

    def _note_the_trick(self) -> cython.void:
        ply: cython.int
        winner: cython.int = self.table.mover
        taker: cython.int = self.table.taker
        winner_seen: cython.bint = False
        taker_seen: cython.bint = False
        for ply in range(self.table.ply - self.table.seats, self.table.ply):
            card: cython.int = self.table.card_at[ply]
            seat: cython.int = self.table.seat_at[ply]
            worth: cython.int = 1 if card == EXCUSE else self.table.worth[card]
            self.points[winner] += worth
            if card == PETIT:
                self.petit_taker = winner
            if card == TWENTY_ONE:
                self.twenty_one_taker = winner
            if worth > 1 and winner_seen and taker_seen:
                self.partner_signs[seat] *= _GIFT_ODDS if winner == taker else 1 / _GIFT_ODDS
            winner_seen |= seat == winner
            taker_seen |= seat == taker


def honour_points(ranks: cython.uint) -> cython.int:
    """The half points of a suit's cards, beyond the one that every card has."""
    honours: cython.uint = ranks >> JACK
    return 2 * (honours & 1) + 2 * (honours & 2) + 6 * (honours >> 2 & 1) + (honours & 8)


def masters(ranks: cython.uint, rivals: cython.uint) -> cython.int:
    """How many of these ranks are above all the rivals."""
    return popcount(ranks >> highest(rivals)) if rivals else popcount(ranks)
