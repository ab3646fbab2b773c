"""Takes a table out of the live ones: finished, found to be finished already, or made void."""

import time
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import structlog

from emptyseat.api.feed import EndNote
from emptyseat.bus.bucket import Conflict, Entry
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.set_aside import SetAside, Voided
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.metrics import Metrics
from emptyseat.dealer_api.client import DealerClient, DealerRefused
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.result import result_of
from emptyseat.stored.table import StoredTable, Unreadable, read_table

log = structlog.get_logger()


@dataclass(frozen=True)
class Endings:
    store: TableStore
    voided: Voided
    dealer: DealerClient
    feeds: Feeds
    metrics: Metrics
    background: Tasks

    async def finish(self, finished: StoredTable, data: bytes, live_revision: int) -> None:
        """Stores a finished table in place of its live record."""
        await self.store.finish(finished, data)
        self._announce(finished)
        await self.store.remove_live(finished.id, live_revision)

    async def clear_remains(self, finished: StoredTable, live: Entry) -> None:
        """Removes the live record of a table that is finished.

        Its owner may have died between the two steps. Or nats-server was killed, and came back with
        an old value of each key that it had lately deleted, the table's seed among them.
        """

        async def close_again() -> None:
            with suppress(DealerRefused):
                await self.dealer.close_and_reveal(finished.id)

        with suppress(Unreadable):  # The finished one wins, whatever has become of the live record.
            if read_table(live.value, finished.id).over:
                self._announce(finished)
        await self.store.remove_live(finished.id, live.revision)
        self.background.start(close_again())

    async def void(self, table: SetAside) -> None:
        """Stores what can be read of a table in its place, as ending. It then ends as any does."""
        ending = table.as_void(time.time())
        if len(msgspec.json.encode(ending)) > self.store.most_bytes:
            ending.moves, ending.forced = [], []
        await self.voided.keep(table)
        with suppress(Conflict):  # Someone has mended it, and it is read again either way.
            await self.store.save(ending.id, msgspec.json.encode(ending), table.live.revision)

    def _announce(self, stored: StoredTable) -> None:
        turn = len(stored.moves)
        self.metrics.tables_ended.labels(stored.game, stored.closed or "finished").inc()
        log.info("table_ended", table=stored.id, turn=turn, game=stored.game, closed=stored.closed)
        if stored.settings.feed:
            note = EndNote(table=stored.id, turn=turn, scores=stored.scores, closed=stored.closed)
            note.result = result_of(stored)
            self.feeds.tell(stored.settings.feed, note)
