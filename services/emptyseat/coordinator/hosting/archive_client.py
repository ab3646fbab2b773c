"""Looks in the archive for tables that are no longer in NATS, and for players' forms."""

from statistics import fmean

from emptyseat.api.problems import Problem, Refused
from emptyseat.bus import archive_requests as requests
from emptyseat.bus.archive_requests import ask_archiver
from emptyseat.bus.batches import Batches
from emptyseat.bus.connection import Bus
from emptyseat.stored.table import StoredTable

_TIMEOUT = 1.0
_FORM_TIMEOUT = 0.5


class ArchiveClient:
    """Asks the archivers, in batches and with one short try, since each new table is looked up."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.lookups = Batches(self._which_are_archived, requests.MOST_TABLES)

    async def read(self, table_id: str) -> bytes | None:
        """The stored table, if it is archived. Raises Refused if no archiver can say."""
        if isinstance(archived := await self.lookups.ask(table_id), Problem):
            raise Refused.of(archived)
        if not archived:
            return None
        stored = await ask_archiver(self._bus, requests.ReadTable(table_id), str, _TIMEOUT)
        return stored.encode() or None

    async def mean_form(self, stored: StoredTable) -> float:
        """The mean form of a table's people. It is 0 if no archiver says in time: a deal waits."""
        read = requests.ReadForms(list(stored.player_ids()), stored.game)
        try:
            return fmean(await ask_archiver(self._bus, read, list[float], _FORM_TIMEOUT) or [0])
        except Refused:
            return 0.0

    async def _which_are_archived(self, ids: list[str]) -> list[bool | Problem]:
        try:
            found = await ask_archiver(self._bus, requests.WhichArchived(ids), set[str], _TIMEOUT)
        except Refused as refused:
            return [refused.problem] * len(ids)
        return [table_id in found for table_id in ids]
