"""A table's life in the store and with the dealer: created, restored, dealt, revealed, finished."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec
import structlog

from emptyseat.api.feed import EndNote
from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import ABSENT, Conflict, Entry
from emptyseat.bus.requests import Create, CreateRematch
from emptyseat.bus.sizes import TooLarge
from emptyseat.coordinator.hosting.archive_client import ArchiveClient
from emptyseat.coordinator.hosting.capacity import Capacity
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.set_aside import SetAside, Voided
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.hosting.work_queue import Permit, WorkQueue
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.players.invites import Invites
from emptyseat.coordinator.table import lobby, messages, rematch
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.rebuild import rebuild, shuffles_needed
from emptyseat.coordinator.table.referee import Referee
from emptyseat.coordinator.table.stages import Policy
from emptyseat.dealer_api.client import DealerClient, DealerRefused
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.result import result_of
from emptyseat.stored.table import StoredTable, Unreadable, read_table

log = structlog.get_logger()
_OPEN_SECONDS = 2


class InDoubt(Refused):
    """A live table that mustn't be played until an archiver says that it isn't over."""

    def __init__(self) -> None:
        super().__init__("unavailable", "NATS has restarted, so this table waits for an archiver")


def _is_a_later_match(live: Entry, finished: StoredTable) -> bool:
    """Whether an id was used again, as it can be once its match is forgotten."""
    with suppress(Unreadable):
        return read_table(live.value, finished.id).follows(finished)
    return False


@dataclass(frozen=True, kw_only=True)
class Lifecycle:
    """Finds, creates and archives tables. One that is returned comes with its key's revision."""

    store: TableStore
    archived: ArchiveClient
    voided: Voided
    capacity: Capacity
    work: WorkQueue
    dealer: DealerClient
    invites: Invites
    feeds: Feeds
    metrics: Metrics
    policy: Policy
    background: Tasks

    async def find(self, table_id: str, must_know: Callable[[], bool]) -> tuple[Table, int] | None:
        """Reads a table that is live, finished or archived. Raises Unreadable or Refused.

        `must_know` says whether to refuse a table that isn't in NATS, if no archiver answers.
        """
        # In this order, because a table reaches each place before it leaves the one before.
        live = await self.store.read_live(table_id)
        finished = await self._find_finished(table_id, live, must_know)
        if finished and not (live and _is_a_later_match(live, finished)):
            if live:
                await self._clear_remains(finished, live)
            return self._table(finished, None), ABSENT
        if live:
            stored = read_table(live.value, table_id)
            self.capacity.live.add(table_id)
            return self._table(stored, await self._restore(stored)), live.revision
        return None

    async def create(self, table_id: str, create: Create) -> tuple[Table, int]:
        """Sets and stores a new table. Raises BadInput, Refused or Conflict."""
        policy = self.policy
        if isinstance(create, CreateRematch):
            create = await self._plan_again(create)
        stored = lobby.set_table(table_id, create, policy.levels, policy.random, time.time())
        self.capacity.admit(table_id)
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                stored.commitment = (await self.dealer.open(table_id)).hex()
        except TimeoutError:
            raise Refused("unavailable", self.dealer.trouble or "the dealer is slow") from None
        except DealerRefused:
            raise Refused("conflict", "that request_id was used for an earlier table") from None
        if stored.stage == "lobby" and not stored.quick_match:
            stored.code = await self.invites.issue(table_id)
        revision = await self.store.save(table_id, msgspec.json.encode(stored), ABSENT)
        self.metrics.tables_created.labels(stored.game).inc()
        log.debug("table_created", table=table_id, turn=0, game=stored.game)
        return self._table(stored, rebuild(stored, [])), revision

    async def shuffle(self, stored: StoredTable, ask: messages.AskShuffle) -> messages.Event:
        form = await self.archived.mean_form(stored) if ask.with_form else None
        try:
            order = await self.dealer.shuffle(stored.id, stored.salt(), ask.number, ask.size)
        except DealerRefused as refused:
            log.error("dealer_refused", table=stored.id, cause=str(refused))
            return messages.DealerRefused()
        return messages.Shuffled(order, form)

    async def reveal(self, stored: StoredTable) -> messages.Event:
        """Closes the match, and gets its seed. It is safe to repeat after a crash."""
        try:
            return messages.Revealed((await self.dealer.close_and_reveal(stored.id)).hex())
        except DealerRefused as refused:
            log.error("dealer_refused", table=stored.id, cause=str(refused))
            return messages.Revealed(None)

    async def finish(self, finished: StoredTable, data: bytes, live_revision: int) -> None:
        """Stores a finished table in place of its live record."""
        await self.store.finish(finished, data)
        self._announce_end(finished)
        await self.store.remove_live(finished.id, live_revision)

    async def void(self, table: SetAside) -> bool:
        """Stores what can be read of a table in its place, as ending. False if it can't be voided.

        It then ends like any other. Raises Refused.
        """
        ending = table.as_void(time.time())
        if len(msgspec.json.encode(ending)) > self.store.most_bytes:
            ending.moves, ending.forced = [], []
        try:
            # If what can't be read is its finished record, it has a result already.
            await self._find_finished(ending.id, table.live)
            await self.voided.keep(table)
            with suppress(Conflict):  # Someone has mended it, and it is read again either way.
                await self.store.save(ending.id, msgspec.json.encode(ending), table.live.revision)
        except (Unreadable, TooLarge):
            return False
        return True

    async def archive_is_away(self, table_id: str) -> bool:
        try:
            await self.archived.read(table_id)
        except Refused:
            return self.store.had_archivers
        return False

    async def _plan_again(self, create: CreateRematch) -> CreateRematch:
        """Plans a rematch from its table as that is stored now, less anyone who has been erased.

        An erasure that is still at work finds this rematch, since its shard already knows of it.
        """
        live = await self.store.read_live(create.previous)
        previous = await self._find_finished(create.previous, live)
        if live and (previous is None or _is_a_later_match(live, previous)):
            previous = read_table(live.value, create.previous)
        if previous is None:
            raise Refused("not_found", "the table to play again is past its retention")
        with suppress(Refused):  # A killed NATS can bring back a copy from before an erasure.
            if value := await self.archived.read(previous.id):
                archived = read_table(value, previous.id, finished=True)
                previous = previous if previous.follows(archived) else archived
        plan = rematch.plan(previous)
        plan.order.metadata = create.order.metadata
        return plan

    async def _find_finished(
        self, table_id: str, live: Entry | None, must_know: Callable[[], bool] = lambda: True
    ) -> StoredTable | None:
        """The finished or archived table. Raises Refused if only an absent archiver could say."""
        entry = await self.store.read_finished(table_id)
        try:
            value = entry.value if entry else await self.archived.read(table_id)
        except Refused:
            if live and await self.store.may_be_archived(live):
                raise InDoubt from None
            if not live and must_know() and await self.store.has_archivers():
                raise
            return None
        return None if value is None else read_table(value, table_id, finished=True)

    def _table(self, stored: StoredTable, referee: Referee | None) -> Table:
        policy = self.policy
        if self.store.most_bytes < policy.most_bytes:
            policy = replace(policy, most_bytes=self.store.most_bytes)
        return Table(stored, referee, policy, time.time())

    async def _restore(self, stored: StoredTable) -> Referee | None:
        """Rebuilds a match from the stored moves and the dealer's shuffles alone."""
        if stored.over:
            return None  # The dealer may have stopped shuffling for it. Its seed will serve.
        salt, sizes = stored.salt(), enumerate(shuffles_needed(stored))
        try:
            orders = await asyncio.gather(
                *(self.dealer.shuffle(stored.id, salt, *s) for s in sizes)
            )
        except DealerRefused as refused:
            raise Unreadable(f"the dealer refuses its shuffles: {refused}") from None
        self.work.enter(permit := Permit())  # The dealer answers for a thousand tables at once.
        try:
            await permit
            return rebuild(stored, orders)
        finally:
            self.work.leave(permit)

    async def _clear_remains(self, finished: StoredTable, live: Entry) -> None:
        """Removes the live record of a table that is finished.

        Its owner may have died between the two steps. Or nats-server was killed, and came back with
        an old value of each key that it had lately deleted, the table's seed among them.
        """

        async def close_again() -> None:
            with suppress(DealerRefused):
                await self.dealer.close_and_reveal(finished.id)

        with suppress(Unreadable):  # The finished one wins, whatever has become of the live record.
            if read_table(live.value, finished.id).over:
                self._announce_end(finished)
        await self.store.remove_live(finished.id, live.revision)
        self.background.start(close_again())

    def _announce_end(self, stored: StoredTable) -> None:
        turn = len(stored.moves)
        self.metrics.tables_ended.labels(stored.game, stored.closed or "finished").inc()
        log.info("table_ended", table=stored.id, turn=turn, game=stored.game, closed=stored.closed)
        if stored.settings.feed:
            note = EndNote(table=stored.id, turn=turn, scores=stored.scores, closed=stored.closed)
            note.result = result_of(stored)
            self.feeds.tell(stored.settings.feed, note)
