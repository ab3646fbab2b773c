"""The table's one clock: whom it waits for, and until when. It is all in `stored.waits`.

`schedule.py` says who is waited for, and what happens when their time is up.
"""

import math
from collections.abc import Collection

from emptyseat.stored.table import StoredTable, Wait, WaitFor


def begin(stored: StoredTable, wanted: Collection[tuple[int, WaitFor]], now: float) -> None:
    """Waits for just these seats and things. A wait that is already running keeps its time."""
    stored.waits = [
        find(stored, seat, what) or _new_wait(stored, seat, what, now) for seat, what in wanted
    ]


def end(stored: StoredTable, seat: int, what: WaitFor) -> None:
    """Ends a wait, so that the next of its kind starts with the whole time."""
    stored.waits = [wait for wait in stored.waits if wait.seat != seat or wait.what != what]


def find(stored: StoredTable, seat: int, what: WaitFor) -> Wait | None:
    for wait in stored.waits:
        if wait.seat == seat and wait.what == what:
            return wait
    return None


def due(stored: StoredTable, seat: int, what: WaitFor) -> float:
    """When a seat's time is up. Never, while it is we who keep its person from the table."""
    wait, hold = find(stored, seat, what), find(stored, seat, "return")
    return math.inf if wait is None or (hold and hold.cut_off) else wait.until


def last_deadline(stored: StoredTable, seats: Collection[int]) -> float | None:
    """Until when these seats have to move or say ready. None if none of them has to."""
    times = [wait.until for wait in stored.waits if wait.seat in seats and wait.what != "return"]
    return last if times and (last := max(times)) < math.inf else None


def change_places(stored: StoredTable, other: dict[int, int]) -> None:
    """Keeps each hold with its person, and gives everyone the whole time to say ready."""
    stored.waits = [wait for wait in stored.waits if wait.what == "return"]
    for hold in stored.waits:
        hold.seat = other.get(hold.seat, hold.seat)


# Outages of ours.


def cut_off(stored: StoredTable, seat: int, since: float) -> None:
    """Stops a seat's clock, until its person is back or their hold ends."""
    if (hold := find(stored, seat, "return")) is None:
        stored.waits.append(hold := _new_wait(stored, seat, "return", since))
    if not hold.cut_off:
        hold.since, hold.cut_off = since, True


def give_back(stored: StoredTable, seat: int, now: float) -> None:
    """Returns the time for which we had cut a person off, now that they are back."""
    if (hold := find(stored, seat, "return")) and hold.cut_off:
        for wait in stored.waits:
            if wait.seat == seat and wait is not hold:
                wait.since, wait.until = now, wait.until + now - max(hold.since, wait.since)


def renew_holds(stored: StoredTable, now: float) -> None:
    """Gives each held seat a whole hold from now, when people can first come back."""
    for hold in stored.waits:
        if hold.what == "return":
            hold.until = max(hold.until, now + stored.settings.hold_seconds)


def excuse(stored: StoredTable, outage_ended: float) -> None:
    """Starts every wait again from the end of an outage, since nobody knows what that took.

    A correspondence deadline never moves. One that fell in an outage isn't held against anyone.
    """
    for wait in stored.waits:
        if stored.settings.correspondence:
            wait.cut_off |= wait.until <= outage_ended
        elif wait.since < outage_ended:
            wait.since, wait.until = outage_ended, outage_ended + _seconds(stored, wait.what)


def turn_back(stored: StoredTable, now: float) -> None:
    """Corrects stored times that came from a clock ahead of ours, so that we needn't wait."""
    ahead, stored.stepped_at = stored.stepped_at - now, now
    stored.paused_at = stored.paused_at and stored.paused_at - ahead
    for wait in () if stored.settings.correspondence else stored.waits:  # Players were told those.
        wait.since, wait.until = wait.since - ahead, wait.until - ahead
    if lobby := stored.lobby:
        lobby.closes_at -= ahead
        lobby.bots_at = lobby.bots_at and lobby.bots_at - ahead


def _new_wait(stored: StoredTable, seat: int, what: WaitFor, now: float) -> Wait:
    until = now + _seconds(stored, what)
    return Wait(seat=seat, what=what, since=now, until=until, turn=len(stored.moves))


def _seconds(stored: StoredTable, what: WaitFor) -> float:
    settings = stored.settings
    if what == "move":
        return settings.turn_seconds
    return settings.ready_seconds if what == "ready" else settings.hold_seconds
