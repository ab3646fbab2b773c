"""Frees room: in NATS once the grace period is over, and in the database past its retention."""

import asyncio
import time
from dataclasses import dataclass

import msgspec

from emptyseat.archiver import matches
from emptyseat.archiver.archive import Archive
from emptyseat.bus import subjects
from emptyseat.bus.archive_requests import SeedsArchived
from emptyseat.bus.bucket import Bucket, Written
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import BUS_VERSION

_BATCH = 250


@dataclass
class Sweeper:
    """Deletes a key once the database has had its table for the grace period.

    It trusts no earlier acknowledgement, and puts each table to the archive once more. So a
    database that has lost its latest writes, in a failover or a restore, gets back all that NATS
    still holds.
    """

    bus: Bus
    finished: Bucket
    archive: Archive
    grace_seconds: float
    keep_seconds: float | None
    fresh_seconds: float = 0
    """The least time that a closed seed stays. While it does, its table can't be created again."""
    _offered: int = 0
    """The highest revision that any sweep has put to the archive."""

    async def sweep(self) -> None:
        """Deletes what is past its grace period or its retention. Raises Unavailable."""
        now, revision = time.time(), 1
        swept_to = now
        while batch := await self._written_before(now - self.grace_seconds, revision):
            revision = batch[-1].revision + 1
            if not await self._drop(batch) and revision <= self._offered:
                # The rest of a backlog was archived later still, so don't read it every round.
                revision, swept_to = self._offered + 1, min(swept_to, batch[-1].at)
            self._offered = max(self._offered, batch[-1].revision)
        async for table_ids in self.archive.journal.seeds_noted_before(now - self.fresh_seconds):
            self._release_seeds(table_ids)
        # Only now, or a match that expired while its key remained would be archived again.
        if self.keep_seconds is not None:
            before = min(swept_to, now - max(self.keep_seconds, 2 * self.grace_seconds))
            while expired := await self.archive.database.write(matches.expire, before, _BATCH):
                self.archive.metrics.expired.inc(expired)

    async def _written_before(self, moment: float, revision: int) -> list[Written]:
        """The next few keys from a revision on, oldest first, of those older than `moment`.

        It reads ever more at once, so that a backlog goes quickly and few young keys are read.
        """
        old: list[Written] = []
        while len(old) < _BATCH:
            revisions = range(revision, revision + min(4 + len(old) // 2, _BATCH - len(old)))
            found = set(await asyncio.gather(*map(self.finished.first_from, revisions)))
            more = [each for each in found if each and each.at < moment]
            old += sorted(more, key=lambda each: each.revision)
            if len(more) < len(found):
                break
            revision = old[-1].revision + 1
        return old

    async def _drop(self, batch: list[Written]) -> bool:
        """Deletes the keys that may go. False if any was archived too lately for that."""
        aside = await self.archive.keep((each.key, each.value) for each in batch)
        archived = [each for each in batch if each.key not in aside]
        ids, read = [each.key for each in archived], self.archive.database.read
        recent = await read(matches.archived_within, ids, self.grace_seconds, time.time())
        if safe := [each for each in archived if each.key not in recent]:
            table_ids = [each.key for each in safe]
            if safe[-1].at <= time.time() - self.fresh_seconds:
                self._release_seeds(table_ids)
            else:
                await self.archive.journal.note_seeds(table_ids)
            deletions = (self.finished.delete_revision(each.revision) for each in safe)
            self.archive.metrics.dropped.inc(sum(await asyncio.gather(*deletions)))
        return not recent

    def _release_seeds(self, table_ids: list[str]) -> None:
        """Tells the dealer. A seed that it doesn't hear of goes at its retention."""
        seeds = SeedsArchived(BUS_VERSION, table_ids)
        self.bus.publish(subjects.SEEDS_ARCHIVED, msgspec.json.encode(seeds))
