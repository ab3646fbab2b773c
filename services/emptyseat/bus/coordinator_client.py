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
OnOutcome = Callable[[msgspec.Raw | Exception], None]
"""Hears a request's result, or its Refused. Only `unavailable` may have had an effect."""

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

    async def ask_for_json(self, key: str, request: CoordinatorRequest) -> msgspec.Raw:
        """Asks until answered. Raises Refused, and only `unavailable` may have had an effect."""
        result: asyncio.Future[msgspec.Raw] = asyncio.Future()
        call = self.call(key, request, partial(settle, result))
        try:
            return await result
        finally:
            call.abandon()

    def call(self, key: str, request: CoordinatorRequest, on_outcome: OnOutcome) -> "Call":
        """Asks until answered, with no task. `on_outcome` is called once, and never from here."""
        data = msgspec.json.encode(Envelope(BUS_VERSION, request))
        call = Call(self._bus, subjects.table(key), data, self._patience, on_outcome)
        call.send()
        return call


class Call:
    """One request, which is sent again until it is answered or its patience runs out."""

    __slots__ = ("_bus", "_data", "_give_up_at", "_on_outcome", "_pause", "_subject")

    def __init__(
        self, bus: Bus, subject: str, data: bytes, patience: float, on_outcome: OnOutcome
    ) -> None:
        self._bus, self._subject, self._data = bus, subject, data
        self._give_up_at, self._pause = time.monotonic() + patience, _FIRST_PAUSE
        self._on_outcome: OnOutcome | None = on_outcome

    def abandon(self) -> None:
        self._on_outcome = None

    def send(self) -> None:
        if self._on_outcome is None:
            return
        try:
            self._bus.ask(self._subject, self._data, TRY_SECONDS, self._hear)
        except Unavailable as error:
            asyncio.get_running_loop().call_soon(self._hear, error)
        except Refused as too_large:
            asyncio.get_running_loop().call_soon(self._end, too_large)

    def _hear(self, answer: bytes | Unavailable) -> None:
        if isinstance(answer, Unavailable):
            self._try_again(self._bus.trouble() or "no coordinator answered in time")
            return
        try:
            reply = _read_reply(answer)
        except msgspec.DecodeError as error:
            self._end(error)
            return
        if reply.error is None:
            self._end(reply.result)
        elif reply.error.code == "unavailable":
            self._try_again(reply.error.message)
        else:
            self._end(Refused.of(reply.error))

    def _try_again(self, cause: str) -> None:
        if time.monotonic() + self._pause >= self._give_up_at:
            self._end(Refused("unavailable", cause))
        else:
            asyncio.get_running_loop().call_later(self._pause, self.send)
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    def _end(self, outcome: msgspec.Raw | Exception) -> None:
        if self._on_outcome is not None:
            self._on_outcome(outcome)
