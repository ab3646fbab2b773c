"""Packs of cards. A card is its index in the sorted deck, and a set of cards is a bitmask."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from emptyseat.errors import BadInput, UnreadableMove, ambiguous, quoted
from emptyseat.games.cards.names_kernel import Names
from emptyseat.games.cards.words import ENGLISH, CardWords, folded
from emptyseat.games.game import Deal

SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
JOKER = "JK"
MOST_CARDS = 128
_AS_MEANT = str.maketrans(
    {
        **dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True)),
        **dict.fromkeys("‘’‛ʼ′`´", "'"),
        **dict.fromkeys("‐‑‒–—−", "-"),
        # What phones and pasted text add unseen: variation selectors, joiners and marks.
        **dict.fromkeys("\ufe0e\ufe0f\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    }
)
_AROUND_A_MOVE = " '\"“”„«»()[]"

Play = tuple[int, str]
"""A seat and the name of the card that it played."""


def tidy(text: str) -> str:
    """Typed text in plain capitals, with suit letters, single spaces and no stop or quotes."""
    letters = unicodedata.normalize("NFKC", text.translate(_AS_MEANT)).upper()
    return " ".join(letters.split()).lstrip(_AROUND_A_MOVE).rstrip(_AROUND_A_MOVE + ".!,;。")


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

    With two `packs`, each card is followed by its twin, as `7H` is by `7H2`. Any `jokers` come
    last, as `JK`, `JK2` and so on. It reads typed cards in the words of each of `languages`.
    """

    def __init__(
        self,
        ranks: str,
        extras: Sequence[str] = (),
        languages: Sequence[CardWords] = (ENGLISH,),
        *,
        packs: int = 1,
        jokers: int = 0,
    ) -> None:
        plain = [rank + suit for suit in SUITS for rank in ranks.split()]
        copies = dict.fromkeys([*plain, *extras], packs) | ({JOKER: jokers} if jokers else {})
        self.face = {
            f"{face}{copy + 1}" if copy else face: face
            for face, count in copies.items()
            for copy in range(count)
        }
        """What is printed on each card: `7H` for both `7H` and `7H2`."""
        self.names = tuple(self.face)
        if not 0 < len(self.names) <= MOST_CARDS:
            raise ValueError(f"a deck has 1 to {MOST_CARDS} cards, and not {len(self.names)}")
        self.index = {name: card for card, name in enumerate(self.names)}
        self.alike = {face: (1 << count) - 1 << self.index[face] for face, count in copies.items()}
        """The mask of the cards that have each face."""
        self.all = (1 << len(self.names)) - 1
        size = len(ranks.split()) * packs
        self.suits = tuple(((1 << size) - 1) << size * suit for suit in range(len(SUITS)))
        """The mask of each printed suit."""
        self._languages = languages
        kernel = Names(self.names)
        self.show = kernel.show
        """The names of a mask's cards, sorted."""
        self.mask = kernel.mask
        """The mask of cards that are known to be well spelled and distinct."""

    def read(self, text: str, among: int = 0) -> int:
        """A card as a person may type it: of twins, one that is `among` these, if any is.

        Raises UnreadableMove.
        """
        if not among and (card := self.index.get(text)) is not None:
            return card
        cards = self.meant_by(text)
        if not cards:
            raise UnreadableMove(f"{quoted(text)} is not a card of this game")
        if len(faces := dict.fromkeys(self.face[name] for name in self.show(cards))) > 1:
            raise ambiguous(text, list(faces))
        return next(each(cards & among or cards))

    def meant_by(self, text: str) -> int:
        """The mask of the cards that this text could name."""
        return self._spellings.get(folded(tidy(text)), 0)

    def partly_meant_by(self, text: str) -> int:
        """The mask of the cards that this text could name, if only by their rank or suit."""
        return self.meant_by(text) or self._parts.get(folded(tidy(text)), 0)

    @cached_property
    def _spellings(self) -> dict[str, int]:
        """Built on first use, since bots and stored moves use only the standard names."""
        in_words = self._masks(language.spellings(self.alike) for language in self._languages)
        # Where T names the trumps, it can't also mean ten.
        t_is_ten = "10C" in self.index and "1T" not in self.index
        tens = {f"T{suit}": self.alike[f"10{suit}"] for suit in SUITS if t_is_ten}
        return in_words | tens | {name: 1 << card for name, card in self.index.items()} | self.alike

    @cached_property
    def _parts(self) -> dict[str, int]:
        """Without what may be meant otherwise, such as H for "hint", or the French ace, AS."""
        parts = self._masks(language.parts(self.alike) for language in self._languages)
        return {
            part: cards for part, cards in parts.items() if part[2:] or part[-1] not in SUITS + "T"
        }

    def _masks(self, languages: Iterable[Iterable[tuple[str, str]]]) -> dict[str, int]:
        masks: dict[str, int] = {}
        for words, face in chain.from_iterable(languages):
            masks[words] = masks.get(words, 0) | self.alike[face]
        return masks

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
                    card = self.read(name, among=self.all ^ mask_of(places))
                except UnreadableMove as error:
                    raise BadInput(f"{place}: {error}") from None
                if card in places:
                    raise BadInput(f"{place}: {self.names[card]} is already at {places[card]}")
                places[card] = place
                cards.append(card)
            return cards

        hands = [mask_of(read_pile(hand, f"hands[{s}]")) for s, hand in enumerate(deal.hands)]
        return hands, read_pile(deal.rest, "rest")
