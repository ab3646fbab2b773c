"""The border between a table and its match, so that a crash in a game's rules ends one table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar, TypeVarTuple

import msgspec

from emptyseat.api.events import numbered
from emptyseat.api.seat import MissedMove, NumberedEvent
from emptyseat.coordinator.table.recent_moves import RecentMoves
from emptyseat.errors import IllegalMove, UnreadableMove
from emptyseat.games import Dealing, together
from emptyseat.games.game import AnyState, Verdict
from emptyseat.games.match import Match
from emptyseat.stored.table import Sealed, StoredTable

Ts = TypeVarTuple("Ts")
T = TypeVar("T")
_encode = msgspec.json.Encoder().encode
# A result of the wrong type must fail here, or it would be stored and the table be unreadable.
_convert = msgspec.convert


class RulesCrashed(Exception):
    """A game's own code failed, so its table can't go on. The cause says how."""


def _blaming_the_game(method: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    refusals = (IllegalMove, UnreadableMove) if method.__name__ in ("play", "seal") else ()

    @wraps(method)
    def call(*args: *Ts) -> T:
        try:
            return method(*args)
        except refusals:
            raise
        except Exception as error:
            raise RulesCrashed from error

    return call


@dataclass(slots=True)
class Referee:
    """A match whose every method raises RulesCrashed if the game's code fails.

    `play` and `seal` also raise UnreadableMove or IllegalMove, and then change nothing.
    """

    match: Match
    recent_moves: RecentMoves
    dealing: Dealing | None
    """How the game uses its shuffles, if it says."""
    choosing_together: bool = False
    """Whether several seats were choosing, when `open_turns` was last asked."""

    @_blaming_the_game
    def play(self, move: str) -> tuple[str, str]:
        """Makes a move, and gives it as it is stored and as the other seats see it."""
        move = _convert(self.match.play(move), str)
        return move, _convert(self.match.game.public_move(move), str)

    @_blaming_the_game
    def seal(self, seat: int, move: str, stored: StoredTable) -> str:
        """Referees a move that is chosen ahead of its turn, and gives it as it is stored."""
        sealed = _moves(stored.sealed)
        return _convert(together.seal(self.match.state, seat, len(stored.moves), sealed, move), str)

    @_blaming_the_game
    def shuffled(self, order: Sequence[int]) -> None:
        self.match.shuffled(order)
        self.recent_moves.orders.append(order)

    @_blaming_the_game
    def open_turns(self, turn: int, sealed: Mapping[int, Sealed]) -> dict[int, int]:
        """Each seat that may choose now, with the turn that its move will have."""
        state = self.match.state
        self.choosing_together = bool(state.together())
        if self.choosing_together:
            return together.open_turns(state, turn, _moves(sealed))
        return {} if state.to_move is None else {state.to_move: turn}

    @_blaming_the_game
    def legal(self, seat: int, stored: StoredTable) -> tuple[str, ...]:
        return tuple(self._as_chosen_by(seat, stored).legal())

    @_blaming_the_game
    def default_move(self, seat: int, stored: StoredTable) -> str:
        return self._as_chosen_by(seat, stored).default_move()

    @_blaming_the_game
    def view(self, seat: int, stored: StoredTable) -> msgspec.Raw:
        return msgspec.Raw(_encode(self._as_chosen_by(seat, stored).view(seat)))

    @_blaming_the_game
    def nearly_over(self) -> bool:
        return self.match.state.nearly_over()

    @_blaming_the_game
    def public_view(self) -> msgspec.Raw:
        view = self.match.state.public_view()
        return msgspec.Raw(_encode(view and msgspec.structs.replace(view, seat=None)))

    @_blaming_the_game
    def moves_since(self, turn: int) -> tuple[list[NumberedEvent], list[MissedMove]]:
        return self.recent_moves.since(turn)

    @_blaming_the_game
    def seconds_to_show(self) -> float:
        return float(self.match.state.seconds_to_show())

    @_blaming_the_game
    def events(self, steps: int) -> msgspec.Raw:
        return msgspec.Raw(_encode(numbered(self.match.state.events(), steps)))

    @_blaming_the_game
    def scores(self) -> list[int]:
        return self._by_seat(_convert(self.match.state.scores(), list[int]))

    @_blaming_the_game
    def settled(self) -> list[tuple[int, Verdict]]:
        """The seats whose results no later move can change."""
        settled = self.match.state.settled
        found = [(seat, verdict) for seat in range(self.match.seats) if (verdict := settled(seat))]
        return found and _convert(found, list[tuple[int, Verdict]])

    @_blaming_the_game
    def verdicts(self) -> list[Verdict]:
        return self._by_seat(_convert(self.match.game.verdicts(self.scores()), list[Verdict]))

    @_blaming_the_game
    def checkpoint(self) -> msgspec.Struct | None:
        """The game's checkpoint, if it has them. Call it after each move and shuffle."""
        if (checkpoint := self.match.state.checkpoint()) is not None:
            self.recent_moves.note(checkpoint)
        return checkpoint

    def _by_seat(self, values: list[T]) -> list[T]:
        if len(values) != self.match.seats:
            raise ValueError("one is needed for each seat")
        return values

    def _as_chosen_by(self, seat: int, stored: StoredTable) -> AnyState:
        state = self.match.state
        if not self.choosing_together or stored.over:
            return state
        return together.as_chosen_by(state, seat, len(stored.moves), _moves(stored.sealed))


def _moves(sealed: Mapping[int, Sealed]) -> dict[int, str]:
    return {turn: each.move for turn, each in sealed.items()}
