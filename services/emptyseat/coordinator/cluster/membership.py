"""Keeps our place on the roster, and with it our lease."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
import structlog

from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Entry
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.cluster.lease import ClusterTimings, Lease
from emptyseat.coordinator.cluster.roster import FailureDetector, Member, Roster, read_roster
from emptyseat.errors import Unavailable

log = structlog.get_logger()
BUCKET, KEY = "leases", "roster"
Change = Callable[[Roster], None]


class Membership:
    def __init__(
        self,
        bus: Bus,
        lease: Lease,
        timings: ClusterTimings,
        table_version: int,
        resume: Callable[[], None],
    ) -> None:
        """Takes `resume`, to call when the lease is valid again after a spell without it."""
        self.name = secrets.token_hex(6)
        self.roster = Roster()
        """The roster as we last wrote it."""
        self.news = asyncio.Event()
        self.leaving = False
        self.evicted = False
        """Whether others may have had our tables. While it is set, the lease isn't renewed."""
        self._lease = lease
        self._timings = timings
        self._table_version = table_version
        self._resume = resume
        self._bucket = Bucket(bus, BUCKET)
        self._others = FailureDetector(timings)
        self._unreadable = FailureDetector(timings)
        self._writing = asyncio.Lock()
        self._reconnected = False
        self._failure = "JetStream has not answered yet"
        bus.on_reconnect = self._on_reconnect

    @property
    def joined(self) -> bool:
        return self.name in self.roster.members

    def trouble(self) -> str | None:
        if not self._lease.valid:
            return f"no lease: {self._failure}"
        owners, versions = self.roster.owners, self.roster.table_versions
        if any(
            o is None and v > self._table_version for o, v in zip(owners, versions, strict=True)
        ):
            return "a newer release has served some shards, and none of its coordinators is left"
        return None

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas)

    async def keep_beating(self) -> None:
        while True:
            # Uneven, so that replicas don't keep colliding on the one record.
            await asyncio.sleep(self._timings.beat_seconds * random.uniform(0.7, 1))
            with suppress(Unavailable):
                await self.beat()

    async def beat(self, also: Change = lambda _: None) -> None:
        """Shows that we are alive, and shares out the shards of those who aren't."""

        def change(roster: Roster) -> None:
            if self.joined and self.name not in roster.members:
                self.evicted = True
                self._lease.until = 0
            member = roster.members.setdefault(self.name, Member(table_version=self._table_version))
            member.beat, member.leaving = member.beat + 1, self.leaving
            for name in self._others.stopped(roster.beats(), time.monotonic()):
                log.warning("coordinator_lost", member=name)
                roster.remove(name)
            also(roster)
            roster.adopt_orphans()

        asked_at = time.monotonic()
        try:
            await self._rewrite(change)
        except Unavailable as error:
            self._failure = str(error)
            raise
        self._failure = "it ran out before it could be renewed"
        others = {name: beat for name, beat in self.roster.beats().items() if name != self.name}
        self._others.observe(others, time.monotonic())
        self.news.set()
        if not self.evicted:
            self._renew(asked_at)

    async def resign(self) -> None:
        """Leaves the roster, so that the others needn't wait out our lease."""
        self._lease.until = 0
        with suppress(Unavailable):
            await self._rewrite(lambda roster: roster.remove(self.name))

    def _renew(self, asked_at: float) -> None:
        if (lapsed := not self._lease.valid) and self._lease.until:
            log.warning("lease_lapsed")
        interrupted = self._reconnected or lapsed
        self._lease.until = asked_at + self._timings.lease_seconds
        if interrupted:
            self._reconnected = False
            self._resume()

    def _on_reconnect(self) -> None:
        self._reconnected = True

    async def _rewrite(self, change: Change) -> None:
        async with self._writing:
            while True:
                entry = await self._bucket.get(KEY)
                roster = self._read(entry) if entry else Roster()
                change(roster)
                with suppress(Conflict):
                    revision = entry.revision if entry else ABSENT
                    await self._bucket.put(KEY, msgspec.json.encode(roster), revision)
                    self.roster = roster
                    return

    def _read(self, entry: Entry) -> Roster:
        """The stored roster. One that we can't read is begun again once nobody is writing it."""
        if roster := read_roster(entry.value):
            return roster
        self._unreadable.observe({KEY: entry.revision}, time.monotonic())
        if not self._unreadable.stopped({KEY: entry.revision}, time.monotonic()):
            raise Unavailable("the roster is a newer release's, or corrupt")
        log.error("roster_begun_again")
        return Roster()
