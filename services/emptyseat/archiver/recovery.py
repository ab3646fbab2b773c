"""Gives the database back the writes that it has lost, in a failover or a restore."""

from dataclasses import dataclass

import structlog

from emptyseat.archiver import forms, numbering
from emptyseat.archiver.archive import Archive
from emptyseat.archiver.erasure import Erasure
from emptyseat.archiver.forms_bucket import FormsBucket
from emptyseat.archiver.paging import pages
from emptyseat.bus.bucket import Bucket

log = structlog.get_logger()


@dataclass(frozen=True)
class Recovery:
    archive: Archive
    erasure: Erasure
    old_forms: FormsBucket
    finished: Bucket

    async def mend(self) -> None:
        """Does nothing unless the database is behind the journal. Raises Unavailable."""
        database, journal = self.archive.database, self.archive.journal
        latest = await journal.latest()
        whole = await database.read(numbering.whole_through)
        if whole >= latest:
            return
        log.warning("database_went_back")
        await self.old_forms.move()
        async for note in journal.erasures_after(whole):
            key = note.player.player_key
            await self.erasure.remove(key, before=note.number)
            await database.write(forms.erase, key, note.player.form_keys)
        async for page in pages(self.finished):
            await self.archive.keep((each.key, each.value) for each in page)
        await database.write(numbering.call_whole, latest)
        log.info("database_refilled")
