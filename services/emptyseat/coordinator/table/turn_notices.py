"""Announces each person's turn at a correspondence table, at least once.

A wait is marked as announced only once its notice is safe, so a new owner announces the rest.
"""

from collections.abc import Iterator

from emptyseat.api.webhooks import TableTurn, TurnNotice
from emptyseat.coordinator.table.state import TableState
from emptyseat.stored.table import Wait, as_time


def unannounced(state: TableState) -> Iterator[tuple[Wait, TableTurn]]:
    """The turns still to announce. One who is away has none: their stand-in moves at once."""
    stored = state.stored
    for wait in stored.waits:
        seat = stored.seat(wait.seat)
        if wait.what == "move" and not wait.announced and seat.awaited and seat.player_id:
            notice = TurnNotice(
                table=stored.id,
                turn=state.movers()[wait.seat],
                seat=wait.seat,
                player_id=seat.player_id,
                deadline=as_time(wait.until),
            )
            yield wait, TableTurn(as_time(wait.since), notice)


def mark_announced(state: TableState, turn: TableTurn) -> None:
    for wait, its_turn in unannounced(state):
        wait.announced = its_turn == turn
