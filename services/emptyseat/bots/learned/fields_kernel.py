# cython: initializedcheck=False, auto_pickle=False
"""Turns each field of a view into features, by the shape that the survey found for it.

A field is read under a key, which says where in the view it is. Seats are counted from the
viewer's, so that one network can play them all. No value is trusted to have its shape: one that
doesn't is passed over.
"""

from array import array
from enum import Enum
from typing import Any

import cython
from cython.cimports.emptyseat.bots.learned.cards_kernel import (
    LAID,
    LIVE,
    NO_CARD,
    PLAYED,
    WASTE,
    Cards,
)
from cython.cimports.emptyseat.bots.learned.position_kernel import (
    MOST_SEATS,
    NO_SUIT,
    SECRET,
    WHOLE,
    Position,
    feature,
)
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest

from emptyseat.bots.learned.deck import Deck, code_of
from emptyseat.bots.learned.plan import Kind, Shape, Trait

if not cython.compiled:  # Compiled, this is the .pxd's constant.
    MOST_IN_A_PHRASE = 16

_LARGEST_NUMBER = 10**9
_MOST_PHRASES = 50_000
_MOST_OF_A_PILE = cython.declare(cython.int, 32)
_LONGEST_HANDFUL = cython.declare(cython.int, 8)


class Phrase:
    """A move, a note or a text of the view, as numbers."""

    def __init__(self, deck: Deck, text: str) -> None:
        pattern, cards, suits, numbers = deck.parse(text)
        words = pattern.split() or [""]
        self.pattern = code_of(pattern)
        self.first_word, self.last_word = code_of(words[0]), code_of(words.pop())
        self.card = deck.index.get(text, NO_CARD)
        self.suit = suits[0] if suits else NO_SUIT
        self.suits = sum(1 << suit for suit, letter in enumerate(deck.letters) if letter in text)
        self.cards, self.numbers = [min(len(each), MOST_IN_A_PHRASE) for each in (cards, numbers)]
        self.all_cards, self.number = array("i", [*cards, 0]), array("i", [*numbers, 0])


class Reading:
    """Whose view is being read, and where its features go."""

    def __init__(self, position: Position, cards: Cards, deck: Deck) -> None:
        self.position, self.cards, self.deck, self.card_index = position, cards, deck, deck.index
        self.phrases: dict[Any, Phrase] = {}
        self.rows: list[tuple[Field, Any, int]] = []
        """The rows that a number in a move may point into, each with its value and its key."""
        self.kind, self.viewer, self.seats = WHOLE, 0, 1
        self.holder = 0
        """The seat whose fields these are: the viewer, unless they are secrets."""

    def phrase(self, text: object) -> Phrase:
        phrase: Phrase | None = self.phrases.get(text)
        if phrase is None:
            if len(self.phrases) == _MOST_PHRASES:
                self.phrases.clear()
            spelled = str(text.value if isinstance(text, Enum) else text)
            phrase = self.phrases[text] = Phrase(self.deck, spelled)
        return phrase

    def card(self, name: object) -> cython.int:
        return self.card_index.get(name, NO_CARD) if isinstance(name, str) else NO_CARD

    def seat(self, number: cython.int) -> cython.int:
        return ((number - self.viewer) % self.seats + self.seats) % self.seats

    def add(self, key: cython.uint) -> cython.void:
        self.position.add(self.kind, NO_SUIT, key)

    def add_number(self, key: cython.uint, number: cython.int, exact: cython.bint) -> cython.void:
        """Finely, and also roughly, so that a lesson about one number carries to those near it."""
        self.add(feature("number", key, number if exact else _rounded(number, 4)))
        if not -4 < number < 4:
            self.add(feature("roughly", key, _rounded(number, 2)))


class Field:
    """Reads values of one shape."""

    def __init__(self, shape: Shape) -> None:
        self.name, traits = shape.name, shape.traits
        self.parts = [field_for(part) for part in shape.parts]
        self.is_seat, self.is_exact = Trait.SEAT in traits, Trait.EXACT in traits
        self.is_fraction, self.is_suits = Trait.FRACTION in traits, Trait.SUITS in traits
        self.is_hand, self.is_trick = Trait.HAND in traits, Trait.TRICK in traits
        self.is_gone, self.is_ordered = Trait.GONE in traits, Trait.ORDERED in traits

    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        raise NotImplementedError

    def point(
        self,
        reading: Reading,
        value: Any,
        key: cython.uint,
        move: Phrase,
        depth: cython.int,
        first: cython.int,
    ) -> cython.void:
        """Read the part of a value that a move's numbers pick out, from number `depth` on."""
        self.read(reading, value, key)


@cython.cclass
class _Value(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        if value is None or value is True:
            reading.add(feature("flag", key, cython.cast(cython.bint, value is True)))
        elif value is False:
            return
        elif isinstance(value, (int, float)):
            number: cython.int = whole_number(value * 16 if self.is_fraction else value)
            reading.add_number(key, number, self.is_exact)
            if self.is_seat and number >= 0:
                reading.add(feature("seat", key, reading.seat(number)))
        elif isinstance(value, (str, Enum)) and value:  # A house rule that is off is a false Enum.
            self._read_text(reading, reading.phrase(value), key)

    @cython.cfunc
    def _read_text(self, reading: Reading, text: Phrase, key: cython.uint) -> cython.void:
        i: cython.int
        cards: Cards = reading.cards
        if self.is_suits and reading.kind == WHOLE:
            suits: cython.int = text.suits
            while suits:
                cards.mark(key, cards.order.in_play(lowest(suits)))
                suits &= suits - 1
            return
        if text.card == NO_CARD:
            reading.add(feature("text", key, text.pattern, text.suit))
        for i in range(text.numbers):
            reading.add_number(feature("in a text", key, text.pattern, i), text.number[i], False)
        for i in range(text.cards):
            reading.add(feature("card", key, text.all_cards[i]))
            reading.add(feature("rank", key, cards.order.printed_rank[text.all_cards[i]]))
        if reading.kind == WHOLE and text.card != NO_CARD:
            cards.put(cards.zone(key, WASTE if self.is_gone else LIVE), text.card)
            cards.anchor(key, cards.order.printed_suit[text.card], text.card)
        elif reading.kind == WHOLE and text.suit != NO_SUIT and self.name:
            cards.anchor(key, text.suit, NO_CARD)


@cython.cclass
class _Cards(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        cards: Cards = reading.cards
        names: tuple[Any, ...] = _items(value)
        card: cython.int = NO_CARD
        zone: cython.int = 0
        if reading.kind == WHOLE and not self.is_hand:
            is_waste: cython.bint = cards.has_tricks and bool(self.name)
            zone = cards.zone(key, LIVE if not self.is_gone else WASTE if is_waste else LAID)
        reading.add_number(feature("length", key), len(names), False)
        for name in names:
            card = reading.card(name)
            if card == NO_CARD:
                continue
            if self.is_hand:
                cards.hold(reading.holder, card)
            elif reading.kind == WHOLE:
                cards.put(zone, card)
            elif reading.kind == SECRET:
                rank: cython.int = cards.order.rank[card]
                reading.position.add(SECRET, cards.order.suit[card], feature("there", key, rank))
            else:
                reading.add(feature("rank", key, cards.order.printed_rank[card]))
        if self.is_ordered and card != NO_CARD and reading.kind == WHOLE:
            reading.add(feature("on top", key, cards.order.printed_rank[card]))
            cards.anchor(key, cards.order.printed_suit[card], card)


@cython.cclass
class _Plays(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        cards: Cards = reading.cards
        led: cython.int = NO_SUIT
        use: cython.int = WASTE if self.is_trick else PLAYED if cards.has_tricks else LAID
        card: cython.int = NO_CARD
        if reading.kind != WHOLE:
            return
        for play in _items(value):
            pair: tuple[Any, ...] = _items(play)
            card = reading.card(pair[1]) if len(pair) == 2 else NO_CARD
            if card == NO_CARD:
                continue
            seat: cython.int = reading.seat(whole_number(pair[0]))
            cards.put(cards.zone(feature("by", key, seat), use if self.is_gone else LIVE), card)
            if self.is_trick:
                cards.lay(seat, card)
            if led == NO_SUIT:
                led = cards.order.suit[card]
            elif cards.order.suit[card] != led and self.is_gone and cards.has_tricks:
                cards.mark(feature("didn't follow", seat), led)
        if card != NO_CARD and not cards.has_tricks and self.name:
            cards.anchor(key, cards.order.printed_suit[card], card)


@cython.cclass
class _Record(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        i: cython.int
        part: Field
        items: tuple[Any, ...] = _items(value)
        for i, part in enumerate(self.parts):
            if value is None or not (part.name or i < len(items)):
                return
            item = getattr(value, part.name, None) if part.name else items[i]
            if self.is_seat and i == 0:
                key = feature("by", key, reading.seat(whole_number(item)))
            else:
                part.read(reading, item, feature("part", key, i))


@cython.cclass
class _BySeat(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        seat: cython.int
        part: Field = self.parts[0]
        items: tuple[Any, ...] = _items(value)
        count: cython.int = min(len(items), MOST_SEATS)
        for seat in range(count):
            own, item = items[reading.viewer % count], items[(reading.viewer + seat) % count]
            part.read(reading, item, feature("by", key, seat))
            if seat and type(item) is int and type(own) is int:
                lead: cython.int = whole_number(own - item)
                reading.add(feature("lead", key, seat, _rounded(lead, 2)))
        if count and reading.kind == WHOLE and isinstance(part, _Row):
            reading.rows.append((part, items[reading.viewer % count], key))


@cython.cclass
class _Row(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        i: cython.int
        part: Field = self.parts[0]
        items: tuple[Any, ...] = tuple(value) if isinstance(value, str) else _items(value)
        for i in range(len(items)):
            part.read(reading, items[i], feature("part", key, i))
        if len(items) <= _LONGEST_HANDFUL:
            _count_alike(reading, items, key)
        if reading.kind == WHOLE and self.name:
            reading.rows.append((self, value, key))

    @cython.cfunc
    def point(
        self,
        reading: Reading,
        value: Any,
        key: cython.uint,
        move: Phrase,
        depth: cython.int,
        first: cython.int,
    ) -> cython.void:
        if depth == move.numbers:
            self.read(reading, value, key)
            return
        part: Field = self.parts[0]
        items: tuple[Any, ...] = tuple(value) if isinstance(value, str) else _items(value)
        index: cython.int = move.number[depth] - first
        if 0 <= index < len(items):
            part.point(reading, items[index], feature("picked", key), move, depth + 1, first)
        _count_named(reading, items, key, move)


@cython.cclass
class _Pile(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        i: cython.int
        part: Field = self.parts[0]
        items: tuple[Any, ...] = _items(value)
        count: cython.int = len(items)
        reading.add_number(feature("length", key), count, False)
        if isinstance(part, (_Plays, _Cards)):
            for item in items:
                part.read(reading, item, key)
            return
        for i in range(max(0, count - _MOST_OF_A_PILE), count):
            part.read(reading, items[i], key)
        for i in range(min(count, 2)):
            part.read(reading, items[count - 1 - i], feature("latest", key, i))
        if count <= _LONGEST_HANDFUL:
            _count_alike(reading, items, key)
        if reading.kind == WHOLE and self.name:
            reading.rows.append((self, value, key))

    @cython.cfunc
    def point(
        self,
        reading: Reading,
        value: Any,
        key: cython.uint,
        move: Phrase,
        depth: cython.int,
        first: cython.int,
    ) -> cython.void:
        if depth:
            self.read(reading, value, key)
        else:
            _count_named(reading, _items(value), key, move)


@cython.cclass
class _Map(Field):
    @cython.cfunc
    def read(self, reading: Reading, value: Any, key: cython.uint) -> cython.void:
        part: Field = self.parts[0]
        for name in sorted(value, key=str) if isinstance(value, dict) else ():
            entry: Phrase = reading.phrase(name)
            which: cython.int = entry.number[0] if entry.numbers else entry.all_cards[0]
            if self.is_seat:
                which = reading.seat(which)
            part.read(reading, value[name], feature("entry", key, entry.pattern, entry.suit, which))


_FIELDS = {
    Kind.VALUE: _Value,
    Kind.CARDS: _Cards,
    Kind.PLAYS: _Plays,
    Kind.RECORD: _Record,
    Kind.BY_SEAT: _BySeat,
    Kind.ROW: _Row,
    Kind.PILE: _Pile,
    Kind.MAP: _Map,
}


def field_for(shape: Shape) -> Field:
    return _FIELDS[shape.kind](shape)


def whole_number(value: Any) -> cython.int:
    """Any value as a number that C can hold. It is 0 for what isn't a number."""
    if not isinstance(value, (int, float)) or value != value:
        return 0
    if -_LARGEST_NUMBER < value < _LARGEST_NUMBER:
        return int(value)
    return _LARGEST_NUMBER if value > 0 else -_LARGEST_NUMBER


@cython.cfunc
def _items(value: Any) -> tuple[Any, ...]:
    if type(value) is tuple:
        return value
    if isinstance(value, (set, frozenset)):  # Their own order differs from process to process.
        return tuple(sorted(value, key=str))
    return tuple(value) if isinstance(value, (tuple, list)) else ()


@cython.cfunc
def _count_alike(reading: Reading, items: tuple[Any, ...], key: cython.uint) -> cython.void:
    """How many of a handful of small numbers are alike, as with dice."""
    i: cython.int
    for i in range(len(items)):
        item = items[i]
        if type(item) is int and 0 <= item <= 12 and items.index(item) == i:
            alike: cython.int = items.count(item)
            reading.add(feature("alike", key, whole_number(item), alike))


@cython.cfunc
def _count_named(
    reading: Reading, items: tuple[Any, ...], key: cython.uint, move: Phrase
) -> cython.void:
    """How often each of a move's numbers is among the items."""
    i: cython.int
    if items and type(items[0]) is int:
        for i in range(move.numbers):
            times: cython.int = items.count(move.number[i])
            reading.add(feature("named", key, i, times))


@cython.cfunc
@cython.exceptval(check=False)
def _rounded(number: cython.int, bits: cython.int) -> cython.int:
    """Towards zero, keeping this many of its leading bits."""
    dropped: cython.int = max(0, highest(abs(number) | 1) + 1 - bits)
    size: cython.int = abs(number) >> dropped << dropped
    return size if number >= 0 else -size
