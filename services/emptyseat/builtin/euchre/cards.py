"""The 24 cards, and how they rank once trump is named."""

from collections.abc import Sequence

from emptyseat.games.cards import Pack, each, mask_of

PACK = Pack("9 10 J Q K A")
RANKS = 6
NINE, TEN, JACK, QUEEN, KING, ACE = range(RANKS)
SUIT_MASKS = tuple(((1 << RANKS) - 1) << RANKS * suit for suit in range(4))


def next_suit(suit: int) -> int:
    """The other suit of the same colour. The order is clubs, diamonds, hearts, spades."""
    return 3 - suit


class Ranking:
    """The pack under one trump suit."""

    def __init__(self, trump: int) -> None:
        self.trump = trump
        self.right_bower = trump * RANKS + JACK
        self.left_bower = next_suit(trump) * RANKS + JACK
        self.trumps = SUIT_MASKS[trump] | 1 << self.left_bower
        self.suits = tuple(
            self.trumps if suit == trump else cards & ~self.trumps
            for suit, cards in enumerate(SUIT_MASKS)
        )
        cards = range(len(PACK.names))
        self.suit_of = tuple(trump if self.trumps >> card & 1 else card // RANKS for card in cards)
        self.power = tuple(map(self._power, cards))
        """One scale for all cards: side cards by rank, and every trump above them."""
        self.above = tuple(
            mask_of(c for c in each(self.suit_with(card)) if self.power[c] > self.power[card])
            for card in cards
        )
        """For each card, the higher ones of its suit."""
        self.beaters = tuple(
            self.above[card] | self.trumps & ~self.suit_with(card) for card in cards
        )
        """For each card, those that take a trick from it."""

    def suit_with(self, card: int) -> int:
        """The whole suit that a card belongs to."""
        return self.suits[self.suit_of[card]]

    def playable(self, hand: int, trick: Sequence[int]) -> int:
        return hand & self.suit_with(trick[0]) or hand if trick else hand

    def winning(self, trick: Sequence[int]) -> int:
        """The place in a trick of its best card so far."""
        best = 0
        for place, card in enumerate(trick):
            if self.beaters[trick[best]] >> card & 1:
                best = place
        return best

    def top(self, cards: int) -> int:
        return max(each(cards), key=self.power.__getitem__)

    def bottom(self, cards: int) -> int:
        return min(each(cards), key=self.power.__getitem__)

    def arranged(self, hand: int) -> tuple[str, ...]:
        """A hand as a player holds it: suit by suit from low to high, and trumps last."""
        trumps = sorted(each(hand & self.trumps), key=self.power.__getitem__)
        return (*PACK.show(hand & ~self.trumps), *(PACK.names[card] for card in trumps))

    def _power(self, card: int) -> int:
        bowers = {self.left_bower: ACE + 1, self.right_bower: ACE + 2}
        return bowers.get(card, card % RANKS) + RANKS * (self.trumps >> card & 1)


RANKINGS = tuple(map(Ranking, range(4)))
"""By trump suit."""
