# cython: initializedcheck=False
"""What every card game's kernel shares: seeded chance, bit tricks, and dealing hidden cards.

    from cython.cimports.emptyseat.bots.sampler_kernel import Rng, Sampler, popcount

    sampler = Sampler(unseen, counts=[5, 5, 3], allowed=[unseen, unseen & ~HEARTS, unseen])
    rng = Rng()
    with cython.nogil:
        rng.restart(entropy, sample)
        sampler.deal(rng)
        hearts = popcount(sampler.low[0] & HEARTS)

Both classes can be used from ordinary Python too. Neither may be shared between threads.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import prod

import cython

MAX_CARDS = 128
MAX_HOLDERS = 8
MAX_STATES = 1 << 21
"""Bounds a sampler's table. The largest real one, at five-seat tarot, is an eighth of this."""

# Uncompiled, integers don't wrap by themselves.
_WORD = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
_STEP = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_STIR_1 = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
_STIR_2 = cython.declare(cython.ulonglong, 0x94D049BB133111EB)

if not cython.compiled:  # Compiled, the .pxd makes each of these one instruction.

    def popcount(cards: int) -> int:
        return cards.bit_count()

    def lowest(cards: int) -> int:
        """The lowest card of a 64-bit mask, which must not be empty."""
        return (cards & -cards).bit_length() - 1

    def highest(cards: int) -> int:
        """The highest card of a 64-bit mask, which must not be empty."""
        return cards.bit_length() - 1


class NoDealFits(ValueError):
    """The constraints contradict each other."""


class Rng:
    """A small, fast, seeded generator. It is for bots, and never for a real deal."""

    def __init__(self, seed: cython.ulonglong = 0) -> None:
        self.state = seed

    def restart(self, seed: cython.ulonglong, stream: cython.ulonglong) -> cython.void:
        """Begin one of a seed's unrelated streams, such as that of the 17th sample."""
        self.state = stream
        self.state = seed ^ self.bits()

    def bits(self) -> cython.ulonglong:
        self.state = (self.state + _STEP) & _WORD
        word: cython.ulonglong = self.state
        word = ((word ^ (word >> 30)) * _STIR_1) & _WORD
        word = ((word ^ (word >> 27)) * _STIR_2) & _WORD
        return word ^ (word >> 31)

    def below(self, n: cython.int) -> cython.int:
        return cython.cast(cython.int, ((self.bits() >> 32) * n) >> 32)

    def unit(self) -> cython.double:
        """At least 0 and below 1."""
        return cython.cast(cython.double, self.bits() >> 11) / 2.0**53

    def one_of(self, cards: cython.ulonglong) -> cython.int:
        """A card of a 64-bit mask, which must not be empty."""
        _: cython.int
        for _ in range(self.below(popcount(cards))):
            cards &= cards - 1
        return lowest(cards)


class Sampler:
    """Deals `cards` so that holder `h` gets `counts[h]` of them, all from `allowed[h]`.

    A holder is a seat, a kitty or a discard; a set of cards is a mask of up to 128 bits. Every
    deal that fits is equally likely, and there are no retries: the ways to finish a deal are
    counted once, for each amount of room that the holders may have left, and each card then
    goes to a holder in proportion to the ways that this leaves. Holders that may take the same
    cards are counted as one group, which keeps the table small. Raises NoDealFits.
    """

    def __init__(self, cards: int, counts: Sequence[int], allowed: Sequence[int]) -> None:
        if len(counts) > MAX_HOLDERS or cards >> MAX_CARDS:
            raise ValueError(f"the limits are {MAX_HOLDERS} holders and {MAX_CARDS} cards")
        if min(counts, default=0) < 0 or sum(counts) != cards.bit_count():
            raise NoDealFits("the counts don't add up to the cards")
        masks = [mask & cards for mask in allowed]
        groups: Counter[int] = Counter()
        for mask, count in zip(masks, counts, strict=True):
            groups[mask] += count
        sizes = [count + 1 for count in groups.values()]
        if prod(sizes) > MAX_STATES:
            raise ValueError("too many holders with many cards have constraints of their own")
        deck = [card for card in range(cards.bit_length()) if cards >> card & 1]

        self.holders, self.groups, self.size = len(counts), len(groups), len(deck)
        self.count = padded(counts, MAX_HOLDERS)
        self.group_of = padded([list(groups).index(mask) for mask in masks], MAX_HOLDERS)
        self.group_count = padded(list(groups.values()), MAX_HOLDERS)
        # A state is the room left in each group, as the digits of one number.
        self.stride = [prod(sizes[:group]) for group in range(MAX_HOLDERS)]
        self.card = padded(deck, MAX_CARDS)
        self.takers = padded([_takers(card, list(groups)) for card in deck], MAX_CARDS)
        self.room = padded([], MAX_HOLDERS)
        self.group_room = padded([], MAX_HOLDERS)
        self.low = padded([], MAX_HOLDERS)
        self.high = padded([], MAX_HOLDERS)
        states: cython.int = prod(sizes)
        self.ways = array("d", [1.0]) * states
        with cython.nogil:
            self._count_ways(states)
        if not self.ways[states - 1]:
            raise NoDealFits("no deal gives every holder cards that it may hold")

    def deal(self, rng: Rng) -> cython.void:
        """Leave a new deal in `low[holder]` (cards 0 to 63) and `high[holder]` (64 and up)."""
        holder: cython.int
        group: cython.int
        i: cython.int
        one: cython.ulonglong = 1
        state: cython.int = 0
        for holder in range(self.holders):
            self.low[holder] = self.high[holder] = 0
            self.room[holder] = self.count[holder]
        for group in range(self.groups):
            self.group_room[group] = self.group_count[group]
            state += self.group_count[group] * self.stride[group]
        for i in range(self.size - 1, -1, -1):
            group = self._pick_group(rng, state, self.takers[i])
            holder = self._pick_holder(rng, group)
            state -= self.stride[group]
            self.group_room[group] -= 1
            self.room[holder] -= 1
            if self.card[i] < 64:
                self.low[holder] |= one << self.card[i]
            else:
                self.high[holder] |= one << (self.card[i] - 64)

    def hands(self) -> list[int]:
        """The latest deal, as one mask a holder."""
        return [self.low[h] + self.high[h] * 2**64 for h in range(self.holders)]

    def _count_ways(self, states: cython.int) -> cython.void:
        """For each state with room for n cards, the ways to place the first n."""
        state: cython.int
        group: cython.int
        ways: cython.double
        cards: cython.int = 0
        for state in range(1, states):
            group = 0
            while self.group_room[group] == self.group_count[group]:
                cards -= self.group_room[group]
                self.group_room[group] = 0
                group += 1
            self.group_room[group] += 1
            cards += 1
            ways = 0.0
            for group in range(self.groups):
                if self.group_room[group] and self.takers[cards - 1] >> group & 1:
                    ways += self.ways[state - self.stride[group]]
            self.ways[state] = ways

    def _pick_group(self, rng: Rng, state: cython.int, takers: cython.int) -> cython.int:
        group: cython.int
        ways: cython.double
        picked: cython.int = 0
        ticket: cython.double = rng.unit() * self.ways[state]
        for group in range(self.groups):
            if self.group_room[group] and takers >> group & 1:
                ways = self.ways[state - self.stride[group]]
                # If rounding leaves some ticket over, the last group that can be picked stands.
                if ways > 0 and ticket >= 0:
                    picked = group
                    ticket -= ways
        return picked

    def _pick_holder(self, rng: Rng, group: cython.int) -> cython.int:
        holder: cython.int = -1
        ticket: cython.int = rng.below(self.group_room[group])
        while ticket >= 0:
            holder += 1
            if self.group_of[holder] == group:
                ticket -= self.room[holder]
        return holder


def _takers(card: int, masks: Sequence[int]) -> int:
    return sum([1 << group for group, mask in enumerate(masks) if mask >> card & 1])


def padded(numbers: Sequence[int], length: int) -> list[int]:
    """A list that can be assigned to a C array of this length."""
    return [*numbers, *[0] * (length - len(numbers))]
