"""Packs of cards. A card is its index in the sorted deck, and a set of cards is a bitmask."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from emptyseat.errors import BadInput, UnreadableMove, ambiguous, quoted
from emptyseat.games.cards.names_kernel import Names
from emptyseat.games.cards.words import ENGLISH, CardWords, folded
from emptyseat.games.game import Deal

SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
# Phones put a variation selector after a suit symbol.
_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")

Play = tuple[int, str]
"""A seat and the name of the card that it played."""


def tidy(text: str) -> str:
    """Typed text in plain capitals, with suit letters, single spaces and no closing stop."""
    letters = unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).upper()
    return " ".join(letters.split()).rstrip(".! ")


def each(mask: int) -> Iterator[int]:
    """The cards of a mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def deal_round(order: Sequence[int], seats: int, first: int = 0) -> list[int]:
    """Every seat's hand, when `order` is dealt a card at a time from seat `first`."""
    return [mask_of(order[(seat - first) % seats :: seats]) for seat in range(seats)]


def by_seat(plays: Sequence[Play]) -> str:
    return ", ".join(f"{name} (seat {seat})" for seat, name in plays)


def names_in(*tricks: Sequence[Play]) -> list[str]:
    return [name for trick in tricks for _, name in trick]


class Pack:
    """A sorted deck: clubs, diamonds, hearts and spades in `ranks`, low to high, then `extras`.

    It reads typed cards in the words of each of `languages`.
    """

    def __init__(
        self, ranks: str, extras: Sequence[str] = (), languages: Sequence[CardWords] = (ENGLISH,)
    ) -> None:
        self.names = (*(rank + suit for suit in SUITS for rank in ranks.split()), *extras)
        self.index = {name: card for card, name in enumerate(self.names)}
        self.all = (1 << len(self.names)) - 1
        size = len(ranks.split())
        self.suits = tuple(((1 << size) - 1) << size * suit for suit in range(len(SUITS)))
        """The mask of each printed suit."""
        self._languages = languages
        kernel = Names(self.names)
        self.show = kernel.show
        """The names of a mask's cards, sorted."""
        self.mask = kernel.mask
        """The mask of cards that are known to be well spelled and distinct."""

    def read(self, text: str) -> int:
        """A card as a person may type it. Raises UnreadableMove."""
        if (card := self.index.get(text)) is not None:
            return card
        cards = self.meant_by(text)
        if not cards:
            raise UnreadableMove(f"{quoted(text)} is not a card of this game")
        if cards.bit_count() > 1:
            raise ambiguous(text, self.show(cards))
        return cards.bit_length() - 1

    def meant_by(self, text: str) -> int:
        """The mask of the cards that this text could name."""
        return self._spellings.get(folded(tidy(text)), 0)

    def partly_meant_by(self, text: str) -> int:
        """The mask of the cards that this text could name, if only by their rank or suit."""
        return self.meant_by(text) | self._parts.get(folded(tidy(text)), 0)

    @cached_property
    def _parts(self) -> dict[str, int]:
        parts: dict[str, int] = {}
        for language in self._languages:
            for part, name in language.parts(self.names):
                parts[part] = parts.get(part, 0) | 1 << self.index[name]
        return {"T": parts.get("10", 0)} | parts

    @cached_property
    def _spellings(self) -> dict[str, int]:
        """Built on first use, since bots and stored moves use only the standard names."""
        in_words: dict[str, int] = {}
        for language in self._languages:
            for spelling, name in language.spellings(self.names):
                in_words[spelling] = in_words.get(spelling, 0) | 1 << self.index[name]
        # Where T names the trumps, it can't also mean ten.
        t_is_ten = "10C" in self.index and "1T" not in self.index
        tens = {f"T{suit}": self.index[f"10{suit}"] for suit in SUITS if t_is_ten}
        return in_words | {name: 1 << card for name, card in (self.index | tens).items()}

    def read_deal(self, deal: Deal, seats: int) -> tuple[list[int], list[int]]:
        """A record's hands as masks, and its other cards in order. The game checks the sizes."""
        if len(deal.hands) != seats:
            raise BadInput(f"hands: {len(deal.hands)} hands for {seats} seats")
        places: dict[int, str] = {}

        def read_pile(names: list[str], pile: str) -> list[int]:
            cards = []
            for i, name in enumerate(names):
                place = f"{pile}[{i}]"
                try:
                    card = self.read(name)
                except UnreadableMove as error:
                    raise BadInput(f"{place}: {error}") from None
                if card in places:
                    raise BadInput(f"{place}: {self.names[card]} is already at {places[card]}")
                places[card] = place
                cards.append(card)
            return cards

        hands = [mask_of(read_pile(hand, f"hands[{s}]")) for s, hand in enumerate(deal.hands)]
        return hands, read_pile(deal.rest, "rest")
