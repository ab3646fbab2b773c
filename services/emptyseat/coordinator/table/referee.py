"""The border between a table and its game's own code, whose methods it calls only from here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import msgspec

from emptyseat.api.seat import MissedMove, NumberedEvent
from emptyseat.coordinator.table.events import numbered
from emptyseat.coordinator.table.recent_moves import RecentMoves
from emptyseat.errors import IllegalMove, UnreadableMove
from emptyseat.games import Dealing
from emptyseat.games.game import Verdict
from emptyseat.games.match import Match

P = ParamSpec("P")
T = TypeVar("T")


class RulesCrashed(Exception):
    """A game's own code failed, so its table can't go on. The cause says how."""


def _blaming_the_game(method: Callable[P, T]) -> Callable[P, T]:
    @wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except Exception as error:
            raise RulesCrashed from error

    return call


@dataclass(frozen=True, slots=True)
class Referee:
    """A match whose every method raises RulesCrashed if the game's code fails."""

    match: Match
    recent_moves: RecentMoves

    def play(self, move: str) -> tuple[str, str]:
        """Makes a move, and gives it as it is stored and as the other seats see it.

        Raises UnreadableMove or IllegalMove, and then changes nothing.
        """
        try:
            move = self.match.play(move)
            return move, self.match.game.public_move(move)
        except (IllegalMove, UnreadableMove):
            raise
        except Exception as error:
            raise RulesCrashed from error

    @_blaming_the_game
    def shuffled(self, order: Sequence[int]) -> None:
        self.match.shuffled(order)
        self.recent_moves.orders.append(order)

    @_blaming_the_game
    def dealing(self, options: Mapping[str, Any]) -> Dealing | None:
        game = self.match.game
        declared = game.dealing(self.match.seats, game.read_options(options))
        return declared and declared.with_deck(game.deck)

    @_blaming_the_game
    def legal(self) -> tuple[str, ...]:
        return self.match.state.legal()

    @_blaming_the_game
    def default_move(self) -> str:
        return self.match.state.default_move()

    @_blaming_the_game
    def view(self, seat: int) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(self.match.state.view(seat)))

    @_blaming_the_game
    def public_view(self) -> msgspec.Raw:
        view = self.match.state.public_view()
        return msgspec.Raw(msgspec.json.encode(view and msgspec.structs.replace(view, seat=None)))

    @_blaming_the_game
    def moves_since(self, turn: int) -> tuple[list[NumberedEvent], list[MissedMove]]:
        return self.recent_moves.since(turn)

    @_blaming_the_game
    def seconds_to_show(self) -> float:
        return self.match.state.seconds_to_show()

    @_blaming_the_game
    def events(self, steps: int) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(numbered(self.match.state.events(), steps)))

    @_blaming_the_game
    def scores(self) -> list[int]:
        return self.match.state.scores()

    @_blaming_the_game
    def settled(self) -> list[tuple[int, Verdict]]:
        """The seats whose results no later move can change."""
        settled = self.match.state.settled
        return [(seat, verdict) for seat in range(self.match.seats) if (verdict := settled(seat))]

    @_blaming_the_game
    def verdicts(self) -> list[Verdict]:
        verdicts = msgspec.convert(self.match.game.verdicts(self.scores()), list[Verdict])
        if len(verdicts) != self.match.seats:
            raise ValueError("a verdict is needed for each seat")
        return verdicts

    @_blaming_the_game
    def checkpoint(self) -> msgspec.Struct | None:
        """The game's checkpoint, if it has them. Call it after each move and shuffle."""
        if (checkpoint := self.match.state.checkpoint()) is not None:
            self.recent_moves.note(checkpoint)
        return checkpoint
