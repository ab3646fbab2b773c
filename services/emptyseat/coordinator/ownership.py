"""Keeps our place on the roster, and makes the shards that we serve agree with it."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
import structlog
from nats.aio.msg import Msg

from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, patiently
from emptyseat.coordinator.desk import Desk
from emptyseat.coordinator.house import House
from emptyseat.coordinator.roster import BEAT_SECONDS, ROSTER_VERSION, Member, Pulses, Roster
from emptyseat.errors import Unavailable
from emptyseat.runtime.tasks import Tasks

log = structlog.get_logger()
_KEY = "roster"
_HEIR_SECONDS = 1.0
_LEAVE_SECONDS = 20


class Ownership:
    def __init__(self, house: House, desk: Desk) -> None:
        self.name = secrets.token_hex(6)
        self._house = house
        self._desk = desk
        self._bucket = Bucket(house.bus, "leases")
        self._pulses = Pulses()
        self._roster = Roster()
        self._leaving = False
        self._evicted = False
        self._interrupted = False
        self._writing = asyncio.Lock()
        self._moving = asyncio.Lock()
        self._news = asyncio.Event()
        self._beating = Tasks()
        self._stepping = Tasks()
        house.bus.on_reconnect = self._on_reconnect

    async def start(self, replicas: int) -> None:
        await self._bucket.open(replicas)
        await self._house.bus.serve(subjects.coordinator(self.name), self._on_gift)

    async def join(self) -> None:
        """Returns once we are on the roster, and serve whatever shards nobody had."""
        await patiently(self._beat)
        self._beating.start(self._keep_beating())
        await self._follow_roster()
        self._stepping.start(self._keep_in_step())

    async def leave(self) -> None:
        """Hands over shard by shard, so that each table pauses only for its own shard's turn."""
        self._leaving = True
        if self.name not in self._roster.members:
            return
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(_LEAVE_SECONDS):
                await self._beat()
                await self._give_surplus()
        await self._stepping.stop()
        await self._release(set(self._desk.shards))
        await self._beating.stop()
        # This saves the next coordinator from waiting out our lease.
        with suppress(Unavailable):
            await self._rewrite(lambda roster: roster.remove(self.name))

    async def _keep_beating(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._beat()
            # Uneven, so that replicas don't keep colliding on the one record.
            await asyncio.sleep(BEAT_SECONDS * random.uniform(0.7, 1))

    async def _keep_in_step(self) -> None:
        while await self._news.wait():
            self._news.clear()
            with suppress(Unavailable):
                await self._follow_roster()
                await self._give_surplus()

    def _on_reconnect(self) -> None:
        self._interrupted = True

    async def _beat(self, also: Callable[[Roster], None] = lambda _: None) -> None:
        def change(roster: Roster) -> None:
            if self.name not in roster.members and self._desk.shards:
                self._evicted = True
            member = roster.members.setdefault(self.name, Member())
            member.beat, member.leaving = member.beat + 1, self._leaving
            for name in self._pulses.dead(roster, time.monotonic()):
                log.warning("coordinator_lost", member=name)
                roster.remove(name)
            also(roster)
            roster.adopt_orphans()

        asked_at = time.monotonic()
        await self._rewrite(change)
        self._news.set()
        if self._evicted:
            return  # Others have had our tables, so no copy of ours may run again.
        interrupted = self._interrupted or not self._house.in_charge()
        self._house.lease.renew(asked_at)
        if interrupted:
            self._interrupted = False
            self._desk.resume()

    async def _rewrite(self, change: Callable[[Roster], None]) -> None:
        async with self._writing:
            while True:
                entry = await self._bucket.get(_KEY)
                roster = _read(entry.value) if entry else Roster()
                change(roster)
                with suppress(Conflict):
                    revision = entry.revision if entry else ABSENT
                    await self._bucket.put(_KEY, msgspec.json.encode(roster), revision)
                    self._roster = roster
                    return

    async def _follow_roster(self) -> None:
        async with self._moving:
            if self._evicted:
                self._house.lease.until = 0
                await self._release(set(self._desk.shards))
                self._evicted = False
                return
            await self._release(self._desk.shards.keys() - self._roster.shards_of(self.name))
            for shard in self._roster.shards_of(self.name) - self._desk.shards.keys():
                if self._house.in_charge() and not self._leaving:
                    await self._desk.take(shard)

    async def _release(self, shards: set[int]) -> None:
        await asyncio.gather(*map(self._desk.release, shards))

    async def _give_surplus(self) -> None:
        while True:
            async with self._moving:
                heir = self._roster.heir(self.name)
                if heir is None:
                    return
                shard = min(self._roster.shards_of(self.name))
                await self._give(shard, heir)
            # Waiting for the heir to load it keeps a queue of paused shards from forming.
            with suppress(Unavailable):
                notice = msgspec.json.encode({"version": ROSTER_VERSION, "shard": shard})
                await self._house.bus.request(subjects.coordinator(heir), notice, _HEIR_SECONDS)

    async def _give(self, shard: int, heir: str) -> None:
        def give(roster: Roster) -> None:
            if roster.owners[shard] == self.name:
                roster.owners[shard] = heir

        await self._release({shard} & self._desk.shards.keys())
        await self._beat(give)

    async def _on_gift(self, message: Msg) -> None:
        if self._leaving:
            return
        with suppress(Unavailable):
            await self._beat()
            await self._follow_roster()
            await self._house.bus.respond(message, b"")


def _read(value: bytes) -> Roster:
    """A damaged roster costs one takeover to rebuild, so it is simply begun again."""
    with suppress(msgspec.DecodeError, UnicodeError):
        roster = msgspec.json.decode(value, type=Roster)
        if len(roster.owners) == subjects.SHARDS:
            return roster
    log.error("roster_unreadable")
    return Roster()
