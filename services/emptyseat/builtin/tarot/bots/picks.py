"""Picking one card, suit or bid out of several. Offered no card, a pick gives None."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from emptyseat.builtin.tarot.cards import HALF_POINTS, PACK, PETIT, rank
from emptyseat.builtin.tarot.notation import BIDS
from emptyseat.builtin.tarot.view import CONTRACTS
from emptyseat.games.cards.pack import each


def top(cards: int) -> int | None:
    """The highest, trumps first."""
    return min(each(cards), key=lambda card: (card < PETIT, -rank(card)), default=None)


def bottom(cards: int) -> int | None:
    """The lowest, trumps last."""
    return min(each(cards), key=lambda card: (card >= PETIT, rank(card)), default=None)


def richest(cards: int) -> int | None:
    """The one worth most, and the lowest of those."""
    return min(each(cards), key=lambda card: (-HALF_POINTS[card], rank(card)), default=None)


def suits(cards: int) -> list[int]:
    """These cards suit by suit, leaving out trumps and empty suits."""
    return [cards & suit for suit in PACK.suits if cards & suit]


def longest(holdings: Iterable[int]) -> int:
    return max(holdings, key=int.bit_count, default=0)


def shortest(holdings: Iterable[int]) -> int:
    return min(holdings, key=int.bit_count, default=0)


def highest_bid(legal: Sequence[str], needed: Mapping[str, float], worth: float) -> str:
    """The highest that a hand of this worth can afford, or else a pass or the lowest bid."""
    affordable = [bid for bid, least in needed.items() if worth >= least and bid in legal]
    return max(affordable, key=BIDS.index, default=min(legal, key=BIDS.index))


def jump_bids(legal: Sequence[str]) -> list[str]:
    """The bids that give up the chien, or more, when the bid below would do."""
    return [bid for below, bid in pairwise(CONTRACTS[1:]) if below in legal]
