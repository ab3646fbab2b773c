"""Moves `table.turn` webhooks from NATS to the database's queue. Archivers share the work."""

import asyncio
import time

import structlog

from emptyseat.api.problems import read_stored
from emptyseat.archiver import webhook_queue
from emptyseat.archiver.database import Database
from emptyseat.bus import subjects
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.connection import Bus
from emptyseat.bus.consumer import Consumer, Delivery
from emptyseat.bus.turns import TURN_VERSION, TURNS, StoredTurn, turn_key

log = structlog.get_logger()
_BATCH = 250
_POLL_SECONDS = 0.05


class TurnIntake:
    """Its methods but `listen` raise Unavailable."""

    def __init__(self, bus: Bus, database: Database) -> None:
        self._bucket = Bucket(bus, TURNS)
        self._consumer = Consumer(bus, TURNS, subjects.ARCHIVERS)
        self._database = database

    async def listen(self) -> None:
        await self._consumer.listen()

    async def run(self, gather_seconds: float, redeliver_seconds: float) -> None:
        """Works for ever. A key is deleted only once its webhook is committed."""
        await self._consumer.create(redeliver_seconds)
        while True:
            if batch := await self._consumer.fetch(_BATCH, gather_seconds):
                await self._take(batch)

    async def catch_up(self, player_id: str) -> None:
        """Waits until NATS holds none of a player's turns."""
        theirs = turn_key(player_id)
        while await self._bucket.first_from(1, theirs):  # noqa: ASYNC110 Any archiver may take them.
            await asyncio.sleep(_POLL_SECONDS)

    async def drop_overdue(self) -> None:
        """Keeps the queue from growing while the studio's address is dead, or is taken away."""
        if await self._database.read(webhook_queue.has_overdue, now := time.time()):
            await self._database.write(webhook_queue.drop_overdue, now)

    async def _take(self, batch: list[Delivery]) -> None:
        read = [read_stored(each.value, StoredTurn, TURN_VERSION) for each in batch]
        if unreadable := read.count(None):
            log.error("turns_unreadable", count=unreadable)
        await self._database.write(webhook_queue.add_turns, list(filter(None, read)), time.time())
        await asyncio.gather(*(self._bucket.delete(each.key) for each in batch))
        self._consumer.acknowledge(batch)
