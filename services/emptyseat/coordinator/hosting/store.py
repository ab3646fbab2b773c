"""Where tables are kept: live ones by shard, and finished ones until they are archived or old."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from functools import partial

from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Entry, patiently
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.hosting.continuity import Continuity
from emptyseat.errors import Unavailable
from emptyseat.stored.table import StoredTable, read_table

# A takeover asks for thousands of tables. All at once, they would overrun a cluster's queue of
# API requests, and the answers would hold up the one that renews our lease.
_READS_AT_ONCE = 256
_WATCH_SECONDS = 1
_FIRST_SPAN = 256


def live_key(table_id: str) -> str:
    return f"{subjects.shard_of(table_id)}.{table_id}"


class TableStore:
    """Reads and writes tables. Every method waits out an outage."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._live = Bucket(bus, "tables")
        self._finished = Bucket(bus, "finished")
        self._continuity = Continuity(bus, self._live)
        self._reading = asyncio.Semaphore(_READS_AT_ONCE)
        self.had_archivers = False
        """Whether there are archivers, as of a second ago, and so with no question to NATS."""
        self.start = 0
        """The live tables' revision when NATS last started, as of a second ago."""

    @property
    def most_bytes(self) -> int:
        """The size past which a table must close, so that its last update still fits a message."""
        return self._bus.client.max_payload // 2

    async def open(self, replicas: int, retention_seconds: float) -> None:
        await self._live.open(replicas)
        await self._finished.open(replicas, retention_seconds)
        await self._watch(replicas)

    async def keep_watching(self, replicas: int) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            await self._watch(replicas)

    async def live_ids(self, shard: int) -> set[str]:
        keys = await patiently(lambda: self._live.keys(f"{shard}.*"))
        return {key.partition(".")[2] for key in keys}

    async def newest_first(self, shard: int, ids: set[str]) -> AsyncIterator[tuple[str, bytes]]:
        """Reads a shard's tables, roughly the latest written first, so that sleepers come last."""
        unread, span = set(ids), _FIRST_SPAN
        end = first = (await patiently(self._live.status)).latest_revision + 1 if ids else 0
        while unread and end > 1:
            revision = first = max(1, first - span)
            while unread:
                found = await patiently(partial(self._live.first_from, revision, f"{shard}.*"))
                if found is None or found.revision >= end:
                    break
                unread.discard(table_id := found.key.partition(".")[2])
                yield table_id, found.value
                revision = found.revision + 1
            span, end = 4 * span, first

    async def read_live(self, table_id: str) -> Entry | None:
        async with self._reading:
            return await patiently(lambda: self._live.get(live_key(table_id)))

    async def read_finished(self, table_id: str) -> Entry | None:
        async with self._reading:
            return await patiently(lambda: self._finished.get(table_id))

    def save(self, table_id: str, data: bytes, revision: int) -> Awaitable[int]:
        """Stores a live table. Raises Conflict if another owner has written since `revision`."""
        return self._live.save(live_key(table_id), data, revision)

    async def finish(self, stored: StoredTable, data: bytes) -> None:
        """Stores a finished table, unless an earlier owner got this far."""
        revision = ABSENT
        while True:
            with suppress(Conflict):
                await self._finished.save(stored.id, data, revision)
                return
            entry = await self.read_finished(stored.id)
            # A killed nats-server can bring back an archived match of the same id.
            if entry and not stored.follows(read_table(entry.value, stored.id, finished=True)):
                return
            revision = entry.revision if entry else ABSENT

    async def has_archivers(self) -> bool:
        """Whether finished tables may have moved on. The archivers' consumer outlasts them."""
        return (await patiently(self._finished.status)).consumers > 0

    async def may_be_archived(self, live: Entry) -> bool:
        """Whether a live record could be an old copy, of a match that has since been archived."""
        async with self._reading:
            return self.had_archivers and not await self._continuity.covers(live)

    async def remove_live(self, table_id: str, revision: int) -> None:
        await patiently(lambda: self._live.delete(live_key(table_id), revision))

    async def _watch(self, replicas: int) -> None:
        """Stops finished tables expiring once there are archivers, and notes a restart of NATS."""
        status = await patiently(self._finished.status)
        self.had_archivers = status.consumers > 0
        with suppress(Unavailable):
            if self.had_archivers and status.expires:
                await self._finished.configure(replicas, keep_seconds=0)
            self.start = await self._continuity.mark(replicas)
