"""What a table shows: its public face, each seat's own update, and the spectators'."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from emptyseat.api.events import next_number
from emptyseat.api.problems import Problem
from emptyseat.api.seat import Update
from emptyseat.api.tables import TableInfo
from emptyseat.bus.requests import BUS_VERSION, Admission, Claim
from emptyseat.coordinator.table import clock
from emptyseat.coordinator.table.lobby.seats import needs_every_ready, seats_to_drop_in_to
from emptyseat.coordinator.table.messages import Answer
from emptyseat.coordinator.table.state import TableState
from emptyseat.stored.table import as_time

_encode = msgspec.json.Encoder().encode


def describe(state: TableState) -> TableInfo:
    stored = state.stored
    referee = None if stored.over else state.begun
    drop_in = stored.settings.drop_in and bool(seats_to_drop_in_to(stored))
    seats = [seat.info() if seat else None for seat in stored.seats]
    if stored.lobby and needs_every_ready(stored):
        for info, seat in zip(seats, stored.seats, strict=True):
            if info and seat and seat.player:
                info.ready = seat.ready
    return TableInfo(
        id=stored.id,
        game=stored.game,
        stage=stored.stage,
        turn=len(stored.moves),
        seats=seats,
        host=stored.host,
        code=stored.code if stored.lobby or drop_in else None,
        commitment=stored.commitment,
        hints=stored.settings.hints,
        scores=referee.scores() if referee else stored.scores,
        closed=stored.closed,
        options=stored.options,
        to_move=state.to_move,
        created_at=as_time(stored.created_at),
        moved_at=as_time(stored.stepped_at),
        paused=stored.paused_at is not None,
        bots_at=as_time(stored.lobby.bots_at) if stored.lobby and None in stored.seats else None,
        chat=stored.settings.chat,
        rematch_of=stored.origin.rematch_of,
        rematch=state.rematch,
        starts_at=as_time(stored.lobby.starts_at) if stored.lobby else None,
        correspondence=stored.settings.correspondence,
        drop_in=drop_in,
        seating=stored.seating or None,
        dealing=state.referee.dealing if stored.lobby and state.referee else None,
    )


def admission(state: TableState, numbers: list[int]) -> Answer:
    """The table, with what the gateway needs to make these seats' tokens."""
    claims = [Claim(state.stored.channel(n), state.stored.seat(n).stay) for n in numbers]
    return Answer(Admission(describe(state), claims, numbers))


def admission_of(state: TableState, player_ids: Iterable[str]) -> Answer:
    """Admits those of the players who have a seat."""
    if numbers := [n for n in map(state.stored.seat_of, player_ids) if n is not None]:
        return admission(state, numbers)
    return Answer(refusal=Problem("not_found", "that player has no seat at this table"))


def updates(
    state: TableState,
    channels: Collection[int],
    *,
    with_news: bool,
    since_turn: int | None = None,
    greeting: bool = False,
) -> dict[int, bytes]:
    """The update for each channel's person, as JSON. The news is the latest move, and what it did.

    A channel whose seat has just been freed gets one with no connection and no view.
    """
    stored, sockets, referee = state.stored, state.presence.sockets, state.begun
    update, movers = _what_all_know(state, with_news, since_turn), state.movers()
    if greeting and state.referee:
        update.table.dealing = state.referee.dealing
    table: Any = msgspec.Raw(_encode(update.table))  # Once, for all of them.
    update.table, encoded, turn = table, {}, len(stored.moves)
    for number, seat in enumerate(stored.seats):
        if seat is None or not seat.stay:
            continue
        if (channel := number if seat.channel is None else seat.channel) in channels:
            socket = sockets.get(seat.stay)
            update.seat, update.connection = number, socket.connection if socket else None
            if seat.dropped_in and seat.played_by:  # A spectator, until they are dealt a hand.
                update.view, update.turn = referee and referee.public_view(), None
            else:
                update.view = referee and referee.view(number, stored)
                update.turn = movers[number] if movers.get(number, turn) > turn else None
            if len(movers) > 1:  # Each of them has a clock of their own.
                awaited = state.awaited()
                _show_deadline(update, state, [number] if number in awaited else awaited)
            encoded[channel] = _encode(update)
    for channel in channels:
        if channel not in encoded:
            update.seat, update.connection, update.view, update.turn = channel, None, None, None
            encoded[channel] = _encode(update)
    return encoded


def public_update(state: TableState, *, with_news: bool, since_turn: int | None = None) -> bytes:
    """The update for spectators, as JSON."""
    update, referee = _what_all_know(state, with_news, since_turn), state.begun
    update.table.code, update.view = None, referee and referee.public_view()
    return _encode(update)


def _what_all_know(state: TableState, with_news: bool, since_turn: int | None) -> Update:
    stored, referee = state.stored, state.begun
    events: Any = (
        _joined([*state.earlier_events, referee.events(stored.steps)])
        if referee and with_news
        else []
    )
    update = Update(
        version=BUS_VERSION,
        revision=stored.revision + (state.rematch is not None and stored.stage == "finished"),
        connection=None,
        seat=None,
        table=describe(state),
        view=None,
        last_move=state.last_move if with_news else None,
        events=events,
        events_from=state.events_from if with_news else None,
        next_event=next_number(stored.steps),
        deadline=None,
        time_left_ms=None,
        record=stored.record(),
    )
    _show_deadline(update, state, state.awaited())
    if since_turn is not None:
        update.before_missed, update.missed = (
            referee.moves_since(since_turn) if referee else ([], [])
        )
        for move in update.missed:
            move.forced = move.turn in stored.forced
        update.missed_from = len(stored.moves) - len(update.missed)
    return update


def _show_deadline(update: Update, state: TableState, seats: list[int]) -> None:
    if (deadline := clock.last_deadline(state.stored, seats)) is not None:
        update.deadline = round(1000 * deadline) / 1000
        update.time_left_ms = max(0, round(1000 * (deadline - state.now)))


def _joined(lists: list[msgspec.Raw]) -> msgspec.Raw:
    """One JSON list of the items of several."""
    if len(lists) == 1:
        return lists[0]
    return msgspec.Raw(b"[%b]" % b",".join(filter(None, (bytes(each)[1:-1] for each in lists))))
