"""Keeps room in JetStream for the tables that are in play, and for the lease.

Every bucket shares one quota, past which NATS refuses all writes. Two guards keep us from that:

- New tables are refused near the quota, if it is known.
- The `reserve` bucket holds padding: some for each live table, and a little for the lease. When
  NATS refuses a write, the padding is deleted, the tables' first. This needs no knowledge of the
  quota, or of who else is using it.
"""

import asyncio
import math
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import structlog

from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Usage
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.metrics import Metrics
from emptyseat.errors import Unavailable

log = structlog.get_logger()
BUCKETS = ("tables", "finished", "forms", "invites", "placements", "leases", "reserve")
FULL_SHARE = 0.9
"""The share of the quota past which new tables are refused."""
_TABLE_BYTES = 4096
"""Padding for one live table: more than a usual match adds to its record."""
_SEED_BYTES = 256
"""What the dealer stores for one table. Its buckets are in an account that we can't read."""
_BLOCK_BYTES = 16_384
_LEASE_KEYS = frozenset({"lease.0", "lease.1", "lease.2"})
_BLOCKS_AT_ONCE = 32
_PAUSE_SECONDS = 0.1


@dataclass(frozen=True)
class SpaceSettings:
    quota_bytes: int | None = None
    """What one NATS server lets us store. A lone server is asked, and a cluster can't be."""
    check_seconds: float = 2.0
    retry_seconds: float = 60.0
    """How long the quota is believed. After that, it may have been raised."""


class StoreSpace:
    """Decides whether tables may be created and written. Coordinators share the one reserve."""

    def __init__(
        self, bus: Bus, settings: SpaceSettings, metrics: Metrics, live_here: Callable[[], int]
    ) -> None:
        """`live_here` counts this coordinator's tables, with those that are being created."""
        self._bus = bus
        self._settings = settings
        self._metrics = metrics
        self._live_here = live_here
        self._buckets = {name: Bucket(bus, name) for name in BUCKETS}
        self._reserve = self._buckets["reserve"]

        self._quota = math.inf
        self._full_at = math.inf
        """Our use when NATS last refused a write. It is under the quota if others share that."""
        self._believed_until = 0.0
        self._data_bytes = 0
        self._padding_bytes = 0
        self._lease_keys = _LEASE_KEYS
        self._live_elsewhere = 0

        self._write_refused = False
        self._check_now = asyncio.Event()
        self._checked = asyncio.Condition()
        self._writable = asyncio.Event()
        self._writable.set()
        bus.on_store_full = self._on_store_full

    async def open(self, replicas: int) -> None:
        await self._reserve.open(replicas)

    async def admit_table(self) -> None:
        """Waits until there is padding for a new table. Raises Refused if there is no room."""
        while self._has_room():
            if self._padding_bytes >= self._padding_needed():
                return
            self._check_now.set()
            async with self._checked:
                await self._checked.wait()
        self._metrics.tables_refused.inc()
        raise Refused("at_capacity", "the store is nearly full, and keeps its room for live tables")

    async def writable(self) -> None:
        """Waits while the only room left is the lease's."""
        await self._writable.wait()

    async def run(self, resume: Callable[[], None]) -> None:
        """Watches the store for ever. `resume` is called when tables may be written again."""
        while True:
            self._check_now.clear()
            try:
                await self._check()
            except Unavailable:
                self._check_now.set()
                await asyncio.sleep(_PAUSE_SECONDS)
            if self._lease_keys != _LEASE_KEYS:
                self._writable.clear()
            elif not self._writable.is_set():
                log.info("store_has_room")
                resume()
                self._writable.set()
            self._report()
            async with self._checked:
                self._checked.notify_all()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._settings.check_seconds):
                    await self._check_now.wait()

    def _on_store_full(self) -> None:
        self._write_refused = True
        self._check_now.set()

    # The arithmetic.

    def _limit(self) -> float:
        return min(self._quota, self._full_at)

    def _padding_needed(self) -> int:
        return _TABLE_BYTES * (self._live_elsewhere + self._live_here())

    def _padding_wanted(self) -> float:
        """A little ahead of need, so that a new table seldom waits."""
        return 1.25 * self._padding_needed() + self._block_bytes()

    def _padding_allowed(self) -> float:
        return FULL_SHARE * self._limit() - self._data_bytes - self._lease_bytes()

    def _has_room(self) -> bool:
        # Beyond the padding wanted: its rounding, and records that are not yet measured.
        margin = self._block_bytes() + self._padding_needed() / 4
        fits = self._padding_wanted() + margin <= self._padding_allowed()
        return fits and self._writable.is_set()

    def _block_bytes(self) -> int:
        return min(_BLOCK_BYTES, self._bus.client.max_payload // 2)

    def _block(self) -> bytes:
        """Padding, which nothing reads."""
        return b'{"version":1}'.ljust(self._block_bytes())

    def _lease_bytes(self) -> int:
        return len(self._lease_keys) * self._block_bytes()

    def _used(self) -> int:
        return self._data_bytes + self._padding_bytes + self._lease_bytes()

    def _report(self) -> None:
        metrics, limit = self._metrics, self._limit()
        metrics.store_limit.set(limit if limit < math.inf else 0)
        metrics.store_has_room.set(self._has_room())
        metrics.store_writable.set(self._writable.is_set())

    # The store.

    async def _check(self) -> None:
        if time.monotonic() >= self._believed_until:
            await self._learn_quota()
        await self._measure()
        if not self._write_refused:
            await self._trim_padding()
            await self._add_padding()
            return
        # Listed first, or a refusal that another coordinator has dealt with could count twice.
        tables_keys = await self._reserve.keys("tables.*")
        if await self._still_full():
            await self._give_up_padding(tables_keys)
        self._write_refused = False

    async def _learn_quota(self) -> None:
        quotas = (self._settings.quota_bytes, await self._reserve.quota())
        self._quota = min((each for each in quotas if each), default=math.inf)
        if self._quota == math.inf and not self._believed_until:
            log.warning("store_quota_unknown", advice="set EMPTYSEAT_STORE_BYTES")
        self._full_at = math.inf
        self._believed_until = time.monotonic() + self._settings.retry_seconds

    async def _measure(self) -> None:
        live_here = self._live_here()
        found = await asyncio.gather(*(bucket.usage() for bucket in self._buckets.values()))
        usage = dict(zip(BUCKETS, found, strict=True))
        self._lease_keys = _LEASE_KEYS.intersection(await self._reserve.keys("lease.*"))
        tables = usage["tables"].keys + usage["finished"].keys
        usage["seeds"] = Usage(tables, tables * _SEED_BYTES)
        for name, each in usage.items():
            self._metrics.store_used.labels(name).set(each.size)
        self._padding_bytes = max(0, usage.pop("reserve").size - self._lease_bytes())
        self._data_bytes = sum(each.size for each in usage.values())
        self._live_elsewhere = max(0, usage["tables"].keys - live_here)

    async def _add_padding(self) -> None:
        block = self._block_bytes()
        if missing := _LEASE_KEYS - self._lease_keys:
            # With a block to spare, or the tables would wake only to stop again.
            if self._used() + (len(missing) + 1) * block > self._full_at:
                return
            await self._write_blocks(missing)
            self._lease_keys = _LEASE_KEYS
        while self._has_room() and (short := self._padding_wanted() - self._padding_bytes) > 0:
            blocks = min(math.ceil(short / block), _BLOCKS_AT_ONCE)
            await self._write_blocks(f"tables.{secrets.token_hex(8)}" for _ in range(blocks))
            self._padding_bytes += blocks * block

    async def _trim_padding(self) -> None:
        """Deletes what is left from a busier time, once finished tables need the room."""
        spare = self._padding_bytes - max(self._padding_wanted(), self._padding_allowed())
        if spare >= self._block_bytes():
            keys = (await self._reserve.keys("tables.*"))[: int(spare // self._block_bytes())]
            self._padding_bytes -= len(keys) * self._block_bytes()
            await self._delete_blocks(keys)

    async def _still_full(self) -> bool:
        # Not in the reserve: a cluster's leader that refuses a write resigns, and can't delete.
        leases = self._buckets["leases"]
        try:
            await leases.delete("probe")  # A coordinator may have died before it could.
            await leases.put("probe", self._block(), ABSENT)
        except Conflict:
            return False  # Another coordinator's has just been stored.
        except Unavailable:
            return True
        await leases.delete("probe")
        return False

    async def _give_up_padding(self, tables_keys: list[str]) -> None:
        """Deletes the tables' padding or, if that has gone, one block of the lease's."""
        if self._full_at == math.inf:
            log.error("store_full", used_bytes=self._used())
        self._full_at = max(1, self._used())
        self._believed_until = time.monotonic() + self._settings.retry_seconds
        keys = tables_keys or await self._reserve.keys("tables.*") or sorted(self._lease_keys)[:1]
        self._padding_bytes = 0
        self._lease_keys = self._lease_keys.difference(keys)
        await self._delete_blocks(keys)
        if not keys:
            await asyncio.sleep(_PAUSE_SECONDS)  # Refusals will keep coming, and nothing helps.

    async def _write_blocks(self, keys: Iterable[str]) -> None:
        async def write(key: str) -> None:
            with suppress(Conflict):  # Another coordinator has written it.
                await self._reserve.put(key, self._block(), ABSENT)

        await asyncio.gather(*map(write, keys))

    async def _delete_blocks(self, keys: list[str]) -> None:
        for start in range(0, len(keys), _BLOCKS_AT_ONCE):
            await asyncio.gather(*map(self._reserve.delete, keys[start : start + _BLOCKS_AT_ONCE]))
