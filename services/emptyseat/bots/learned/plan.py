"""How to read a game's views, as the trainer's survey found by watching random play."""

from enum import Enum

import msgspec


class Kind(Enum):
    VALUE = "value"
    """A number, a flag, a text, a card or nothing."""
    CARDS = "cards"
    PLAYS = "plays"
    """Pairs of a seat and a card, as in a trick."""
    RECORD = "record"
    """A struct or a tuple, with a part for each of its fields."""
    BY_SEAT = "by seat"
    """An item for each seat, or for each side."""
    ROW = "row"
    """A fixed number of like items, such as the squares of a board."""
    PILE = "pile"
    """Any number of like items."""
    MAP = "map"


class Trait(Enum):
    SEAT = "seat"
    """A number that may be a seat's. Of a record: its first part is the seat that it is about."""
    EXACT = "exact"
    """A number with so few values that each can be learned by itself."""
    FRACTION = "fraction"
    SUITS = "suits"
    """A text that is a set of suits' letters."""
    HAND = "hand"
    TRICK = "trick"
    GONE = "gone"
    """Cards that are in nobody's hand."""
    ORDERED = "ordered"
    """Cards whose order tells something, as in a discard pile."""


class Shape(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Kind
    traits: tuple[Trait, ...] = ()
    parts: "tuple[Shape, ...]" = ()
    """A record's fields, or the one shape of the items."""
    name: str = ""
    """Its name, if it is a struct's field."""

    def __post_init__(self) -> None:
        if self.kind in (Kind.BY_SEAT, Kind.ROW, Kind.PILE, Kind.MAP) and len(self.parts) != 1:
            raise ValueError(f"a {self.kind.value} needs the one shape of its items")


class Plan(msgspec.Struct, frozen=True):
    fields: tuple[Shape, ...]
    private: tuple[str, ...]
    """The fields that differ between seats' views. The critic reads every seat's."""
    seats: int
    """The largest number of seats."""
    seats_field: str | None
    """A field whose length is the number of seats, if that varies."""
    first_number: int
    """1 if no move has a 0 in it, so that `take 1` may mean the first item of a row."""

    def seats_of(self, view: object) -> int:
        return len(getattr(view, self.seats_field)) if self.seats_field else self.seats
