# cython: initializedcheck=False, auto_pickle=False
"""Turns a view and its legal moves into a position for the network."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import cython
from cython.cimports.emptyseat.bots.learned.cards_kernel import Cards, Order
from cython.cimports.emptyseat.bots.learned.fields_kernel import (
    Field,
    Phrase,
    Reading,
    whole_number,
)
from cython.cimports.emptyseat.bots.learned.memory import Ints, Keys
from cython.cimports.emptyseat.bots.learned.position_kernel import (
    MOST_MOVES,
    MOST_SEATS,
    MOVE,
    NO_SUIT,
    SECRET,
    WHOLE,
    Position,
    Vocabulary,
    feature,
)

from emptyseat.bots.learned.deck import Deck, code_of
from emptyseat.bots.learned.fields_kernel import field_for
from emptyseat.bots.learned.memory import zeros
from emptyseat.bots.learned.plan import Plan, Trait
from emptyseat.games.game import AnyGame, Game, View

_MOST_PATTERNS = cython.declare(cython.int, 64)
_RANKINGS_KEPT = 64


@cython.final
@cython.cclass
class _Choices:
    """The patterns among a turn's moves and notes, each with the range of its first number."""

    count: cython.int
    pattern: Keys
    least: Ints
    most: Ints

    def __init__(self) -> None:
        self.count, self.pattern = 0, zeros("I", _MOST_PATTERNS)
        self.least, self.most = zeros("i", _MOST_PATTERNS), zeros("i", _MOST_PATTERNS)

    @cython.cfunc
    def include(self, phrase: Phrase) -> cython.int:
        """Returns the pattern's place. The last place takes any overflow."""
        i: cython.int
        number: cython.int = phrase.number[0]
        for i in range(self.count):
            if self.pattern[i] == phrase.pattern or i == _MOST_PATTERNS - 1:
                self.least[i], self.most[i] = min(self.least[i], number), max(self.most[i], number)
                return i
        self.pattern[self.count] = phrase.pattern
        self.least[self.count] = self.most[self.count] = number
        self.count += 1
        return self.count - 1


@cython.final
@cython.cclass
class Reader:
    """Reads one game's views. Threads may not share one."""

    position: Position
    _game: Any
    _plan: Any
    _order_under: Any
    _has_notes: cython.bint
    _has_hands: cython.bint
    _first_number: cython.int
    _fields: list[tuple[Field, int]]
    _private: list[tuple[Field, int]]
    _cards: Cards
    _reading: Reading
    _choices: _Choices

    def __init__(self, game: AnyGame, plan: Plan, vocabulary: Vocabulary) -> None:
        deck, traits = Deck(game.deck), {trait for shape in plan.fields for trait in shape.traits}
        self._game, self._plan, self._first_number = game, plan, plan.first_number
        self._order_under = lru_cache(_RANKINGS_KEPT)(partial(Order, deck))
        self._has_notes, self._has_hands = type(game).notes is not Game.notes, Trait.HAND in traits
        self._fields = [(field_for(shape), code_of(shape.name)) for shape in plan.fields]
        self._private = [each for each in self._fields if each[0].name in plan.private]
        self.position = Position(vocabulary)
        self._cards = Cards(self.position, self._order_under(None), Trait.TRICK in traits)
        self._reading, self._choices = Reading(self.position, self._cards, deck), _Choices()

    def count_unknown(self, counts: Any) -> None:
        """From now on, count the features that have no row in this Counter."""
        self.position.unknown = counts

    def read(self, view: View, others: Sequence[View] = ()) -> Position:
        """The position of the seat to move, which lasts until the next call.

        `others` are for the critic: the other seats' views, from this seat's left.
        """
        self._read_fields(view, others)
        moves = [self._phrases_of(view, move) for move in view.legal[:MOST_MOVES]]
        self._read_choices(moves)
        self.position.end_view()
        self._reading.kind = MOVE
        for phrases in moves:
            self._read_move(phrases)
        return self.position

    def read_interval(self, view: View) -> Position:
        """The position between two rounds, from which the critic judges who will win the match."""
        self._read_fields(view, ())
        self.position.whole(feature("between rounds"))
        self.position.end_view()
        return self.position

    @cython.cfunc
    def _read_fields(self, view: Any, others: Any) -> cython.void:
        field: Field
        key: cython.uint
        seat: cython.int
        reading: Reading = self._reading
        self.position.clear()
        self._cards.clear(self._order_under(self._game.ranking(view)))
        reading.seats = min(max(whole_number(self._plan.seats_of(view)), 1), MOST_SEATS)
        reading.kind, reading.holder, reading.rows = WHOLE, 0, []
        reading.viewer = max(whole_number(view.seat), 0) % reading.seats
        self.position.whole(feature("seats", reading.seats))
        self.position.suit(NO_SUIT, feature("suit", NO_SUIT))
        if not self._has_hands:  # On a board, a square may mean more to one seat than to another.
            self.position.whole(feature("viewer", reading.viewer, reading.seats))
        for field, key in self._fields:
            field.read(reading, getattr(view, field.name), key)
        self._cards.describe()
        reading.kind = SECRET
        for seat in range(1, min(len(others) + 1, reading.seats)):
            reading.holder = seat
            for field, key in self._private:
                field.read(reading, getattr(others[seat - 1], field.name), feature("of", key, seat))
        if others:
            self._cards.describe_secrets(reading.seats)

    @cython.cfunc
    def _phrases_of(self, view: Any, move: object) -> list[Phrase]:
        """The move, and then the game's notes on it."""
        phrases = [self._reading.phrase(move)]
        if self._has_notes:
            for note in self._game.notes(view, move):
                phrases.append(self._reading.phrase(note))
        return phrases

    @cython.cfunc
    def _read_choices(self, moves: list[list[Phrase]]) -> cython.void:
        """What the moves offer between them, such as the least deadwood that one leaves."""
        i: cython.int
        choices: _Choices = self._choices
        choices.count = 0
        for phrases in moves:
            for phrase in phrases:
                choices.include(phrase)
        self._reading.kind = WHOLE
        for i in range(choices.count):
            self._reading.add_number(feature("least", choices.pattern[i]), choices.least[i], False)
            if choices.most[i] != choices.least[i]:
                self._reading.add_number(
                    feature("most", choices.pattern[i]), choices.most[i], False
                )

    @cython.cfunc
    def _read_move(self, phrases: list[Phrase]) -> cython.void:
        i: cython.int
        row: Field
        key: cython.uint
        move: Phrase = phrases[0]
        suit: cython.int = NO_SUIT
        for phrase in phrases:
            self._read_phrase(phrase)
        if move.cards:
            suit = self._cards.order.suit[move.all_cards[0]]
            for i in range(move.cards):
                self._cards.describe_move(move.first_word, move.all_cards[i])
        else:
            self.position.move(feature("first word", move.first_word))
            self.position.move(feature("last word", move.last_word))
        if move.suit != NO_SUIT:
            suit = suit if move.cards else self._cards.order.in_play(move.suit)
            self._cards.describe_call(move.first_word, move.suit)
        if move.numbers:
            for row, value, key in self._reading.rows:
                key = feature("pointed at", key, move.first_word)
                row.point(self._reading, value, key, move, 0, self._first_number)
        self.position.end_move(suit)

    @cython.cfunc
    def _read_phrase(self, phrase: Phrase) -> cython.void:
        i: cython.int
        pattern: cython.uint = phrase.pattern
        self.position.move(feature("pattern", pattern, phrase.suit))
        if not phrase.numbers:
            return
        together: cython.uint = pattern
        for i in range(phrase.numbers):
            number: cython.int = phrase.number[i]
            together = feature("and", together, number)
            self._reading.add_number(feature("in a move", pattern, i), number, abs(number) < 100)
        if phrase.numbers > 1:
            self.position.move(together)
        place: cython.int = self._choices.include(phrase)
        above_least: cython.int = min(phrase.number[0] - self._choices.least[place], 8)
        is_most: cython.bint = phrase.number[0] == self._choices.most[place]
        self.position.move(feature("among the choices", pattern, above_least, is_most))
