"""A table's spectators at this gateway, who share one subscription and one line to the table.

So a coordinator sends a table's public update once, however many people watch, and hears little of
their hellos, however often they come and go. A limit on hellos would let one of them keep the rest
out, since they all have the same token.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

import msgspec
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from emptyseat.api.problems import Refused
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus, unsubscribe
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import Watch
from emptyseat.gateway.frames import read_header
from emptyseat.gateway.socket import Socket
from emptyseat.runtime.tasks import Tasks

_UPDATE_BACKLOG = 256
_SENDS_AT_A_TIME = 16
"""After so many, players' messages get their turn."""
_KEYS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_MOVES = msgspec.json.Decoder(list[msgspec.Raw])


@dataclass(eq=False, slots=True)
class _Spectator:
    socket: Socket
    revision: int = -1
    held: list[tuple[int, bytes]] | None = field(default_factory=list)
    """The updates that come before the hello is answered. None after that."""

    def show(self, revision: int, update: bytes) -> None:
        if self.held is not None:
            self.held.append((revision, update))
        elif revision > self.revision:
            self.revision = revision
            self.socket.send(update)

    def begin(self, revision: int, update: bytes) -> None:
        held, self.held = self.held or [], None
        for each in [(revision, update), *held]:
            self.show(*each)


@dataclass(slots=True)
class _Answer:
    """The table's answer to one request, which spectators share."""

    result: asyncio.Future[bytes | Refused] = field(default_factory=asyncio.Future)
    good_until: float = math.inf

    @property
    def fresh(self) -> bool:
        return time.monotonic() < self.good_until


class Audience:
    def __init__(
        self, table_id: str, coordinators: CoordinatorClient, tasks: Tasks, reuse_seconds: float
    ) -> None:
        self.finished_at = math.inf
        self.heard_at = time.monotonic()
        """When the table last spoke, or was last asked to."""
        self.spectators: set[_Spectator] = set()
        self._table_id = table_id
        self._coordinators = coordinators
        self._tasks = tasks
        self._reuse_seconds = reuse_seconds
        self._revision = -1
        self._answers: dict[bool, _Answer] = {}
        """The table's latest update, with and without `missed`, until there is a newer one."""

    @property
    def needed(self) -> bool:
        return bool(self.spectators) or any(answer.fresh for answer in self._answers.values())

    async def greet(self, spectator: _Spectator, since_turn: int | None) -> None:
        update = await self._latest(with_missed=since_turn is not None)
        revision = self._note(update)
        spectator.begin(revision, update if since_turn is None else _cut(update, since_turn))

    async def on_update(self, message: Msg) -> None:
        await self._show(message.data)

    async def catch_up(self) -> None:
        """Asks for the latest update, since NATS may have lost it."""
        self.heard_at, shown = time.monotonic(), self._revision
        self._answers.clear()
        try:
            update = await self._latest(with_missed=False)
        except Refused as refused:
            for spectator in list(self.spectators) if refused.code != "unavailable" else ():
                spectator.socket.refuse_and_close(refused)
            return
        if (revision := read_header(update).revision) < shown:
            self._revision = revision
            for spectator in self.spectators:
                spectator.socket.close("went_back")
        await self._show(update)

    def see_out(self) -> None:
        """Closes the sockets that have been shown the finished table."""
        for spectator in self.spectators:
            if spectator.held is None:
                spectator.socket.close("finished")

    async def _show(self, update: bytes) -> None:
        self._answers.clear()
        revision = self._note(update)
        for sent, spectator in enumerate(list(self.spectators)):
            if sent % _SENDS_AT_A_TIME == 0:
                await asyncio.sleep(0)
            spectator.show(revision, update)

    def _note(self, update: bytes) -> int:
        header = read_header(update)
        if header.revision > self._revision:
            self._revision, self.heard_at = header.revision, time.monotonic()
            self.finished_at = min(self.finished_at, self.heard_at) if header.finished else math.inf
        return header.revision

    async def _latest(self, *, with_missed: bool) -> bytes:
        """Raises Refused. All who ask at about the same time share one request."""
        if (answer := self._answers.get(with_missed)) is None or not answer.fresh:
            self._answers[with_missed] = answer = _Answer()
            self._tasks.start(self._ask(Watch(0 if with_missed else None), answer))
        latest = await asyncio.shield(answer.result)
        if isinstance(latest, Refused):
            raise Refused.of(latest.problem)
        return latest

    async def _ask(self, watch: Watch, answer: _Answer) -> None:
        try:
            update = await self._coordinators.ask_for_json(self._table_id, watch)
            answer.result.set_result(bytes(update))
        except Refused as refused:
            answer.result.set_result(refused)
        answer.good_until = time.monotonic() + self._reuse_seconds


class Audiences:
    def __init__(
        self, bus: Bus, coordinators: CoordinatorClient, tasks: Tasks, reuse_seconds: float
    ) -> None:
        self._reuse_seconds = reuse_seconds
        self._bus = bus
        self._coordinators = coordinators
        self._tasks = tasks
        self._by_table: dict[str, tuple[Audience, Subscription]] = {}
        self._subscribing = asyncio.Lock()

    async def watch(self, socket: Socket, table_id: str, since_turn: int | None) -> None:
        """Shows a table to a socket until that closes. Raises Refused."""
        spectator = _Spectator(socket)
        async with self._among(table_id, spectator) as audience:
            await socket.while_open(partial(audience.greet, spectator, since_turn))
            while (message := await socket.receive()) is not None:
                socket.refuse(Refused("forbidden", "a spectator can only watch"), message.id)

    def catch_up(self, quiet_since: float, over_by: float) -> None:
        """Asks for each quiet table's latest update, and lets go of those that are over or left."""
        for table_id, (audience, updates) in list(self._by_table.items()):
            if not audience.needed:
                del self._by_table[table_id]
                self._tasks.start(unsubscribe(updates))
            elif audience.finished_at <= over_by:
                audience.see_out()
            elif audience.spectators and audience.heard_at <= quiet_since:
                self._tasks.start(audience.catch_up())

    @asynccontextmanager
    async def _among(self, table_id: str, spectator: _Spectator) -> AsyncIterator[Audience]:
        async with self._subscribing:
            if table_id not in self._by_table:
                new = Audience(table_id, self._coordinators, self._tasks, self._reuse_seconds)
                subject = subjects.public_view(table_id)
                updates = await self._bus.subscribe(subject, new.on_update, backlog=_UPDATE_BACKLOG)
                self._by_table[table_id] = new, updates
            audience, _ = self._by_table[table_id]
            audience.spectators.add(spectator)
        try:
            yield audience
        finally:
            audience.spectators.remove(spectator)


def _cut(update: bytes, since_turn: int) -> bytes:
    """An update that has every move which the table remembers, less those before that turn."""
    keys: dict[str, object] = {**(raw := _KEYS.decode(update))}
    missed, first = _MOVES.decode(raw["missed"]), msgspec.json.decode(raw["missed_from"], type=int)
    seen = min(max(0, since_turn - first), len(missed))
    if seen:
        keys["before_missed"] = _KEYS.decode(missed[seen - 1])["events"]
    return msgspec.json.encode(keys | {"missed": missed[seen:], "missed_from": first + seen})
