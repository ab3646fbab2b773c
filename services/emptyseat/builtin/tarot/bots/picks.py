"""Picking one card out of several. Each gives a one-card mask, or 0 when offered none."""

from collections.abc import Callable, Iterable

from emptyseat.builtin.tarot.cards import HALF_POINTS, PETIT, SUIT_MASKS, rank
from emptyseat.games.cards import each


def top(cards: int) -> int:
    """The highest, trumps first."""
    return _least(cards, lambda card: (card < PETIT, -rank(card)))


def bottom(cards: int) -> int:
    """The lowest, trumps last."""
    return _least(cards, lambda card: (card >= PETIT, rank(card)))


def richest(cards: int) -> int:
    """The one worth most, and the lowest of those."""
    return _least(cards, lambda card: (-HALF_POINTS[card], rank(card)))


def suits(cards: int) -> list[int]:
    """These cards suit by suit, leaving out trumps and empty suits."""
    return [cards & suit for suit in SUIT_MASKS if cards & suit]


def longest(holdings: Iterable[int]) -> int:
    return max(holdings, key=int.bit_count, default=0)


def shortest(holdings: Iterable[int]) -> int:
    return min(holdings, key=int.bit_count, default=0)


def _least(cards: int, key: Callable[[int], tuple[int, int]]) -> int:
    return 1 << min(each(cards), key=key) if cards else 0
