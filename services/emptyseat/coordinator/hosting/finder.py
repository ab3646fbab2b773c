"""Finds a table wherever it is stored: live, finished or archived."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import ABSENT, Entry
from emptyseat.bus.sizes import TooLarge
from emptyseat.coordinator.hosting.archive_client import ArchiveClient
from emptyseat.coordinator.hosting.endings import Endings
from emptyseat.coordinator.hosting.set_aside import SetAside
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.stored.table import StoredTable, Unreadable, read_table


class InDoubt(Refused):
    """A live table that mustn't be played until an archiver says that it isn't over."""

    def __init__(self) -> None:
        super().__init__("unavailable", "NATS has restarted, so this table waits for an archiver")


@dataclass(frozen=True)
class Finder:
    store: TableStore
    archive: ArchiveClient
    endings: Endings

    async def find(
        self, table_id: str, must_know: Callable[[], bool] = lambda: True, *, ours: bool = True
    ) -> tuple[StoredTable, int] | None:
        """A table with its live key's revision. Raises Unreadable or Refused.

        `must_know` says whether to refuse a table that isn't in NATS, if no archiver answers. Only
        in a table that is `ours` do we clear away the remains of a finished match.
        """
        # In this order, because a table reaches each place before it leaves the one before.
        live = await self.store.read_live(table_id)
        finished = await self._find_finished(table_id, live, must_know)
        if finished and not (live and _is_a_later_match(live, finished)):
            if live and ours:
                await self.endings.clear_remains(finished, live)
            return finished, ABSENT
        return live and (read_table(live.value, table_id), live.revision)

    async def exists(self, table_id: str) -> bool:
        """Whether a table of any shard is known to be stored."""
        try:
            return await self.find(table_id, lambda: False, ours=False) is not None
        except (InDoubt, Unreadable):
            return True

    async def find_without_the_erased(self, table_id: str) -> StoredTable | None:
        """Another shard's table, by choice as archived: a killed NATS can undo an erasure."""
        if (found := await self.find(table_id, ours=False)) is None:
            return None
        with suppress(Refused):
            if value := await self.archive.read(table_id):
                archived = read_table(value, table_id, finished=True)
                return found[0] if found[0].follows(archived) else archived
        return found[0]

    async def void(self, table: SetAside) -> bool:
        """Ends a table that is set aside. False if its match may have a result already."""
        with suppress(Unreadable, TooLarge):
            await self._find_finished(table.table_id, table.live, lambda: True)
            await self.endings.void(table)
            return True
        return False

    async def archive_is_away(self, table_id: str) -> bool:
        try:
            await self.archive.read(table_id)
        except Refused:
            return self.store.had_archivers
        return False

    async def _find_finished(
        self, table_id: str, live: Entry | None, must_know: Callable[[], bool]
    ) -> StoredTable | None:
        """The finished or archived table. Raises Refused if only an absent archiver could say."""
        entry = await self.store.read_finished(table_id)
        try:
            value = entry.value if entry else await self.archive.read(table_id)
        except Refused:
            if live and await self.store.may_be_archived(live):
                raise InDoubt from None
            if not live and must_know() and await self.store.has_archivers():
                raise
            return None
        return None if value is None else read_table(value, table_id, finished=True)


def _is_a_later_match(live: Entry, finished: StoredTable) -> bool:
    """Whether an id was used again, as it can be once its match is forgotten."""
    with suppress(Unreadable):
        return read_table(live.value, finished.id).follows(finished)
    return False
