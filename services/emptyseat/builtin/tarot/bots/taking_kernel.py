"""The quick habits by which a sampled taker calls and discards."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    NONE,
    PETIT,
    RANKS,
    SUITS,
    TRUMPS,
    TarotTable,
)

_KING = cython.declare(cython.int, RANKS - 1)


def usual_call(t: TarotTable, taker: cython.int) -> cython.int:
    """The highest honour that it lacks, in the suit where its own cards are best."""
    suit: cython.int
    rank: cython.int = _KING
    choice: cython.int = NONE
    while choice == NONE:
        for suit in range(TRUMPS):
            if t.hand[taker][suit] >> rank & 1:
                continue
            if choice == NONE or t.hand[taker][suit] > t.hand[taker][t.suit_of[choice]]:
                choice = suit * RANKS + rank
        rank -= 1
    return choice


def exchange(t: TarotTable, must_go: cython.ulonglong, must_stay: cython.ulonglong) -> cython.void:
    """The taker picks up all that lies aside, and discards. The masks are of suit cards."""
    suit: cython.int
    card: cython.int
    room: cython.int
    for suit in range(SUITS):
        t.hand[t.taker][suit] |= t.hand[t.seats][suit]
        t.hand[t.seats][suit] = 0
    room = t.chien_size
    for suit in range(TRUMPS):
        _set_aside(t, suit, t.hand[t.taker][suit] & must_go >> suit * RANKS)
        room -= popcount(t.hand[t.seats][suit])
    while room > 0:
        card = _next_discard(t, must_stay, room)
        _set_aside(t, t.suit_of[card], t.bit(card))
        room -= 1


def _next_discard(t: TarotTable, must_stay: cython.ulonglong, room: cython.int) -> cython.int:
    """Best is a void, then banking an honour, and last a suit with a friendly king."""
    suit: cython.int
    held: cython.uint
    free: cython.uint
    card: cython.int
    cost: cython.int
    least: cython.int = 0
    choice: cython.int = NONE
    for suit in range(TRUMPS):
        held = t.hand[t.taker][suit]
        free = held & ~(must_stay >> suit * RANKS) & (1 << _KING) - 1
        if not free:
            continue
        card = suit * RANKS + highest(free)
        cost = popcount(held)
        if held >> _KING or (t.called != NONE and t.suit_of[t.called] == suit):
            cost += 2 * RANKS
        elif free != held or cost > room:
            cost += RANKS - t.worth[card]
        if choice == NONE or cost < least:
            choice, least = card, cost
    return choice if choice != NONE else PETIT + 1 + lowest(t.hand[t.taker][TRUMPS] >> 1)


def _set_aside(t: TarotTable, suit: cython.int, ranks: cython.uint) -> cython.void:
    t.hand[t.taker][suit] ^= ranks
    t.hand[t.seats][suit] |= ranks
