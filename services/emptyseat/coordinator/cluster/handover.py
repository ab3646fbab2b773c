"""Makes the shards that we serve agree with the roster, and hands them to other coordinators."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import msgspec
import structlog
from nats.aio.msg import Msg

from emptyseat.api.problems import decode
from emptyseat.bus import subjects
from emptyseat.bus.bucket import patiently
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.coordinator.cluster.lease import ClusterTimings, Lease
from emptyseat.coordinator.cluster.membership import Membership
from emptyseat.errors import BadInput, Unavailable
from emptyseat.runtime.chores import Chores

log = structlog.get_logger()


class Shards(Protocol):
    """What the cluster needs of whoever hosts the tables."""

    def served(self) -> set[int]: ...

    async def take(self, shard: int, *, adopted: bool) -> None:
        """Starts a shard's tables. Those of an `adopted` one have had an outage."""

    async def loaded(self, shard: int) -> None:
        """Waits until a shard that was taken has its tables running."""

    async def pause(self, shard: int) -> None:
        """Stops a shard's tables, and answers its requests with "try again"."""

    async def release(self, shard: int) -> None:
        """Stops a shard's tables, and hears no more of its requests. Safe to repeat."""

    def resume(self) -> None:
        """Lets the tables go on, after a spell without a valid lease."""


class Handover(msgspec.Struct):
    """Passes a shard on, and is answered once its tables run. With none, it asks if we may."""

    version: int
    shard: int | None


_HANDOVER = msgspec.json.Decoder(Handover)


@dataclass(eq=False)
class Cluster:
    """This coordinator's part in the cluster. `ready` says whether it could load a shard now."""

    bus: Bus
    lease: Lease
    shards: Shards
    ready: Callable[[], bool]
    timings: ClusterTimings
    table_version: int
    chores: Chores

    def __post_init__(self) -> None:
        self.member = Membership(
            self.bus, self.lease, self.timings, self.table_version, self.shards.resume
        )
        self._moving = asyncio.Lock()
        self._beating, self._balancing = self.chores.group(), self.chores.group()

    async def start(self, replicas: int) -> None:
        await self.member.open(replicas)
        await self.bus.serve(subjects.coordinator(self.member.name), self._on_handover)

    async def join(self) -> None:
        """Joins the roster, and takes whatever shards nobody had."""
        await patiently(self.member.beat)
        self._beating.start(self.member.keep_beating())
        await self._follow_roster()
        self._balancing.start(self._keep_balancing())

    async def leave(self) -> None:
        """Hands over shard by shard, so that each table pauses only for its own shard's turn."""
        self.member.leaving = True
        if not self.member.joined:
            return
        async with self._moving:  # Not in the middle of a handover.
            await self._balancing.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(self.timings.leave_seconds):
                await patiently(self._give_everything)
        async with self._moving:
            await self._release(self.shards.served())
        await self._beating.stop()
        await self.member.resign()

    async def _keep_balancing(self) -> None:
        while await self.member.news.wait():
            self.member.news.clear()
            with suppress(Unavailable):
                await self._give_surplus()

    async def _give_everything(self) -> None:
        try:
            await self.member.beat()
            await self._give_surplus()
        except Unavailable:
            if self.lease.valid:  # Our tables are playing on, so another try is worth it.
                raise

    async def _give_surplus(self) -> None:
        while True:
            await self._follow_roster()
            heir = self.member.roster.heir(self.member.name)
            if heir is None or not self.shards.served():
                return
            # The roster still lists one that has just died, and a shard would wait there.
            await self._tell(heir, None)
            async with self._moving:
                if served := self.shards.served():
                    await self._give(min(served), heir)

    async def _give(self, shard: int, heir: str) -> None:
        try:
            await self.shards.pause(shard)
            await self.member.beat(lambda roster: roster.give(shard, self.member.name, heir))
            # Waiting for the heir to load it keeps a queue of paused shards from forming.
            await self._tell(heir, shard)
        finally:
            # Until the heir listens, we say "try again". Unsubscribing sooner would drop the
            # requests on their way here, and their senders would wait out a timeout.
            await self.shards.release(shard)

    async def _tell(self, heir: str, shard: int | None) -> None:
        handover = msgspec.json.encode(Handover(BUS_VERSION, shard))
        await self.bus.request(subjects.coordinator(heir), handover, self.timings.heir_seconds)

    async def _on_handover(self, message: Msg) -> None:
        """Takes a shard from another coordinator. Silence declines it."""
        if self.member.leaving or not self.ready() or not self.lease.valid:
            return
        with suppress(BadInput, Unavailable, TimeoutError):
            if (shard := decode(_HANDOVER, message.data).shard) is not None:
                await self.member.beat()
                await self._follow_roster()
                async with asyncio.timeout(self.timings.heir_seconds):
                    await self.shards.loaded(shard)
            self.bus.respond(message, b"")

    async def _follow_roster(self) -> None:
        member, served = self.member, self.shards.served
        async with self._moving:
            if member.evicted:
                log.warning("evicted", member=member.name)
                await self._release(served())
                member.evicted = False
            await self._release(served() - member.roster.shards_of(member.name))
            for shard in member.roster.shards_of(member.name) - served():
                if self.lease.valid:
                    await self.shards.take(shard, adopted=shard in member.roster.adopted)

    async def _release(self, shards: set[int]) -> None:
        await asyncio.gather(*map(self.shards.release, shards))
