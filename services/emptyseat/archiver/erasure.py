"""Erases a player from every finished table, in NATS and in the database, and their forms."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.archiver import forms, matches, set_aside
from emptyseat.archiver.database import Database
from emptyseat.archiver.forms_bucket import FormsBucket
from emptyseat.archiver.intake import Intake
from emptyseat.bus.bucket import Bucket, Conflict
from emptyseat.errors import Unavailable
from emptyseat.stored.table import Unreadable, read_table

_BATCH = 100


@dataclass(frozen=True)
class Erasure:
    database: Database
    finished: Bucket
    intake: Intake
    old_forms: FormsBucket
    catch_up_seconds: float

    async def erase(self, player_id: str) -> int:
        """Returns how many results changed. Raises Unavailable or Refused, and can be repeated.

        A copy of a table that is still on its way brings nobody back: its match is already here.
        """
        try:
            # Only the database can find a player's tables, so it must first have them all.
            async with asyncio.timeout(self.catch_up_seconds):
                await self.intake.catch_up()
        except TimeoutError:
            raise Unavailable("the archiver has yet to catch up with finished tables") from None
        changed = 0
        while theirs := await self.database.read(matches.played_by, player_id, _BATCH):
            # NATS first, so that the database can still lead a second try to them.
            await asyncio.gather(*(self._erase_key(key, player_id) for key in set(theirs.values())))
            changed += await self.database.write(matches.erase, player_id, list(theirs))
        await self.old_forms.remove()
        await self.database.write(forms.erase, player_id)
        await self.database.drop_old_pages()
        if stuck := await self.database.read(set_aside.naming, player_id):
            tables = ", ".join(stuck[:5])
            raise Refused(
                "set_aside", f"the player is erased, except from what is set aside: {tables}"
            )
        return changed

    async def _erase_key(self, table_id: str, player_id: str) -> None:
        while entry := await self.finished.get(table_id):
            try:
                stored = read_table(entry.value, table_id, finished=True)
            except Unreadable:
                return
            if not stored.erase(player_id):
                return
            with suppress(Conflict):
                await self.finished.put(table_id, msgspec.json.encode(stored), entry.revision)
                return
