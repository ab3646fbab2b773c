"""The turns of a record at which a seat had a choice, each as that seat saw it."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from emptyseat.games import Record, View
from emptyseat.games.replay import positions


@dataclass(frozen=True, slots=True)
class Choice:
    turn: int
    seat: int
    rounds: int
    """How many hands or boards had begun."""
    view: View
    """Read back from JSON, as a worker reads it, so nothing of the match comes with it."""
    played: str
    """In its standard spelling."""
    forced: bool
    """Whether the move was made for the seat."""


def choices(record: Record) -> Iterator[Choice]:
    """Leaves out turns with one legal move, which no bot is asked for. Raises BadInput."""
    forced, before = set(record.forced), None
    for match in positions(record):
        if before:
            turn, seat, rounds, data = before
            view = match.game.read_view(data)
            yield Choice(turn, seat, rounds, view, match.moves[turn], turn in forced)
        state, before = match.state, None
        if state.to_move is not None and len(state.legal()) != 1:
            data = msgspec.json.encode(state.view(state.to_move))
            before = len(match.moves), state.to_move, match.rounds, data
