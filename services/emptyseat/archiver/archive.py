"""Puts finished tables in the database. A table that comes twice is kept once."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import structlog
from sqlalchemy import Connection

from emptyseat.archiver import matches, numbering, set_aside
from emptyseat.archiver.database import Database
from emptyseat.archiver.journal import Journal
from emptyseat.archiver.metrics import ArchiverMetrics
from emptyseat.archiver.set_aside import SetAside
from emptyseat.bus import subjects
from emptyseat.errors import plain
from emptyseat.stored.table import Unreadable, read_table

log = structlog.get_logger()
_LONGEST_KEY = 128


@dataclass(frozen=True)
class Archive:
    database: Database
    journal: Journal
    metrics: ArchiverMetrics

    async def keep(self, tables: Iterable[tuple[str, bytes]]) -> set[str]:
        """Takes keys and values of the `finished` bucket, and returns the keys that it set aside.

        When it returns, all the others are committed. Raises Unavailable.
        """
        tables = list(tables)
        ids = [key for key, _ in tables if subjects.KEY.fullmatch(key)]
        known = await self.database.read(matches.archived, ids)
        # On a thread, since a table of version 1 may have to be replayed.
        rows, faulty = await asyncio.to_thread(_read_new, tables, known)
        kept = {table.table_id for table in faulty}
        # Even a match that is archived can have been set aside, by an archiver of an older release.
        mended = await self.database.read(set_aside.among, ids) - kept
        if rows or faulty or mended:
            latest = await self.journal.latest()
            added, newly_aside = await self.database.write(_add, rows, faulty, mended, latest)
            self.metrics.archived.inc(len(added))
            for table in newly_aside:
                log.error("table_not_archived", table=table.table_id, cause=table.cause)
        if ids:  # Even if none is new: an archiver may have died just before this step.
            await self.journal.reach(await self.database.read(numbering.last_match))
        return kept


def _add(
    connection: Connection,
    rows: list[matches.Row],
    faulty: list[SetAside],
    mended: set[str],
    journal: int,
) -> tuple[list[int], list[SetAside]]:
    numbers = matches.add(connection, rows, time.time(), journal)
    set_aside.remove(connection, mended | {row.table_id for row in rows})
    printable = (table._replace(table_id=plain(table.table_id[:_LONGEST_KEY])) for table in faulty)
    return numbers, set_aside.add(connection, printable)


def _read_new(
    tables: list[tuple[str, bytes]], known: Mapping[str, str]
) -> tuple[list[matches.Row], list[SetAside]]:
    rows, faulty = [], []
    for key, value in tables:
        try:
            if not subjects.KEY.fullmatch(key):
                raise Unreadable("its key is not a table's id")
            stored = read_table(value, key, finished=True)
            if stored.result_id not in known:
                rows.append(matches.row_of(stored))
        except Unreadable as error:
            faulty.append(SetAside(key, str(error), value))
        except Exception as error:  # Its game is missing or crashes. The text could name a player.
            faulty.append(SetAside(key, f"its game gives no result: {type(error).__name__}", value))
    return rows, faulty
