"""What a table shows: its public face, and each seat's own update."""

import math
from collections.abc import Iterable
from typing import Any

import msgspec

from emptyseat.api.seat import Update
from emptyseat.api.tables import TableInfo
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.coordinator.table.stages import TableState
from emptyseat.stored.table import as_time


def describe(state: TableState) -> TableInfo:
    stored = state.stored
    referee = state.referee if stored.shuffles and not stored.over else None
    return TableInfo(
        id=stored.id,
        game=stored.game,
        stage=stored.stage,
        turn=len(stored.moves),
        seats=[seat.info() if seat else None for seat in stored.seats],
        host=stored.host,
        code=stored.code if stored.stage == "lobby" else None,
        commitment=stored.commitment,
        hints=stored.settings.hints,
        scores=referee.scores() if referee else stored.scores,
        closed=stored.closed,
        options=stored.options,
        to_move=state.to_move,
        created_at=as_time(stored.created_at),
        moved_at=as_time(stored.stepped_at),
    )


def updates(state: TableState, seats: Iterable[int], *, with_news: bool) -> dict[int, bytes]:
    """Each seat's update as JSON. The news is the latest move, and what it did.

    A seat that has just been freed gets one with no connection and no view.
    """
    stored, presence = state.stored, state.presence
    referee = state.referee if stored.shuffles else None
    waiting = presence.deadline < math.inf and state.awaited()
    events: Any = referee.events() if referee and with_news else []
    update = Update(
        version=BUS_VERSION,
        revision=stored.revision,
        connection=None,
        seat=0,
        table=describe(state),
        view=None,
        last_move=state.last_move if with_news else None,
        events=events,
        deadline=round(presence.deadline, 3) if waiting else None,
        record=stored.record(),
    )
    encoded = {}
    for seat in seats:
        link = presence.links.get(seat)
        update.seat, update.connection = seat, link.connection if link else None
        update.view = referee.view(seat) if referee and link else None
        encoded[seat] = msgspec.json.encode(update)
    return encoded
