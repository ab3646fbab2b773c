"""The 24 cards, and how they rank once trump is named."""

from emptyseat.games import Ranking
from emptyseat.games.cards.pack import Pack, each

PACK = Pack("9 10 J Q K A")
RANKS = 6
NINE, TEN, JACK, QUEEN, KING, ACE = range(RANKS)


def next_suit(suit: int) -> int:
    """The other suit of the same colour. The order is clubs, diamonds, hearts, spades."""
    return 3 - suit


class EuchreRanking(Ranking):
    """The pack under one trump suit."""

    def __init__(self, trump: int) -> None:
        self.trump = trump
        self.right_bower = trump * RANKS + JACK
        self.left_bower = next_suit(trump) * RANKS + JACK
        bowers = PACK.names[self.left_bower], PACK.names[self.right_bower]
        super().__init__(PACK, (*PACK.show(PACK.suits[trump] ^ 1 << self.right_bower), *bowers))
        self.power = tuple(map(self._power, each(PACK.all)))
        """One scale for all cards: side cards by rank, and every trump above them."""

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


RANKINGS = tuple(map(EuchreRanking, range(4)))
"""By trump suit."""
