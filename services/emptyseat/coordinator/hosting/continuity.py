"""Tells a live record that was written since NATS last started from one that may be an old copy.

A restore or a kill can bring back the live record of a match that has been archived and paid on,
and nothing on NATS's disks can show that. But both lose what NATS holds only in memory. So we keep
there the revision that the live tables had when we found that memory empty.
"""

from contextlib import suppress

import msgspec

from emptyseat.api.problems import Versioned, read_stored
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Entry
from emptyseat.bus.connection import Bus
from emptyseat.errors import Unavailable

START_VERSION = 1
_KEY = "tables"


class StoredStart(Versioned):
    revision: int


class Continuity:
    def __init__(self, bus: Bus, live: Bucket) -> None:
        self._starts = Bucket(bus, "starts", in_memory=True)
        self._live = live

    async def mark(self, replicas: int) -> int:
        """The noted revision, which is the present one if none was. Raises Unavailable."""
        if (start := await self._start()) is None:
            await self._starts.configure(replicas)
            start = StoredStart(START_VERSION, (await self._live.status()).latest_revision)
            with suppress(Conflict):
                await self._starts.put(_KEY, msgspec.json.encode(start), ABSENT)
        return start.revision

    async def covers(self, live: Entry) -> bool:
        """Whether NATS has surely been running ever since this record was written."""
        start = await self._start()
        return start is not None and live.revision > start.revision

    async def _start(self) -> StoredStart | None:
        try:
            entry = await self._starts.get(_KEY)
        except Unavailable:  # A lone server forgets the bucket itself.
            return None
        return entry and read_stored(entry.value, StoredStart, START_VERSION)
