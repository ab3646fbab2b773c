"""Copies each table to the database as it finishes. Archivers share the work."""

import asyncio
from dataclasses import dataclass

from emptyseat.archiver.archive import Archive
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.consumer import Consumer

_BATCH = 250
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Intake:
    """Its methods raise Unavailable."""

    consumer: Consumer
    finished: Bucket
    archive: Archive
    gather_seconds: float
    redeliver_seconds: float

    async def run(self) -> None:
        """Works for ever. A table is acknowledged only once it is committed."""
        await self.consumer.create(self.redeliver_seconds)
        while True:
            if batch := await self.consumer.fetch(_BATCH, self.gather_seconds):
                await self.archive.keep((each.key, each.value) for each in batch)
                self.consumer.acknowledge(batch)

    async def catch_up(self) -> None:
        """Waits until every table that has finished by now is in the database, or set aside."""
        latest = (await self.finished.status()).latest_revision
        while True:
            progress = await self.consumer.progress()
            if not progress.waiting or progress.done_through >= latest:
                return
            await asyncio.sleep(_POLL_SECONDS)
