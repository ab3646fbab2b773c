"""How a game uses its shuffles, as data, so that a player's device can check any game's chance.

A table publishes this with its commitment, before the salts: positions that were named afterwards
would prove nothing. A shuffle's size says what it is for: a deal, a roll, or else a pick.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Self

import msgspec

from emptyseat.dealing import MAX_SHUFFLE_SIZE


class _Part(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Misdeal(_Part, frozen=True):
    """A deal is void, and made again at once, if a hand has all of `holding` and none `lacking`.

    Each card is given by its index in the sorted deck.
    """

    holding: tuple[int, ...] = ()
    lacking: tuple[int, ...] = ()

    def voids(self, hand: set[int]) -> bool:
        return hand.issuperset(self.holding) and hand.isdisjoint(self.lacking)


class Hands(_Part, frozen=True):
    """A deal is a shuffle of the whole deck. Its first `cards` go round, to each view's `hand`."""

    cards: int
    first: int = 0
    """The seat that gets the first card of the match."""
    moves_on: int = 0
    """By how many seats that moves on with each deal, void ones included."""
    packet: int = 1
    """How many cards a seat gets at a time."""
    passed: int = 0
    """The most cards that a hand can hold which came from other hands."""
    picks_up: tuple[str, ...] = ()
    """The kinds of event whose `cards` go into the hand of their `seat`."""
    misdeal: Misdeal | None = None

    def deal(self, order: Sequence[int], seats: int, number: int) -> list[set[int]]:
        """Each seat's hand from a shuffle, in the match's deal of this number."""
        hands: list[set[int]] = [set() for _ in range(seats)]
        for place, card in enumerate(order[: self.cards]):
            hands[(self.first + number * self.moves_on + place // self.packet) % seats].add(card)
        return hands


class Pile(_Part, frozen=True):
    """Cards from `start` in the shuffled deck, which a view's `field` shows once turned up."""

    field: str
    start: int
    size: int = 1
    lasts: bool = True
    """False if play changes the field, so that it holds these cards only just after the deal."""


class Stock(_Part, frozen=True):
    """The shuffled deck from `start` on. Each such `event` gives its `seat` the next card."""

    start: int
    event: str


class Dice(_Part, frozen=True):
    """A roll is item 0 of a shuffle of `faces`, plus 1. Its `event` has it as `detail["die"]`."""

    faces: int
    event: str
    field: str | None = None
    """The view's field that shows the latest roll, or a list of the latest few."""


class Pick(_Part, frozen=True):
    """A random card of a view's `field`, less those in `but`, is shown in an `event`.

    It is item 0 of a shuffle of those cards, sorted, and goes into the hand of the event's `seat`.
    """

    event: str
    field: str
    but: str | None = None


class Dealing(_Part, frozen=True):
    """Every use that a game has for a shuffle. A game with no chance declares an empty one."""

    hands: Hands | None = None
    piles: tuple[Pile, ...] = ()
    stock: Stock | None = None
    dice: Dice | None = None
    pick: Pick | None = None
    suits: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The sorted deck, which the table fills in: each last letter, with what comes before it.

    So it names no card, and a search of a seat's messages for hidden cards stays simple.
    """

    def with_deck(self, deck: Sequence[str]) -> Self:
        runs = groupby(deck if self.hands or self.pick else (), key=lambda card: card[-1])
        suits = tuple((suit, tuple(card[:-1] for card in cards)) for suit, cards in runs)
        return msgspec.structs.replace(self, suits=suits)

    def deck(self) -> list[str]:
        return [rank + suit for suit, ranks in self.suits for rank in ranks]

    def fields(self) -> dict[str, str]:
        """The view's fields that show what chance gave, each with the part that says so."""
        fields = {"hand": "hands"} if self.hands else {}
        fields |= {pile.field: f"piles[{n}].field" for n, pile in enumerate(self.piles)}
        return fields | ({self.dice.field: "dice.field"} if self.dice and self.dice.field else {})

    def events(self) -> dict[str, str]:
        """The kinds of event that tell what chance gave, each with the part that says so."""
        kinds = dict.fromkeys(self.hands.picks_up if self.hands else (), "hands.picks_up")
        parts = {"stock": self.stock, "dice": self.dice, "pick": self.pick}
        return kinds | {part.event: f"{name}.event" for name, part in parts.items() if part}

    def faults(self, fields: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each part that can't fit the deck and a view of these fields, and why."""
        named, deck = self.fields(), self.deck()
        if self.pick:
            named[self.pick.field] = "pick.field"
        if self.pick and self.pick.but:
            named[self.pick.but] = "pick.but"
        for field in sorted(named.keys() - set(fields)):
            yield named[field], f"the view has no `{field}`"
        if self.dice and (self.pick or (self.hands and self.dice.faces == len(deck))):
            yield "dice", "a roll couldn't be told by its size from a pick or a deal"
        if self.dice and not 1 < self.dice.faces <= MAX_SHUFFLE_SIZE:
            yield "dice.faces", f"must be 2 to {MAX_SHUFFLE_SIZE}"
        if (self.hands or self.pick) and not deck:
            yield "hands" if self.hands else "pick", "the game has no `deck`"
        if self.hands:
            yield from self._faults_of_the_deal(self.hands, len(deck))
        elif self.piles or self.stock:
            yield "hands", "piles and a stock need them, if only of 0 cards"

    def _faults_of_the_deal(self, hands: Hands, cards: int) -> Iterator[tuple[str, str]]:
        if hands.packet < 1:
            yield "hands.packet", "must be 1 or more"
        if (rule := hands.misdeal) and not {*rule.holding, *rule.lacking} <= {*range(cards)}:
            yield "hands.misdeal", "names a card that the deck lacks"
        spans = {"hands.cards": (0, hands.cards)}
        spans |= {f"piles[{n}]": (p.start, p.start + p.size) for n, p in enumerate(self.piles)}
        spans |= {"stock.start": (self.stock.start, cards)} if self.stock else {}
        taken: set[int] = set()
        for part, (start, end) in spans.items():
            if not 0 <= start <= end <= cards:
                yield part, f"goes outside the deck's {cards} cards"
            elif taken & {*range(start, end)}:
                yield part, "takes a card that another part has taken"
            else:
                taken.update(range(start, end))
