"""Migrates version 1 of forms, a bucket in NATS, to the database."""

from typing import Annotated

import msgspec
import structlog
from sqlalchemy import Connection, select

from emptyseat.api.problems import Versioned, read_stored
from emptyseat.api.results import Result
from emptyseat.archiver import forms, marks
from emptyseat.archiver.database import Database
from emptyseat.archiver.paging import pages
from emptyseat.archiver.schema import matches, microseconds
from emptyseat.bus.bucket import Bucket, Written
from emptyseat.bus.connection import Bus
from emptyseat.errors import Unavailable

log = structlog.get_logger()
_TABLES_REMEMBERED = 16


class _StoredForm(Versioned):
    form: Annotated[float, msgspec.Meta(ge=-1, le=1)] = 0.0
    counted: list[str] = msgspec.field(default_factory=list)
    """Its latest tables, oldest first."""


class FormsBucket:
    """Its methods raise Unavailable, and any number of archivers may repeat them."""

    def __init__(self, bus: Bus, database: Database) -> None:
        self._bus = bus
        self._bucket = Bucket(bus, "forms")
        self._database = database

    async def move(self) -> None:
        """Copies the forms, unless that is done. No match may be archived until it returns."""
        if await self._database.read(marks.get, "forms_moved"):
            return
        if not (await self._bucket.usage()).keys:
            return
        async for page in pages(self._bucket):
            await self._database.write(_inherit, page)
        await self._database.write(marks.put, "forms_moved", 1)
        log.info("forms_moved")

    async def remove(self) -> None:
        await self.move()
        timeout = self._bus.settings.timings.store_seconds
        answer = await self._bus.request("$JS.API.STREAM.DELETE.KV_forms", b"", timeout)
        if "error" in msgspec.json.decode(answer) and (await self._bucket.usage()).keys:
            raise Unavailable("JetStream didn't delete the bucket of forms")


def _inherit(connection: Connection, page: list[Written]) -> None:
    if marks.get(connection, "forms_moved"):
        return  # Another archiver was quicker, and may since have erased one of these.
    readable = {}
    for each in page:
        if stored := read_stored(each.value, _StoredForm, 1):
            readable[each] = stored
        else:
            log.warning("form_unreadable", key=each.key)
    ids = {table_id for stored in readable.values() for table_id in stored.counted}
    left_at = _forms_left_at(connection, ids)
    kept = {}
    for each, stored in readable.items():
        # A killed nats-server brings deleted keys back, so this may be an erased player's.
        if all(each.key in left_at[table] for table in stored.counted if table in left_at):
            forgot_some = len(stored.counted) >= _TABLES_REMEMBERED
            counted = forms.Counted(stored.counted, microseconds(each.at) if forgot_some else 0)
            kept[each.key] = stored.form, counted
    forms.inherit(connection, kept)


def _forms_left_at(connection: Connection, table_ids: set[str]) -> dict[str, set[str]]:
    """For each of these tables from which someone was erased, the form keys of those who remain."""
    query = select(matches.c.result).where(
        matches.c.table_id.in_(table_ids), matches.c.stored.contains('"erased":true')
    )
    results = (msgspec.json.decode(text, type=Result) for text in connection.scalars(query))
    return {
        result.table: {
            forms.form_key(s.player_id, result.game) for s in result.seats if s.player_id
        }
        for result in results
    }
