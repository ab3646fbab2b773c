"""Sets, runs and deadwood. A set of cards is a bitmask, 13 bits to a suit."""

from functools import lru_cache

from emptyseat.games import Pack

PACK = Pack("A 2 3 4 5 6 7 8 9 10 J Q K")
SUIT, ACES = PACK.suits[0], PACK.mask(["AC", "AD", "AH", "AS"])
RUN_STARTS = ACES * (SUIT >> 2)  # From the aces to the jacks.
POINTS = [sum(min(n + 1, 10) for n in range(13) if cards >> n & 1) for cards in range(SUIT + 1)]
NEAR = [(ACES << n % 13 | 0b11111 << n >> 2 & PACK.suits[n // 13]) ^ 1 << n for n in range(52)]
"""The cards that could share a meld with each one: its rank, and its neighbours in its suit."""


def points(cards: int) -> int:
    black = POINTS[cards & SUIT] + POINTS[cards >> 39]
    return black + POINTS[cards >> 13 & SUIT] + POINTS[cards >> 26 & SUIT]


def in_runs(cards: int) -> int:
    starts = cards & cards >> 1 & cards >> 2 & RUN_STARTS
    return starts | starts << 1 | starts << 2


def ranks_of_sets(cards: int) -> int:
    """Every card of each rank of which there are three or four here."""
    c, d, h, s = cards & SUIT, cards >> 13 & SUIT, cards >> 26 & SUIT, cards >> 39
    return ACES * (c & d & (h | s) | h & s & (c | d))


@lru_cache(maxsize=4096)
def arrange(hand: int, their_sets: int = 0, their_runs: int = 0) -> tuple[int, int, int]:
    """The least deadwood, the cards in sets and the loose cards, after laying off on theirs."""
    choices, ranks = [0], ranks_of_sets(hand) & SUIT
    while rank := ranks & -ranks:
        ranks, cards = ranks ^ rank, hand & ACES * rank
        threes = [cards & ~suit for suit in PACK.suits] if cards.bit_count() == 4 else []
        choices += [sets | more for sets in choices for more in (cards, *threes)]
    rest, best = hand & ~ranks_of_sets(their_sets) if their_sets else hand, (1000, 0, 0)
    for sets in choices:
        loose = rest & ~sets & ~in_runs(hand & ~sets | their_runs)
        best = min(best, (points(loose), sets, loose))
    return best


def deadwood(hand: int) -> int:
    return arrange(hand)[0]
