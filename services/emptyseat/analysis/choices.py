"""The turns of a record at which a seat had a choice, each as that seat saw it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import msgspec

from emptyseat.games import Record, View
from emptyseat.games.game import AnyGame
from emptyseat.games.replay import positions


@dataclass(frozen=True)
class Choice:
    game: AnyGame
    turn: int
    seat: int
    rounds: int
    """How many hands or boards had begun."""
    view_json: bytes
    played: str
    """In its standard spelling."""
    forced: bool
    """Whether the move was made for the seat."""
    default: str | None
    """The game's default move, if this one was forced."""

    @cached_property
    def view(self) -> View:
        """Read as a worker reads it, so that nothing else of the match comes with it."""
        view: View = self.game.read_view(self.view_json)
        return view


def choices(record: Record) -> Iterator[Choice]:
    """Leaves out turns with one legal move, which no bot is asked for. Raises BadInput."""
    forced, before = set(record.forced), None
    for match in positions(record):
        if before:
            turn, seat, rounds, view, default = before
            played = match.moves[turn]
            yield Choice(match.game, turn, seat, rounds, view, played, turn in forced, default)
        state, turn, before = match.state, len(match.moves), None
        if state.to_move is not None and len(state.legal()) != 1:
            view = msgspec.json.encode(state.view(state.to_move))
            default = state.default_move() if turn in forced else None
            before = turn, state.to_move, match.rounds, view, default
