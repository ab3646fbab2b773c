"""What leaves a table: its public face, and each seat's own update."""

import math
from collections.abc import Iterable

import msgspec

from emptyseat.api.seat import Update
from emptyseat.api.tables import SeatInfo, TableInfo
from emptyseat.bots.registry import split_name
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.coordinator.table.referee import game_code
from emptyseat.coordinator.table.stages import Table
from emptyseat.coordinator.table.stored import Seat


def describe(table: Table) -> TableInfo:
    stored, match = table.stored, table.match
    playing = match is not None and stored.shuffles and not stored.over
    with game_code():
        scores = match.state.scores() if match and playing else stored.scores
    return TableInfo(
        id=stored.id,
        game=stored.game,
        stage=stored.stage,
        turn=len(stored.moves),
        seats=[_seat_info(seat) if seat else None for seat in stored.seats],
        host=stored.host,
        code=stored.code if stored.stage == "lobby" else None,
        commitment=stored.commitment,
        hints=stored.settings.hints,
        scores=scores,
        closed=stored.closed,
    )


def updates(table: Table, seats: Iterable[int], *, with_news: bool) -> dict[int, bytes]:
    """Each seat's update as JSON. The news is the latest move, and what it did."""
    stored = table.stored
    state = table.match.state if table.match and stored.shuffles else None
    waiting = table.deadline < math.inf and table.awaited()
    with game_code():
        events = state.events() if state and with_news else []
    update = Update(
        version=BUS_VERSION,
        revision=stored.revision,
        connection=None,
        seat=0,
        table=describe(table),
        view=None,
        last_move=table.last_move if with_news else None,
        events=events,
        deadline=round(table.deadline, 3) if waiting else None,
        record=stored.record(),
    )
    encoded = {}
    for seat in seats:
        link = table.links.get(seat)
        update.seat, update.connection = seat, link.connection if link else None
        with game_code():
            update.view = state.view(seat) if state and link else None
            encoded[seat] = msgspec.json.encode(update)
    return encoded


def _seat_info(seat: Seat) -> SeatInfo:
    if seat.player is None:
        level, character = split_name(seat.bot or "")
        name, player_id, rating = (character or f"{level} bot").capitalize(), None, seat.rating
    else:
        name, player_id, rating = seat.player.name, seat.player.id, seat.player.rating
    return SeatInfo(
        name=name,
        player_id=player_id,
        bot=seat.bot,
        rating=rating,
        status=seat.status,
        ready=seat.ready or not seat.awaited,
    )
