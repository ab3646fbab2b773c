"""Habits for bidding, calling and discarding, from medium up."""

from emptyseat.builtin.tarot.bots.picks import (
    bottom,
    highest_bid,
    jump_bids,
    richest,
    shortest,
    suits,
    top,
)
from emptyseat.builtin.tarot.bots.position import THE_PETIT, Position
from emptyseat.builtin.tarot.bots.tuning import TUNING, HandValues
from emptyseat.builtin.tarot.cards import (
    EXCUSE,
    HONOURS,
    KINGS,
    KNIGHTS,
    OUDLERS,
    PACK,
    PLAIN,
    QUEENS,
    RANKING,
    TRUMPS,
    TWENTY_ONE,
    half_points,
)
from emptyseat.builtin.tarot.view import CHIEN_SIZE
from emptyseat.games.cards.pack import each

_HIGH_TRUMPS = RANKING.above[PACK.index["15T"]]
_ORDINARY_LENGTH = 4


def expected_margin(hand: int, values: HandValues) -> float:
    """The points by which this hand should make a garde."""
    lengths = [(hand & suit).bit_count() for suit in PACK.suits]
    return (
        values.base
        + values.trump * (hand & TRUMPS).bit_count()
        + values.high_trump * (hand & _HIGH_TRUMPS).bit_count()
        + values.twenty_one * (hand >> TWENTY_ONE & 1)
        + values.petit * bool(hand & THE_PETIT)
        + values.excuse * (hand >> EXCUSE)
        + values.king * (hand & KINGS).bit_count()
        + values.queen * (hand & QUEENS).bit_count()
        + values.long_card * sum(max(0, length - _ORDINARY_LENGTH) for length in lengths)
        + values.void * lengths.count(0)
        + values.knight * (hand & KNIGHTS).bit_count()
        + values.two_oudlers * ((hand & OUDLERS).bit_count() >= 2)
    )


def bid_on_the_whole_hand(p: Position) -> str:
    tuning = TUNING.at(p.view.seats)
    margin = expected_margin(p.hand, tuning.hand_values)
    needed = dict(tuning.margin_to_bid)
    for bid in jump_bids(p.view.legal):
        needed[bid] += tuning.margin_to_jump
    return highest_bid(p.view.legal, needed, margin)


def call_the_best_suit(p: Position) -> int | None:
    """Honours in the called suit will fall under a friendly king."""
    missing = each(p.offered & ~p.hand)
    suit_with = RANKING.suit_with
    return max(missing, key=lambda card: half_points(p.hand & suit_with[card]), default=None)


def make_a_void(p: Position) -> int | None:
    room = CHIEN_SIZE[p.view.seats] - len(p.view.discards)
    suit = shortest(suit for suit in _unguarded_suits(p) if not suit & ~p.offered)
    return top(suit) if suit.bit_count() <= room else None


def bank_points(p: Position) -> int | None:
    """An honour with no king over it is safest in the discard."""
    return richest(sum(_unguarded_suits(p)) & HONOURS & p.offered)


def shorten_a_suit(p: Position) -> int | None:
    return top(shortest(suits(p.offered))) if p.offered & PLAIN else bottom(p.offered)


def _unguarded_suits(p: Position) -> list[int]:
    """The suits whose king is neither in this hand nor called."""
    guards = p.hand & KINGS | p.called
    return [p.hand & suit for suit in PACK.suits if p.hand & suit and not suit & guards]
