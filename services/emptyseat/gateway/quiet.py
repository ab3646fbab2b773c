"""Finds the quiet seats that have missed something, with one question a shard.

An update can be lost, and a table's new owner doesn't know who is connected.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from emptyseat.api.problems import Refused
from emptyseat.bus import subjects
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import WhichAreBehind
from emptyseat.gateway.seat_connection import SeatConnection
from emptyseat.runtime.tasks import Tasks

_MOST_IN_A_QUESTION = 1000


def check(seats: Iterable[SeatConnection], coordinators: CoordinatorClient, tasks: Tasks) -> None:
    async def ask(shard: int, asking: list[SeatConnection]) -> None:
        with suppress(Refused):
            question = WhichAreBehind([seat.shown for seat in asking])
            for index in await coordinators.ask(subjects.key_in(shard), question, list[int]):
                if not (asking[index].busy or asking[index].socket.closed):
                    tasks.start(asking[index].catch_up())

    by_shard: defaultdict[int, list[SeatConnection]] = defaultdict(list)
    for seat in seats:
        by_shard[subjects.shard_of(seat.shown.table)].append(seat)
    for shard, theirs in by_shard.items():
        for start in range(0, len(theirs), _MOST_IN_A_QUESTION):
            tasks.start(ask(shard, theirs[start : start + _MOST_IN_A_QUESTION]))
