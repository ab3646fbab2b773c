"""What a table shows: its public face, each seat's own update, and the spectators'."""

import math
from collections.abc import Iterable
from typing import Any

import msgspec

from emptyseat.api.seat import Update
from emptyseat.api.tables import SeatInfo, TableInfo
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.coordinator.table.stages import TableState
from emptyseat.games import Dealing
from emptyseat.stored.table import Seat, StoredTable, as_time

_encode = msgspec.json.Encoder().encode


def describe(state: TableState) -> TableInfo:
    stored = state.stored
    referee = None if stored.over else state.begun
    in_lobby = stored.stage == "lobby"
    return TableInfo(
        id=stored.id,
        game=stored.game,
        stage=stored.stage,
        turn=len(stored.moves),
        seats=[_seat_info(stored, seat) if seat else None for seat in stored.seats],
        host=stored.host,
        code=stored.code if in_lobby else None,
        commitment=stored.commitment,
        hints=stored.settings.hints,
        scores=referee.scores() if referee else stored.scores,
        closed=stored.closed,
        options=stored.options,
        to_move=state.to_move,
        created_at=as_time(stored.created_at),
        moved_at=as_time(stored.stepped_at),
        paused=stored.paused_at is not None,
        bots_at=as_time(stored.bots_at) if in_lobby and None in stored.seats else None,
        chat=stored.settings.chat,
        rematch_of=stored.rematch_of,
        dealing=_dealing(state) if in_lobby else None,
    )


def updates(
    state: TableState,
    channels: Iterable[int],
    *,
    with_news: bool,
    since_turn: int | None = None,
    greeting: bool = False,
) -> dict[int, bytes]:
    """The update for each channel's person, as JSON. The news is the latest move, and what it did.

    A channel whose seat has just been freed gets one with no connection and no view.
    """
    presence, referee = state.presence, state.begun
    seats, update = presence.channels(), _what_all_know(state, with_news, since_turn)
    if greeting:
        update.table.dealing = _dealing(state)
    table: Any = msgspec.Raw(_encode(update.table))  # Once, for all of them.
    update.table, encoded = table, {}
    for channel in channels:
        if (seat := seats.get(channel)) is None:
            update.seat, update.connection, update.view = channel, None, None
        else:
            update.seat, update.connection = seat, presence.links[seat].connection
            update.view = referee and referee.view(seat)
        encoded[channel] = _encode(update)
    return encoded


def public_update(state: TableState, *, with_news: bool, since_turn: int | None = None) -> bytes:
    """The update for spectators, as JSON."""
    update, referee = _what_all_know(state, with_news, since_turn), state.begun
    update.table.code, update.view = None, referee and referee.public_view()
    return _encode(update)


def _what_all_know(state: TableState, with_news: bool, since_turn: int | None) -> Update:
    stored, presence, referee = state.stored, state.presence, state.begun
    waiting = presence.deadline < math.inf and state.awaited()
    events: Any = referee.events() if referee and with_news else []
    update = Update(
        version=BUS_VERSION,
        revision=stored.revision,
        connection=None,
        seat=None,
        table=describe(state),
        view=None,
        last_move=state.last_move if with_news else None,
        events=events,
        deadline=round(presence.deadline, 3) if waiting else None,
        time_left_ms=max(0, round(1000 * (presence.deadline - state.now))) if waiting else None,
        record=stored.record(),
    )
    if since_turn is not None:
        update.missed = referee.moves_since(since_turn) if referee else []
        update.missed_from = len(stored.moves) - len(update.missed)
    return update


def _dealing(state: TableState) -> Dealing | None:
    return state.referee.dealing(state.stored.options) if state.referee else None


def _seat_info(stored: StoredTable, seat: Seat) -> SeatInfo:
    info = seat.info()
    if stored.rematch_of and stored.stage == "lobby" and seat.player:
        info.ready = seat.ready  # A rematch waits even for those who are away.
    return info
