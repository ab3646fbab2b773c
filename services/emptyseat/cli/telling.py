"""A record, told move by move."""

from collections.abc import Iterator

import msgspec

from emptyseat.errors import BadInput
from emptyseat.games.game import Event
from emptyseat.games.match import Match
from emptyseat.games.record import Record
from emptyseat.games.replay import replay


class ToldMove(msgspec.Struct):
    turn: int
    seat: int
    move: str
    forced: bool
    """Whether it was made on the seat's behalf."""
    events: list[Event]
    """What it did, and any deal or draw that followed."""


class Teller:
    """Give `watch` to `replay`."""

    def __init__(self, record: Record) -> None:
        self.opening: list[Event] = []
        """What happened before the first move."""
        self.moves: list[ToldMove] = []
        self._forced = set(record.forced)
        # Not left to `watch`, which doesn't see a position that needs no deal.
        self._to_move = replay(until(record, 0)).state.to_move

    def watch(self, match: Match) -> None:
        if len(match.moves) > (turn := len(self.moves)):
            assert self._to_move is not None
            self.moves.append(
                ToldMove(turn, self._to_move, match.moves[turn], turn in self._forced, [])
            )
        (self.moves[-1].events if self.moves else self.opening).extend(match.state.events())
        self._to_move = match.state.to_move

    def lines(self) -> Iterator[str]:
        yield from (event.text for event in self.opening)
        for told in self.moves:
            note = " (made for the seat)" if told.forced else ""
            yield f"{told.turn:>4}  seat {told.seat}: {told.move}{note}"
            # That a card was played goes without saying.
            yield from (f"        {event.text}" for event in told.events if event.kind != "card")


def until(record: Record, turn: int) -> Record:
    """The record as it stood when that many moves had been made. Raises BadInput."""
    if not 0 <= turn <= len(record.moves):
        raise BadInput(f"--until {turn}: the record has {len(record.moves)} moves")
    later = range(turn, len(record.moves))
    forced = [each for each in record.forced if each not in later]
    return msgspec.structs.replace(record, moves=record.moves[:turn], forced=forced)
