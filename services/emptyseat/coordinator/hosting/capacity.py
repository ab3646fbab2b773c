"""Decides whether there is room for one more table: in memory, in the CPU's time and in the store.

Every bucket shares one quota, past which NATS refuses all writes, so we keep room for live tables
and for the lease. The operator gives that quota, since it may be an account's or a share of one.
"""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass

import structlog

from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import Bucket, Usage, patiently
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.hosting.work_queue import WorkQueue
from emptyseat.coordinator.metrics import Metrics
from emptyseat.errors import Unavailable

log = structlog.get_logger()
BUCKETS = (
    "tables",
    "finished",
    "archive",
    "turns",
    "invites",
    "lasting_invites",
    "placements",
    "voided",
    "leases",
)
_FULL_SHARE = 0.9
"""The share of the quota that we fill. The rest is for tables that no measurement has seen."""
_SEED_BYTES = 256
"""What the dealer stores for one table. Its buckets are in an account that we can't read."""


@dataclass(frozen=True)
class SpaceSettings:
    quota_bytes: int | None = None
    """What one NATS server lets us store. Without it, no table is refused."""
    table_bytes: int = 32 << 10
    """The room kept for each live table to grow: more than the longest built-in match needs."""
    check_seconds: float = 2.0


class Capacity:
    def __init__(
        self, bus: Bus, most: int, space: SpaceSettings, work: WorkQueue, metrics: Metrics
    ) -> None:
        self.live: set[str] = set()
        """The ids of the unfinished tables in memory."""
        self._most, self._space, self._work, self._metrics = most, space, work, metrics
        self._buckets = [Bucket(bus, name) for name in BUCKETS]
        self._usable = _FULL_SHARE * (space.quota_bytes or math.inf)
        self._spoken_for = 0
        """The bytes in use at the last measurement, and the room for tables that are live since."""
        self._overload_began = self._overload_seen = -math.inf
        metrics.table_limit.set(most)
        metrics.live_tables.set_function(self.live.__len__)
        metrics.backlog.set_function(work.backlog_seconds)
        metrics.store_limit.set(space.quota_bytes or 0)
        metrics.store_has_room.set_function(self._store_has_room)

    async def start(self) -> None:
        if self._space.quota_bytes is None:
            log.warning("store_quota_unknown", advice="set EMPTYSEAT_STORE_BYTES")
        await patiently(self._measure)

    async def keep_measuring(self) -> None:
        while True:
            await asyncio.sleep(self._space.check_seconds)
            with suppress(Unavailable):
                await self._measure()

    def cap_quota(self, server_bytes: int) -> None:
        """Believes no more of our quota than the servers have, as while they are being grown."""
        if self._space.quota_bytes:
            quota = min(self._space.quota_bytes, server_bytes)
            self._usable = _FULL_SHARE * quota
            self._metrics.store_limit.set(quota)

    def admit(self, table_id: str) -> None:
        """Counts a new table in, or raises Refused. One that is taken over or woken is exempt."""
        if len(self.live) >= self._most:
            raise self._refusal(f"the coordinator is at its limit of {self._most} tables")
        if not self._store_has_room():
            raise self._refusal("the store is nearly full, and keeps its room for live tables")
        if self._work.overloaded:
            raise self._overload_refusal()
        self.live.add(table_id)
        self._spoken_for += self._space.table_bytes

    def _store_has_room(self) -> bool:
        return self._spoken_for + self._space.table_bytes <= self._usable

    def _overload_refusal(self) -> Refused:
        """A refusal that is retried at first, and final once the overload has lasted."""
        now, catch_up = time.monotonic(), self._work.limits.catch_up_seconds
        if now - self._overload_seen > catch_up:
            self._overload_began = now
        self._overload_seen = now
        if now - self._overload_began < catch_up:
            return Refused("unavailable", "the coordinator is catching up")
        return self._refusal("the coordinator is overloaded, and its bots are slowed")

    def _refusal(self, cause: str) -> Refused:
        self._metrics.tables_refused.inc()
        return Refused("at_capacity", cause)

    async def _measure(self) -> None:
        before = self._spoken_for
        found = await asyncio.gather(*(bucket.usage() for bucket in self._buckets))
        usage = dict(zip(BUCKETS, found, strict=True))
        tables = usage["tables"].keys + usage["finished"].keys
        usage["seeds"] = Usage(tables, tables * _SEED_BYTES)
        for name, each in usage.items():
            self._metrics.store_used.labels(name).set(each.size)
        used = sum(each.size for each in usage.values())
        kept = usage["tables"].keys * self._space.table_bytes
        admitted_meanwhile = self._spoken_for - before
        self._spoken_for = used + kept + admitted_meanwhile
