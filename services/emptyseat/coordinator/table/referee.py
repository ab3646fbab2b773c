"""The border between a table and its game's own code, which is called from nowhere else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

import msgspec

from emptyseat.errors import IllegalMove, UnreadableMove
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
    def events(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(self.match.state.events()))

    @_blaming_the_game
    def scores(self) -> list[int]:
        return self.match.state.scores()

    @_blaming_the_game
    def settled(self, seat: int) -> Verdict | None:
        return self.match.state.settled(seat)

    @_blaming_the_game
    def checkpoint(self) -> msgspec.Struct | None:
        return self.match.state.checkpoint()
