"""Stands a match still while every person is away, for `pause_seconds` in all."""

import math

from emptyseat.stored.table import StoredTable


def advance(stored: StoredTable, now: float) -> bool:
    """Begins or ends a pause, if that is due. True if one has just ended."""
    nobody_here = not any(seat.awaited for seat in stored.people().values())
    if stored.paused_at is None:
        time_left = stored.paused_for < stored.settings.pause_seconds
        if nobody_here and time_left and stored.people():
            stored.paused_at = now
        return False
    if now >= ends_at(stored):
        stored.paused_for = stored.settings.pause_seconds
    elif nobody_here:
        return False
    else:
        stored.paused_for += max(0.0, now - stored.paused_at)
    stored.paused_at = None
    return True


def ends_at(stored: StoredTable) -> float:
    """When the bots will play on, if nobody has come back. Infinite unless it is paused."""
    if stored.paused_at is None:
        return math.inf
    return stored.paused_at + stored.settings.pause_seconds - stored.paused_for
