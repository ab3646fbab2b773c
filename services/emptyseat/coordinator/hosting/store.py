"""Where tables are kept: live ones by shard, and finished ones for the retention."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec

from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Entry, patiently
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.table.stored import StoredTable

# A takeover asks for thousands of tables. All at once, they would overrun a cluster's queue of
# API requests, and the answers would hold up the one that renews our lease.
_READS_AT_ONCE = 256
# Ten times the longest match, and small enough that `verify` reads the record when it is indented.
_LARGEST_TABLE_BYTES = 256 << 10


def live_key(table_id: str) -> str:
    return f"{subjects.shard_of(table_id)}.{table_id}"


class TableStore:
    """Every method waits out an outage."""

    def __init__(self, bus: Bus, writable: Callable[[], Awaitable[None]]) -> None:
        self._writable = writable
        self._bus = bus
        self._live = Bucket(bus, "tables")
        self._finished = Bucket(bus, "finished")
        self._reading = asyncio.Semaphore(_READS_AT_ONCE)

    @property
    def largest_table(self) -> int:
        """The bytes past which a table must close. Its last update has its moves, and more."""
        return min(_LARGEST_TABLE_BYTES, self._bus.client.max_payload // 2)

    async def open(self, replicas: int, retention_seconds: float) -> None:
        await self._live.open(replicas)
        await self._finished.open(replicas, retention_seconds)

    async def live_ids(self, shard: int) -> list[str]:
        keys = await patiently(lambda: self._live.keys(f"{shard}.*"))
        return [key.partition(".")[2] for key in keys]

    async def read_live(self, table_id: str) -> Entry | None:
        async with self._reading:
            return await patiently(lambda: self._live.get(live_key(table_id)))

    async def read_finished(self, table_id: str) -> Entry | None:
        async with self._reading:
            return await patiently(lambda: self._finished.get(table_id))

    async def save(self, stored: StoredTable, revision: int) -> int:
        """Raises Conflict if another owner has written since `revision`."""
        stored.revision += 1
        return await self.write(stored.id, msgspec.json.encode(stored), revision)

    async def write(self, table_id: str, data: bytes, revision: int) -> int:
        await self._writable()
        return await self._live.save(live_key(table_id), data, revision)

    async def archive(self, stored: StoredTable) -> None:
        stored.revision += 1
        with suppress(Conflict):  # An earlier owner got this far, and wrote the same.
            await self._finished.save(stored.id, msgspec.json.encode(stored), ABSENT)

    async def remove_live(self, table_id: str, revision: int) -> None:
        await patiently(lambda: self._live.delete(live_key(table_id), revision))
