"""The tarot pack. Within a suit a higher index wins, and every trump is above every suit card."""

from collections.abc import Iterator, Sequence

from emptyseat.builtin.tarot.words import ENGLISH, FRENCH
from emptyseat.games import Pack, Play, Ranking
from emptyseat.games.cards.pack import each, mask_of

PACK = Pack(
    "1 2 3 4 5 6 7 8 9 10 J N Q K",
    [*(f"{rank}T" for rank in range(1, 22)), "EX"],
    languages=(ENGLISH, FRENCH),
)
RANKS = 14
PETIT, TWENTY_ONE, EXCUSE = (PACK.index[name] for name in ("1T", "21T", "EX"))

PLAIN = sum(PACK.suits)
"""The cards of the four suits."""
TRUMPS = mask_of(range(PETIT, EXCUSE))
OUDLERS = mask_of((PETIT, TWENTY_ONE, EXCUSE))
KINGS, QUEENS, KNIGHTS, JACKS = (PACK.mask(rank + suit for suit in "CDHS") for rank in "KQNJ")
HONOURS = KINGS | QUEENS | KNIGHTS | JACKS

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


class TarotRanking(Ranking):
    """A seat that can't follow must trump, and over-trump if it can. The Excuse may always go."""

    def playable(self, hand: int, trick: Sequence[Play]) -> int:
        led = self.led(trick)
        due = hand & led & PLAIN
        if led and not due and (trumps := hand & TRUMPS):
            due = trumps & self.beaters[PACK.index[self.winning(trick)[1]]] or trumps
        return due | hand & 1 << EXCUSE if due else hand

    def rules_out(self, trick: Sequence[Play]) -> Iterator[tuple[int, int]]:
        led = top_trump = 0
        for seat, name in trick:
            if (card := PACK.index[name]) == EXCUSE:
                continue
            led = led or self.suit_with[card]
            if not led >> card & 1:
                yield seat, led if card >= PETIT else led | TRUMPS
            if PETIT <= card < top_trump:
                yield seat, self.above[top_trump]
            elif card >= PETIT:
                top_trump = card


RANKING = TarotRanking(PACK, PACK.show(TRUMPS))


def has_bare_petit(hand: int) -> bool:
    """The petit with no other trump and no Excuse, which voids the deal."""
    return hand & ~PLAIN == 1 << PETIT
