"""Makes the shards that we serve agree with the roster, and hands them to other coordinators."""

import asyncio
from contextlib import suppress

import msgspec
import structlog
from nats.aio.msg import Msg

from emptyseat.api.problems import decode
from emptyseat.bus import subjects
from emptyseat.bus.bucket import patiently
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.coordinator.cluster.membership import Membership
from emptyseat.coordinator.house import House
from emptyseat.coordinator.router import Desk
from emptyseat.errors import BadInput, Unavailable
from emptyseat.runtime.tasks import Tasks

log = structlog.get_logger()
_HEIR_SECONDS = 1.0
# Within the 30 s that Kubernetes allows by default.
_LEAVE_SECONDS = 20


class Gift(msgspec.Struct):
    """Answered once the shard's tables are running. With no shard, it asks if one is welcome."""

    version: int
    shard: int | None


_GIFT = msgspec.json.Decoder(Gift)


class Ownership:
    def __init__(self, house: House, desk: Desk) -> None:
        self.member = Membership(house, desk.resume)
        self._house = house
        self._desk = desk
        self._moving = asyncio.Lock()
        self._beating = Tasks()
        self._stepping = Tasks()

    async def start(self, replicas: int) -> None:
        await self.member.open(replicas)
        await self._house.bus.serve(subjects.coordinator(self.member.name), self._on_gift)

    async def join(self) -> None:
        """Returns once we are on the roster, and serve whatever shards nobody had."""
        await patiently(self.member.beat)
        self._beating.start(self.member.keep_beating())
        await self._follow_roster()
        self._stepping.start(self._keep_in_step())

    async def leave(self) -> None:
        """Hands over shard by shard, so that each table pauses only for its own shard's turn."""
        self.member.leaving = True
        if not self.member.joined:
            return
        async with self._moving:  # Not in the middle of a gift.
            await self._stepping.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LEAVE_SECONDS):
                await patiently(self._give_everything)
        async with self._moving:
            await self._release(set(self._desk.shards))
        await self._beating.stop()
        await self.member.resign()

    async def _keep_in_step(self) -> None:
        while await self.member.news.wait():
            self.member.news.clear()
            with suppress(Unavailable):
                await self._give_surplus()

    async def _give_everything(self) -> None:
        try:
            await self.member.beat()
            await self._give_surplus()
        except Unavailable:
            if self._house.in_charge():  # Our tables are playing on, so another try is worth it.
                raise

    async def _give_surplus(self) -> None:
        while True:
            await self._follow_roster()
            heir = self.member.roster.heir(self.member.name)
            if heir is None or not self._desk.shards:
                return
            # The roster still lists one that has just died, and a shard would wait there.
            await self._tell(heir, None)
            async with self._moving:
                if self._desk.shards:
                    await self._give(min(self._desk.shards), heir)

    async def _give(self, shard: int, heir: str) -> None:
        try:
            await self._desk.shards[shard].stop()
            await self.member.beat(lambda roster: roster.give(shard, self.member.name, heir))
            # Waiting for the heir to load it keeps a queue of paused shards from forming.
            await self._tell(heir, shard)
        finally:
            # Until the heir listens, we say "try again". Unsubscribing sooner would drop the
            # requests on their way here, and their senders would wait out a timeout.
            await self._desk.release(shard)

    async def _tell(self, heir: str, shard: int | None) -> None:
        gift = msgspec.json.encode(Gift(BUS_VERSION, shard))
        await self._house.bus.request(subjects.coordinator(heir), gift, _HEIR_SECONDS)

    async def _on_gift(self, message: Msg) -> None:
        """Silence declines. Without the dealer we couldn't rebuild a table that is playing on."""
        if self.member.leaving or self._house.dealer.trouble or not self._house.in_charge():
            return
        with suppress(BadInput, Unavailable, TimeoutError):
            if (number := decode(_GIFT, message.data).shard) is not None:
                await self._receive(number)
            self._house.bus.respond(message, b"")

    async def _receive(self, number: int) -> None:
        await self.member.beat()
        await self._follow_roster()
        if shard := self._desk.shards.get(number):
            async with asyncio.timeout(_HEIR_SECONDS):
                await shard.loaded()

    async def _follow_roster(self) -> None:
        member, served = self.member, self._desk.shards.keys()
        async with self._moving:
            if member.evicted:
                log.warning("evicted", member=member.name)
                await self._release(set(served))
                member.evicted = False
            await self._release(served - member.roster.shards_of(member.name))
            for shard in member.roster.shards_of(member.name) - served:
                if self._house.in_charge():
                    await self._desk.take(shard)

    async def _release(self, shards: set[int]) -> None:
        await asyncio.gather(*map(self._desk.release, shards))
