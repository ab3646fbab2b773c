"""Numbers a match's events, so that a client knows which it has seen.

A step is a move or a shuffle. Each has a block of numbers, so no count of events is kept.
"""

from collections.abc import Iterable

from msgspec.structs import astuple

from emptyseat.api.seat import NumberedEvent
from emptyseat.games import Event

_NUMBERS_A_STEP = 10_000


def next_number(steps: int) -> int:
    """The number of the first event that can follow so many steps."""
    return _NUMBERS_A_STEP * steps


def numbered(events: Iterable[Event], steps: int) -> list[NumberedEvent]:
    """The events of the last of so many steps."""
    first = next_number(max(0, steps - 1))
    return [NumberedEvent(*astuple(event), number=n) for n, event in enumerate(events, first)]
