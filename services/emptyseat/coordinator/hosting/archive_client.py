"""Looks in the archive for tables that are no longer in NATS, and for players' forms."""

import asyncio
from dataclasses import dataclass, field
from statistics import fmean

from emptyseat.api.problems import Problem, Refused
from emptyseat.bus.archive_requests import (
    MOST_TABLES,
    ReadForms,
    ReadTable,
    WhichArchived,
    ask_archiver,
)
from emptyseat.bus.connection import Bus
from emptyseat.bus.throttle import Throttle
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.table import StoredTable

_TIMEOUT = 1.0
_FORM_TIMEOUT = 0.5
_SECONDS_BETWEEN_BATCHES = 0.05


@dataclass
class _Batch:
    asked: list[str] = field(default_factory=list)
    archived: set[str] = field(default_factory=set)
    refusal: Problem | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)


class ArchiveClient:
    """Every new table is looked for first, so the questions go in batches, with one short try."""

    def __init__(self, bus: Bus, background: Tasks) -> None:
        self._bus = bus
        self._background = background
        self._gathering: _Batch | None = None
        self._throttle = Throttle(_SECONDS_BETWEEN_BATCHES, burst=10)

    async def read(self, table_id: str) -> bytes | None:
        """The stored table, if it is archived. Raises Refused if no archiver can say."""
        batch = self._gathering
        if batch is None or len(batch.asked) == MOST_TABLES:
            batch = self._gathering = _Batch()
            self._background.start(self._ask(batch))
        batch.asked.append(table_id)
        await batch.answered.wait()
        if batch.refusal:
            raise Refused.of(batch.refusal)
        if table_id not in batch.archived:
            return None
        return (await ask_archiver(self._bus, ReadTable(table_id), str, _TIMEOUT)).encode() or None

    async def mean_form(self, stored: StoredTable) -> float:
        """The mean form of a table's people. It is 0 if no archiver says in time: a deal waits."""
        read = ReadForms(list(stored.player_ids()), stored.game)
        try:
            return fmean(await ask_archiver(self._bus, read, list[float], _FORM_TIMEOUT) or [0])
        except Refused:
            return 0.0

    async def _ask(self, batch: _Batch) -> None:
        await asyncio.sleep(self._throttle.book())
        if self._gathering is batch:
            self._gathering = None
        try:
            which = WhichArchived(batch.asked)
            batch.archived = await ask_archiver(self._bus, which, set[str], _TIMEOUT)
        except Refused as refused:
            batch.refusal = refused.problem
        finally:
            batch.answered.set()
