"""Tells the shape of a view's field from the values that it has been seen to take."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from math import isfinite
from typing import Any, NamedTuple

import msgspec

from emptyseat.bots.learned.deck import Deck
from emptyseat.bots.learned.plan import Kind, Shape, Trait

_DEEPEST = 6
_MOST_EXACT = 64
_MOST_TEXTS = 500
"""A field with more patterns than this, such as a log, says nothing twice."""
_LONGEST_ROW = 400
_MOST_SAMPLES = 4000
_SEQUENCES = (tuple, list, set, frozenset)


class Sample(NamedTuple):
    value: Any
    seats: int
    held: frozenset[str]
    """The cards in all the hands at that moment."""


class Shapes:
    def __init__(self, deck: Deck, *, two_sides: bool) -> None:
        self._deck, self._two_sides = deck, two_sides
        self.unused: dict[str, str] = {}
        """Why each of some fields can't be used, by its path."""

    def of(self, samples: Sequence[Sample], path: str, *, in_pile: bool = False) -> Shape | None:
        samples = [each for each in samples if each.value not in (None, msgspec.UNSET)]
        samples = samples[:: len(samples) // _MOST_SAMPLES + 1 | 1]
        values = [each.value for each in samples]
        if path.count(".") + path.count("[") > _DEEPEST:
            return self._refuse(path, "it is nested too deeply")
        if _all(values, (int, float, str, Enum)):
            return self._value(samples, path)
        if _all(values, _SEQUENCES):
            return self._sequence(samples, path, in_pile)
        if _all(values, (dict,)):
            seat_keys = _are_seats(_parts(samples, list))
            return self._holding(Kind.MAP, _parts(samples, dict.values), path, is_seat=seat_keys)
        if all(map(_fields_of, values)):
            names = dict.fromkeys(name for value in values for name in _fields_of(value))
            columns = [_parts(samples, lambda v, n=name: [getattr(v, n, None)]) for name in names]
            return self._record(columns, list(names), path, in_pile)
        kinds = " or ".join(sorted({type(value).__name__ for value in values}))
        return self._refuse(path, f"it holds {kinds}")

    def are_cards(self, values: Iterable[Any]) -> bool:
        values = list(values)
        return bool(values) and all(isinstance(v, str) and v in self._deck.index for v in values)

    def _value(self, samples: Sequence[Sample], path: str) -> Shape | None:
        values = [each.value for each in samples]
        numbers = [value for value in values if type(value) in (int, float) and isfinite(value)]
        texts = {value for value in values if isinstance(value, str)}
        patterns = {self._deck.parse(text).pattern for text in texts}
        if len(patterns) > _MOST_EXACT and len({*map(len, texts)}) == 1:  # A board as one text.
            return self._holding(Kind.ROW, _parts(samples, str), path)
        if len(patterns) > min(_MOST_TEXTS, max(_MOST_EXACT, len(values) // 2)):
            return self._refuse(path, "its text is hardly ever the same")
        letters = {*"".join(texts)}
        traits = {
            Trait.SEAT: _are_seats(samples),
            Trait.EXACT: bool(numbers) and max(numbers) - min(numbers) <= _MOST_EXACT,
            Trait.FRACTION: any(number % 1 for number in numbers),
            Trait.SUITS: "" in texts and set() < letters <= set(self._deck.letters),
            Trait.GONE: self.are_cards(values) and _are_gone(samples),
        }
        return Shape(Kind.VALUE, _those(traits))

    def _sequence(self, samples: Sequence[Sample], path: str, in_pile: bool) -> Shape | None:
        items = _parts(samples, _listed)
        lengths = {len(each.value) for each in samples}
        if self.are_cards(each.value for each in items):
            order = [[self._deck.index[card] for card in _listed(each.value)] for each in samples]
            in_order = any(cards != sorted(cards) for cards in order)
            return Shape(
                Kind.CARDS, _those({Trait.GONE: _are_gone(items), Trait.ORDERED: in_order})
            )
        if self._are_plays(items):
            return Shape(Kind.PLAYS, _those({Trait.GONE: _are_gone(_parts(items, _second))}))
        if len(lengths) > 1 or lengths == {0}:
            by_seat = all(len(each.value) == each.seats for each in samples)
            return self._holding(Kind.BY_SEAT if by_seat else Kind.PILE, items, path)
        (length,) = lengths
        if length > _LONGEST_ROW:
            return self._refuse(path, f"it has over {_LONGEST_ROW} items")
        columns = [_parts(samples, lambda v, i=i: [_listed(v)[i]]) for i in range(length)]
        sorts = {frozenset(map(_sort_of, column)) - {None} for column in columns} - {frozenset()}
        if (len(sorts) > 1 and not frozenset.intersection(*sorts)) or (
            in_pile and _are_seats(columns[0])
        ):
            return self._record(columns, [""] * length, path, in_pile)
        by_seat = all(each.seats == length for each in samples) or (self._two_sides and length == 2)
        # Within a seat's own item, four tokens at a table of four are not one for each seat.
        return self._holding(Kind.BY_SEAT if by_seat and "[" not in path else Kind.ROW, items, path)

    def _are_plays(self, items: Sequence[Sample]) -> bool:
        return (
            all(isinstance(each.value, (tuple, list)) and len(each.value) == 2 for each in items)
            and self.are_cards(each.value[1] for each in items)
            and _are_seats(_parts(items, lambda pair: pair[:1]))
        )

    def _record(
        self, columns: Sequence[Sequence[Sample]], names: Sequence[str], path: str, in_pile: bool
    ) -> Shape:
        parts = []
        for place, (column, name) in enumerate(zip(columns, names, strict=True)):
            part = self.of(column, f"{path}.{name or place}") or Shape(Kind.RECORD)
            parts.append(msgspec.structs.replace(part, name=name))
        traits = {Trait.SEAT: in_pile and len(parts) > 1 and _are_seats(columns[0])}
        return Shape(Kind.RECORD, _those(traits), tuple(parts))

    def _holding(
        self, kind: Kind, items: Sequence[Sample], path: str, *, is_seat: bool = False
    ) -> Shape | None:
        part = self.of(items, f"{path}[]", in_pile=kind is Kind.PILE)
        return part and Shape(kind, _those({Trait.SEAT: is_seat}), (part,))

    def _refuse(self, path: str, reason: str) -> Shape | None:
        self.unused[path] = reason
        return None


def _parts(samples: Iterable[Sample], split: Callable[..., Iterable[Any]]) -> list[Sample]:
    return [Sample(part, seats, held) for value, seats, held in samples for part in split(value)]


def _listed(value: Any) -> Sequence[Any]:
    return sorted(value, key=str) if isinstance(value, (set, frozenset)) else list(value)


def _second(pair: Sequence[Any]) -> Sequence[Any]:
    return pair[1:]


def _all(values: Iterable[Any], types: tuple[type, ...]) -> bool:
    return all(isinstance(value, types) for value in values)


def _sort_of(sample: Sample) -> type | None:
    return None if sample.value is None else type(sample.value)


def _fields_of(value: Any) -> Sequence[str]:
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    return value.__struct_fields__ if isinstance(value, msgspec.Struct) else ()


def _are_seats(samples: Sequence[Sample]) -> bool:
    """With -1 or None for nobody. Small counts pass too, which costs only a needless feature."""
    given = [each for each in samples if each.value is not None]
    fit = all(type(value) is int and -1 <= value < seats for value, seats, _ in given)
    return fit and {0, 1} <= {each.value for each in given}


def _are_gone(cards: Iterable[Sample]) -> bool:
    return not any(card in held for card, _, held in cards)


def _those(traits: dict[Trait, bool]) -> tuple[Trait, ...]:
    return tuple(trait for trait, applies in traits.items() if applies)
