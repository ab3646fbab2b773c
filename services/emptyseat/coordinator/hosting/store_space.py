"""Refuses new tables before JetStream fills, which keeps room for live ones and for the lease.

Every bucket shares one quota, past which NATS refuses all writes. It doesn't tell its clients
that quota, so the operator does.
"""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass

import structlog

from emptyseat.bus.bucket import Bucket, Usage, patiently
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.metrics import Metrics
from emptyseat.errors import Unavailable

log = structlog.get_logger()
BUCKETS = ("tables", "finished", "archive", "invites", "placements", "voided", "leases")
_FULL_SHARE = 0.9
"""The rest is for what no measurement has seen yet, such as other coordinators' newest tables."""
_SEED_BYTES = 256
"""What the dealer stores for one table. Its buckets are in an account that we can't read."""


@dataclass(frozen=True)
class SpaceSettings:
    quota_bytes: int | None = None
    """What one NATS server lets us store. Without it, no table is refused."""
    table_bytes: int = 32 << 10
    """The room kept for each live table to grow: more than the longest built-in match needs."""
    check_seconds: float = 2.0


class StoreSpace:
    def __init__(self, bus: Bus, settings: SpaceSettings, metrics: Metrics) -> None:
        self._settings = settings
        self._metrics = metrics
        self._buckets = [Bucket(bus, name) for name in BUCKETS]
        self._usable = _FULL_SHARE * (settings.quota_bytes or math.inf)
        self._spoken_for = 0
        """The bytes in use at the last measurement, and the room for tables that are live since."""
        metrics.store_limit.set(settings.quota_bytes or 0)
        metrics.store_has_room.set_function(self.has_room)

    def has_room(self) -> bool:
        return self._spoken_for + self._settings.table_bytes <= self._usable

    def count_new_table(self) -> None:
        self._spoken_for += self._settings.table_bytes

    async def start(self) -> None:
        if self._settings.quota_bytes is None:
            log.warning("store_quota_unknown", advice="set EMPTYSEAT_STORE_BYTES")
        await patiently(self._measure)

    async def keep_measuring(self) -> None:
        while True:
            await asyncio.sleep(self._settings.check_seconds)
            with suppress(Unavailable):
                await self._measure()

    async def _measure(self) -> None:
        before = self._spoken_for
        found = await asyncio.gather(*(bucket.usage() for bucket in self._buckets))
        usage = dict(zip(BUCKETS, found, strict=True))
        tables = usage["tables"].keys + usage["finished"].keys
        usage["seeds"] = Usage(tables, tables * _SEED_BYTES)
        for name, each in usage.items():
            self._metrics.store_used.labels(name).set(each.size)
        used = sum(each.size for each in usage.values())
        kept = usage["tables"].keys * self._settings.table_bytes
        admitted_meanwhile = self._spoken_for - before
        self._spoken_for = used + kept + admitted_meanwhile
