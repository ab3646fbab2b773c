"""What a table does by itself, and when. Each rule yields alarms, at its stages in `RULES`.

An alarm both wakes the table and acts, so a rule can't forget to be woken or to be stored.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

from emptyseat.api.tables import Stage
from emptyseat.coordinator.table import clock
from emptyseat.coordinator.table.lobby import rules as lobby
from emptyseat.coordinator.table.state import AT_ONCE, Alarm, TableState
from emptyseat.stored.table import Seat, WaitFor


def catch_up(state: TableState) -> float:
    """Brings the clock into line with the table, and rings what is due. Returns the next alarm."""
    stored = state.stored
    while (people := stored.people()) or stored.lobby:
        clock.begin(stored, _whom_to_wait_for(state, people), state.now)
        first, action = math.inf, None
        for rule in RULES.get(stored.stage, ()):
            for at, act in rule(state):
                if at < first:
                    first, action = at, act
        if action is None or first > state.now:
            return first
        action()
    return math.inf


def _whom_to_wait_for(state: TableState, people: dict[int, Seat]) -> list[tuple[int, WaitFor]]:
    """The waits that should be running. One who is away has a clock too, for their return."""
    stored = state.stored
    if stored.over:
        return []
    wanted: list[tuple[int, WaitFor]] = [
        (number, "return") for number, seat in people.items() if seat.status == "held"
    ]
    if stored.paused_at is not None:
        return wanted
    if stored.stage == "playing":
        return wanted + [
            (number, "move") for number in state.movers() if not stored.seat(number).played_by
        ]
    if stored.lobby is None or lobby.counts_down(stored):
        return wanted + [(number, "ready") for number in people]
    return wanted


def end_holds(state: TableState) -> Iterator[Alarm]:
    """Stops waiting for someone without a connection, unless no gateway is up to let them back."""
    stored, presence = state.stored, state.presence
    if presence.gateways_down:
        return
    for wait in stored.waits:
        if wait.what == "return":
            yield wait.until, partial(lobby.end_hold, state, wait.seat)
    for number in presence.unheard():
        at = presence.listening_since + stored.settings.hold_seconds
        yield at, partial(lobby.end_hold, state, number)


def pause(state: TableState) -> Iterator[Alarm]:
    """Stands a match still while every person is away, for `pause_seconds` in all."""
    stored = state.stored
    left = stored.settings.pause_seconds - stored.paused_for
    if left <= 0:
        return

    def begin() -> None:
        stored.paused_at = state.now

    def end(lasted: float) -> None:
        stored.paused_at, state.unpaused_at = None, state.now
        stored.paused_for = stored.settings.pause_seconds - max(0.0, left - lasted)

    somebody_here = any(seat.awaited for seat in stored.people().values())
    if stored.paused_at is None:
        yield math.inf if somebody_here else AT_ONCE, begin
    elif somebody_here:
        yield AT_ONCE, partial(end, max(0.0, state.now - stored.paused_at))
    else:
        yield stored.paused_at + left, partial(end, left)


def deal_when_ready(state: TableState) -> Iterator[Alarm]:
    """Goes on to the next hand once everyone has said ready, or has had their time to."""
    if state.stored.paused_at is None:
        yield state.all_ready_at(), partial(state.enter, "playing")


RULES: dict[Stage, tuple[Callable[[TableState], Iterator[Alarm]], ...]] = {
    "lobby": (end_holds, lobby.alarms),
    "playing": (end_holds, pause),
    "between_hands": (end_holds, pause, deal_when_ready),
}
