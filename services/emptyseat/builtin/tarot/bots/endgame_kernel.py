"""Solves the last tricks of an open deal exactly, by alpha-beta."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import NONE, RANKS, SUITS, TarotTable

_BEYOND_ANY_UNIT = cython.declare(cython.int, 10_000)


def solve(t: TarotTable) -> cython.int:
    """The unit when both sides play their best. Leaves the table as it was."""
    return _search(t, -_BEYOND_ANY_UNIT, _BEYOND_ANY_UNIT)


def _search(t: TarotTable, alpha: cython.int, beta: cython.int) -> cython.int:
    suit: cython.int
    ranks: cython.uint
    unit: cython.int
    if t.trick == t.tricks:
        return t.unit()
    attacks: cython.bint = t.attacks[t.mover]
    for suit in range(SUITS):
        ranks = _distinct_options(t, suit) if t.hand[t.mover][suit] else 0
        while ranks and alpha < beta:
            t.play(suit * RANKS + lowest(ranks))
            unit = _search(t, alpha, beta)
            t.undo()
            ranks &= ranks - 1
            if attacks:
                alpha = max(alpha, unit)
            else:
                beta = min(beta, unit)
    return alpha if attacks else beta


def _distinct_options(t: TarotTable, suit: cython.int) -> cython.uint:
    """Of cards worth the same, with no live card between them, only the lowest."""
    seat: cython.int
    rank: cython.int
    below: cython.int
    options: cython.uint = t.options(suit)
    upper: cython.uint = options & (options - 1)
    if not upper:
        return options
    best: cython.int = t.best[t.ply]
    live: cython.uint = t.bit(best) if best != NONE and t.suit_of[best] == suit else 0
    for seat in range(t.seats):
        live |= t.hand[seat][suit]
    distinct: cython.uint = options
    while upper:
        rank = lowest(upper)
        upper &= upper - 1
        below = highest(live & (1 << rank) - 1)
        if options >> below & 1 and t.worth[suit * RANKS + below] == t.worth[suit * RANKS + rank]:
            distinct ^= 1 << rank
    return distinct
