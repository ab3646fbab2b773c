"""The network's inputs for a bid, from the seat's own hand and the bidding so far.

A bid is a contract's place in `CONTRACTS`, or NONE for a pass. Its score times `bid_scale` is the
points that the seat can expect from the hand. Any change to an input needs new weights.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import popcount
from cython.cimports.emptyseat.builtin.tarot.bots.master.memory_kernel import (
    GARDE,
    GARDE_CONTRE,
    JACK,
    KING,
    honour_points,
)
from cython.cimports.emptyseat.builtin.tarot.bots.master.network_kernel import NO_PARENT, Sheet
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE_SUIT,
    NONE,
    PETIT,
    TRUMPS,
    TWENTY_ONE,
    TarotTable,
)

_A_TABLE = cython.declare(cython.int, 87)
"""Each number of seats has its own inputs, as the same cards are worth more at a larger table."""
_BID_BLOCK = cython.declare(cython.int, 80)
BID_INPUTS = 3 * _A_TABLE


def describe_bids(
    s: Sheet, t: TarotTable, seat: cython.int, taker: cython.int, contract: cython.int
) -> cython.void:
    """`taker` and `contract` are the best bid so far, or NONE."""
    bid: cython.int
    first_input: cython.int = (t.seats - 3) * _A_TABLE
    s.clear()
    position: cython.int = s.open(NO_PARENT, first_input)
    s.one_of((seat + t.seats - t.first_leader) % t.seats, 5)
    s.one_of(contract + 1, 4)
    s.one_of(NONE if taker == NONE else (seat + t.seats - taker) % t.seats - 1, 4)
    _hand(s, t.hand[seat])
    for bid in range(NONE, GARDE_CONTRE + 1):
        if bid == NONE or bid > contract:
            s.open(position, first_input + _BID_BLOCK)
            s.offer(bid)
            s.one_of(bid + 1, 5)
            s.put(2 * (bid == NONE))
            s.put(bid > GARDE)


def bid_scale(bid: cython.int, contract: cython.int) -> cython.double:
    """In proportion to the likely multiplier, so that every bid's scores are of one size."""
    likely: cython.int = max(contract, GARDE) if bid == NONE else bid
    return 100.0 * max(2 * likely, 1)


def _hand(s: Sheet, hand: cython.p_uint) -> cython.void:
    suit: cython.int
    trumps: cython.uint = hand[TRUMPS]
    count: cython.int = popcount(trumps)
    excuse: cython.int = hand[EXCUSE_SUIT] != 0
    oudlers: cython.int = (trumps & 1) + (trumps >> TWENTY_ONE - PETIT) + excuse
    points: cython.int = 0
    s.put((count - 6) * 0.4)
    s.one_of(count + excuse - 3, 13)
    s.put(popcount(trumps >> 7) * 0.25)
    s.put(popcount(trumps >> 14) * 0.4)
    s.bits(trumps >> 17, 4)
    s.put(trumps & 1)
    s.one_of(count - 2 if trumps & 1 else NONE, 6)
    s.put(excuse)
    s.put(oudlers)
    s.one_of(oudlers, 4)
    for suit in range(TRUMPS):
        points += honour_points(hand[suit])
    s.put((points - 20) * 0.08)
    for suit in range(TRUMPS):  # The suits are alike, so they share their inputs.
        s.one_of(min(popcount(hand[suit]), 8) + 9 * (hand[suit] >> KING), 18)
        s.one_of((hand[suit] >> JACK) - 1 if hand[suit] >> JACK else NONE, 15)
        s.skip(-33)
