"""Erases a player from finished tables, in NATS and the database, with their forms and turns."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection

from emptyseat.api.problems import Refused
from emptyseat.archiver import forms, matches, numbering, set_aside, webhook_queue
from emptyseat.archiver.database import Database
from emptyseat.archiver.forms_bucket import FormsBucket
from emptyseat.archiver.intake import Intake
from emptyseat.archiver.journal import Forgotten, Journal
from emptyseat.archiver.schema import player_key
from emptyseat.archiver.turn_intake import TurnIntake
from emptyseat.bus.bucket import Bucket, Conflict
from emptyseat.errors import Unavailable
from emptyseat.games import game_names
from emptyseat.stored.table import Unreadable, read_table

_BATCH = 100


@dataclass(frozen=True)
class Erasure:
    database: Database
    journal: Journal
    finished: Bucket
    intake: Intake
    turns: TurnIntake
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
                await self.turns.catch_up(player_id)
        except TimeoutError:
            raise Unavailable("the archiver has yet to catch up with finished tables") from None
        await self.old_forms.remove()
        form_keys = [forms.form_key(player_id, game) for game in game_names()]
        player = Forgotten(player_key(player_id), form_keys)
        changed = await self.remove(player.player_key)
        latest = await self.journal.latest()
        number = await self.database.write(_conclude, player, latest)
        await self.journal.note_erasure(number, player)
        await self.database.drop_old_pages()
        if stuck := await self.database.read(set_aside.naming, player_id):
            tables = ", ".join(stuck[:5])
            raise Refused(
                "set_aside", f"the player is erased, except from what is set aside: {tables}"
            )
        return changed

    async def remove(self, key: str, before: int | None = None) -> int:
        """Takes a player out of all their matches and turns, or those below a number."""
        await self.database.write(webhook_queue.erase_turns, key, before)
        changed = 0
        while theirs := await self.database.read(matches.played_by, key, before, _BATCH):
            # NATS first, so that the database can still lead a second try to them.
            await asyncio.gather(*(self._erase_key(table, key) for table in set(theirs.values())))
            changed += await self.database.write(matches.erase, key, list(theirs))
        return changed

    async def _erase_key(self, table_id: str, key: str) -> None:
        while entry := await self.finished.get(table_id):
            try:
                stored = read_table(entry.value, table_id, finished=True)
            except Unreadable:
                return
            if not matches.erase_from(stored, key):
                return
            with suppress(Conflict):
                await self.finished.put(table_id, msgspec.json.encode(stored), entry.revision)
                return


def _conclude(connection: Connection, player: Forgotten, journal: int) -> int:
    """Numbers an erasure that is complete, so that losing any of its writes is noticed."""
    some_are_back = matches.played_by(connection, player.player_key, None, 1)
    if some_are_back or numbering.whole_through(connection) < journal:
        raise Unavailable("the player's tables are still arriving in the database")
    forms.erase(connection, player.player_key, player.form_keys)
    return numbering.take(connection, 1, time.time(), journal)[0]
