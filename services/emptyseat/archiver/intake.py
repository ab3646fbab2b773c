"""Copies each table to the database as it finishes. Archivers share the work."""

import asyncio
from dataclasses import dataclass

from emptyseat.archiver.archive import Archive
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.consumer import Consumer, ConsumerRefused

_BATCH = 250
_POLL_SECONDS = 0.05


@dataclass
class Intake:
    """Its methods raise Unavailable."""

    consumer: Consumer
    finished: Bucket
    archive: Archive
    gather_seconds: float
    redeliver_seconds: float
    trouble: str | None = None
    """Why NATS won't serve the consumer, if it won't."""

    async def run(self) -> None:
        """Works for ever. A table is acknowledged only once it is committed."""
        try:
            await self.consumer.create(self.redeliver_seconds)
            while True:
                batch = await self.consumer.fetch(_BATCH, self.gather_seconds)
                self.trouble = None
                if batch:
                    await self.archive.keep((each.key, each.value) for each in batch)
                    self.consumer.acknowledge(batch)
        except ConsumerRefused as refused:
            self.trouble = str(refused)
            raise

    async def catch_up(self) -> None:
        """Waits until every table that has finished by now is in the database, or set aside.

        It goes by keys, which only the leader serves. Any node may answer for the stream's counts.
        """
        latest = await self.finished.get(">")
        while latest:
            done = (await self.consumer.progress()).done_through
            waiting = await self.finished.first_from(done + 1)
            if waiting is None or waiting.revision > latest.revision:
                return
            await asyncio.sleep(_POLL_SECONDS)
