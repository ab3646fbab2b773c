"""Asking whichever coordinator owns a table, through takeovers and restarts."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.questions import settle
from emptyseat.bus.requests import (
    BUS_VERSION,
    CoordinatorRequest,
    Envelope,
    FindTables,
    FoundTables,
    Reply,
)
from emptyseat.errors import Unavailable

T = TypeVar("T")
Forward = Callable[[bytes], None]

# Long enough for a dead coordinator's shards to find a new owner.
PATIENCE_SECONDS = 15.0
TRY_SECONDS = 2.5
"""After this, nobody listens for the answer to a request."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 0.3
_read_reply = msgspec.json.Decoder(Reply).decode


class CoordinatorClient:
    def __init__(self, bus: Bus, patience: float = PATIENCE_SECONDS) -> None:
        self._bus = bus
        self._patience = patience

    async def ask(self, key: str, request: CoordinatorRequest, result: type[T]) -> T:
        return msgspec.json.decode(await self.ask_for_json(key, request), type=result)

    async def find_tables(self, search: FindTables) -> list[str]:
        """Live tables' ids, in order. Each coordinator is asked once, for all of its shards."""
        ids: set[str] = set()
        unsearched = set(range(subjects.SHARDS))
        while unsearched:
            found = await self.ask(subjects.key_in(min(unsearched)), search, FoundTables)
            ids.update(found.tables)
            unsearched.difference_update(found.shards)
        return sorted(ids)[: search.limit]

    async def ask_for_json(
        self, key: str, request: CoordinatorRequest, forward: Forward | None = None
    ) -> msgspec.Raw:
        """Asks until answered. Raises Refused, and only `unavailable` may have had an effect.

        `forward` gets the result as soon as it is read, so that a gateway can send it in one write
        with the update that came just before.
        """
        data = msgspec.json.encode(Envelope(BUS_VERSION, request))
        subject = subjects.table(key)
        give_up_at, pause = time.monotonic() + self._patience, _FIRST_PAUSE
        while True:
            answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
            try:
                self._bus.ask(subject, data, TRY_SECONDS, partial(_hear, answer, forward))
                reply = await answer
            except Unavailable:
                cause = self._bus.trouble() or "no coordinator answered in time"
            else:
                if reply.error is None:
                    return reply.result
                if reply.error.code != "unavailable":
                    raise Refused.of(reply.error)
                cause = reply.error.message
            if time.monotonic() + pause >= give_up_at:
                raise Refused("unavailable", cause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)


def _hear(answer: asyncio.Future[Reply], forward: Forward | None, data: bytes | Exception) -> None:
    try:
        reply = _read_reply(data) if isinstance(data, bytes) else data
    except msgspec.DecodeError as error:
        reply = error
    settle(answer, reply)
    if forward and isinstance(reply, Reply) and reply.error is None:
        forward(bytes(reply.result))
