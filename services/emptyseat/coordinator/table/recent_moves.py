"""A match's latest moves as the whole table saw them, for someone who is catching up.

Nothing is kept as moves are made. When asked, a second copy of the match is played up to the
present, so a table that nobody asks pays nothing, and a new owner answers as the old one would.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from emptyseat.api.events import numbered
from emptyseat.api.seat import MissedMove, NumberedEvent
from emptyseat.games.game import AnyState, Options
from emptyseat.games.match import Match
from emptyseat.stored.table import StoredTable

MOST_MOVES = 50
_MOST_BYTES = 128 << 10
"""The most that missed moves may take: half of NATS's smallest limit. Carrom can reach it."""
_MOVES_BETWEEN_CHECKPOINTS = 10


class _Start(NamedTuple):
    """A position to replay from, after so many of the match's moves and shuffles."""

    moves: int
    orders: int
    checkpoint: Any
    """The game's checkpoint at that position, or None for the start of the match."""


class RecentMoves:
    def __init__(
        self, match: Match, options: Options, stored: StoredTable, orders: Iterable[Sequence[int]]
    ) -> None:
        self.orders = list(orders)
        """The shuffles that `match` has taken."""
        self._match = match
        self._options = options
        self._first_turn = len(stored.moves) - len(match.moves)
        self._first_step = self._first_turn + len(stored.shuffles) - len(self.orders)
        self._starts = [_Start(0, 0, stored.checkpoint)]
        self._copy: _Copy | None = None

    def note(self, checkpoint: msgspec.Struct) -> None:
        """Keeps two recent checkpoints, since a game that has them is slow to replay."""
        moves = len(self._match.moves)
        if moves >= self._starts[-1].moves + _MOVES_BETWEEN_CHECKPOINTS:
            self._starts = [self._starts[-1], _Start(moves, len(self.orders), checkpoint)]

    def since(self, turn: int) -> tuple[list[NumberedEvent], list[MissedMove]]:
        """The moves from that turn on, or the last of them, after the events that led up to it."""
        if turn >= self._first_turn + len(self._match.moves):
            return [], []
        start = self._starts[0]
        if self._copy is None or self._copy.moves < start.moves:
            self._copy = _Copy(self._state_at(start), start, self._first_step)
        self._copy.catch_up(self._match, self.orders, self._first_turn)
        told = self._copy.told
        led_up = {0: self._copy.opening} | {move.turn + 1: move.events for move in told}
        return led_up.get(turn, []), [move for move in told if move.turn >= turn]

    def _state_at(self, start: _Start) -> AnyState:
        game, seats = self._match.game, self._match.seats
        if start.checkpoint is None:
            return game.start(seats, self._options)
        as_stored = msgspec.json.decode(msgspec.json.encode(start.checkpoint))
        return game.restore(seats, self._options, as_stored)


class _Copy:
    """The second copy of a match, and what its latest moves showed."""

    def __init__(self, state: AnyState, start: _Start, first_step: int) -> None:
        self.moves, self._orders = start.moves, start.orders
        self.told: deque[MissedMove] = deque(maxlen=MOST_MOVES)
        self.opening: list[NumberedEvent] = []
        """The events from before the match's first move, for as long as that is told."""
        self._state = state
        self._first_step = first_step

    def catch_up(self, match: Match, orders: Sequence[Sequence[int]], first_turn: int) -> None:
        self._shuffle(orders)
        for move in match.moves[self.moves :]:
            seat = self._state.to_move
            assert seat is not None
            self._state.play(move)
            self.moves += 1
            if len(match.moves) - self.moves >= MOST_MOVES:
                self.told.clear()
            else:
                turn, seen = first_turn + self.moves - 1, match.game.public_move(move)
                self.told.append(MissedMove(turn=turn, seat=seat, move=seen, events=self._events()))
            self._shuffle(orders)
        while len(msgspec.json.encode(list(self.told))) > _MOST_BYTES:
            self.told.popleft()
        if not self.told or self.told[0].turn:
            self.opening = []

    def _shuffle(self, orders: Sequence[Sequence[int]]) -> None:
        while self._state.chance and self._orders < len(orders):
            self._state.shuffled(orders[self._orders])
            self._orders += 1
            if self.told:
                self.told[-1].events += self._events()
            elif not self.moves:
                self.opening += self._events()

    def _events(self) -> list[Any]:
        """The latest step's events, as JSON, which takes a fraction of the memory."""
        events = numbered(self._state.events(), self._first_step + self.moves + self._orders)
        return [msgspec.Raw(msgspec.json.encode(event)) for event in events]
