"""The tarot pack. Within a suit a higher index wins, and every trump is above every suit card."""

from collections.abc import Iterable, Sequence

from emptyseat.games.cards import Pack, each, mask_of

PACK = Pack("1 2 3 4 5 6 7 8 9 10 J N Q K", [*(f"{rank}T" for rank in range(1, 22)), "EX"])
RANKS = 14
PETIT, TWENTY_ONE, EXCUSE = (PACK.index[name] for name in ("1T", "21T", "EX"))

SUIT_MASKS = tuple(((1 << RANKS) - 1) << RANKS * suit for suit in range(4))
PLAIN = sum(SUIT_MASKS)
"""The cards of the four suits."""
TRUMPS = mask_of(range(PETIT, EXCUSE))
OUDLERS = mask_of((PETIT, TWENTY_ONE, EXCUSE))
KINGS, QUEENS, KNIGHTS, JACKS = (PACK.mask(rank + suit for suit in "CDHS") for rank in "KQNJ")
HONOURS = KINGS | QUEENS | KNIGHTS | JACKS

SUIT_OF = tuple(
    next((suit for suit in (*SUIT_MASKS, TRUMPS) if suit >> card & 1), 0) for card in each(PACK.all)
)
"""For each card, the mask of its suit or of the trumps. The Excuse has neither."""

_WORTH = ((KINGS | OUDLERS, 9), (QUEENS, 7), (KNIGHTS, 5), (JACKS, 3), (PACK.all, 1))
HALF_POINTS = tuple(
    next(worth for cards, worth in _WORTH if cards >> card & 1) for card in each(PACK.all)
)


def half_points(cards: int) -> int:
    return sum(HALF_POINTS[card] for card in each(cards))


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    return cards.bit_length() - 1


def rank(card: int) -> int:
    """A card's place in its suit or among the trumps, from 0."""
    return card % RANKS if card < PETIT else card - PETIT


def cheapest(cards: int) -> int:
    """The card worth least: a suit card before a trump, and a low one before a high one."""
    return min(each(cards), key=lambda card: (HALF_POINTS[card], card >= PETIT, rank(card)))


def above(card: int) -> int:
    """The higher cards of a card's own suit."""
    return SUIT_OF[card] & -(2 << card)


def led_suit(trick: Iterable[int]) -> int:
    """The mask of the suit to follow, or 0 while no card has set one."""
    for card in trick:
        if card != EXCUSE:
            return SUIT_OF[card]
    return 0


def winning_card(trick: Sequence[int]) -> int:
    """The card that holds a trick, or -1 if it has none but the Excuse."""
    return highest(mask_of(trick) & (led_suit(trick) | TRUMPS))


def has_bare_petit(hand: int) -> bool:
    """The petit with no other trump and no Excuse, which voids the deal."""
    return hand & ~PLAIN == 1 << PETIT
