"""Brings a table into memory: a stored one with its match rebuilt, or else a new one."""

import asyncio
import time
from dataclasses import dataclass, replace
from functools import partial

import msgspec
import structlog

from emptyseat.api.problems import Refused
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT
from emptyseat.bus.requests import Create, CreateRematch, is_fresh
from emptyseat.coordinator.hosting.actor import Mailbox
from emptyseat.coordinator.hosting.capacity import Capacity
from emptyseat.coordinator.hosting.finder import Finder
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.hosting.work_queue import WorkQueue
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.players.invites import Invites
from emptyseat.coordinator.table.lobby import creation
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.rebuild import rebuild, shuffles_needed
from emptyseat.coordinator.table.referee import Referee
from emptyseat.dealer_api.client import DealerClient, DealerRefused
from emptyseat.stored.table import StoredTable, Unreadable

log = structlog.get_logger()
_OPEN_SECONDS = 2


@dataclass(frozen=True)
class Loader:
    finder: Finder
    store: TableStore
    capacity: Capacity
    work: WorkQueue
    dealer: DealerClient
    invites: Invites
    metrics: Metrics
    policy: Policy

    async def load(self, table_id: str, mailbox: Mailbox) -> tuple[Table, int]:
        """The table, and its key's revision. Raises Unreadable, BadInput, Refused or Conflict."""
        if found := await self.finder.find(table_id, partial(_may_mean_an_old_table, mailbox)):
            stored, revision = found
            if stored.stage != "finished":
                self.capacity.live.add(table_id)
            referee = await self._restore(stored)
        elif create := next((each for each, _ in mailbox if isinstance(each, Create)), None):
            stored, revision = await self._create(table_id, create)
            referee = rebuild(stored, [])
        else:
            raise Refused("not_found", "there is no such table, or it is past its retention")
        policy = self.policy
        if self.store.most_bytes < policy.most_bytes:
            policy = replace(policy, most_bytes=self.store.most_bytes)
        table = Table(stored, referee, policy, time.time())
        if stored.over and await self.finder.exists(rematch := subjects.rematch_of(table_id)):
            table.state.rematch = rematch
        return table, revision

    def unload(self, table_id: str) -> None:
        self.capacity.live.discard(table_id)

    async def _create(self, table_id: str, create: Create) -> tuple[StoredTable, int]:
        if isinstance(create, CreateRematch):
            create = await self._plan_again(create)
        stored = creation.set_table(table_id, create, self.policy, time.time())
        self.capacity.admit(table_id)
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                stored.commitment = (await self.dealer.open(table_id)).hex()
        except TimeoutError:
            raise Refused("unavailable", self.dealer.trouble or "the dealer is slow") from None
        except DealerRefused:
            if is_fresh(create):  # A retry, whose table has already left NATS.
                raise Refused("unavailable", "only an archiver has this request's table") from None
            raise Refused("conflict", "that request_id was used for an earlier table") from None
        lasting = stored.settings.correspondence or stored.settings.drop_in
        if stored.origin.kind == "friends" and (stored.lobby or stored.settings.drop_in):
            stored.code = await self.invites.issue(table_id, lasting=lasting)
        revision = await self.store.save(table_id, msgspec.json.encode(stored), ABSENT)
        self.metrics.tables_created.labels(stored.game).inc()
        log.debug("table_created", table=table_id, turn=0, game=stored.game)
        return stored, revision

    async def _plan_again(self, create: CreateRematch) -> CreateRematch:
        """Plans a rematch from its table as that is stored now, less anyone who has been erased.

        An erasure that is still at work finds this rematch, since its shard already knows of it.
        """
        if (previous := await self.finder.find_without_the_erased(create.previous)) is None:
            raise Refused("not_found", "the table to play again is past its retention")
        plan = creation.plan_rematch(previous)
        plan.order.metadata = create.order.metadata
        return plan

    async def _restore(self, stored: StoredTable) -> Referee | None:
        """Rebuilds a match from the stored moves and the dealer's shuffles alone."""
        if stored.over:
            return None  # The dealer may have stopped shuffling for it. Its seed will serve.
        try:
            wanted = enumerate(shuffles_needed(stored))
            orders = await self.dealer.shuffles(stored.id, stored.salt(), wanted)
        except DealerRefused as refused:
            raise Unreadable(f"the dealer refuses its shuffles: {refused}") from None
        async with self.work.turn():  # The dealer answers for a thousand tables at once.
            return rebuild(stored, orders)


def _may_mean_an_old_table(mailbox: Mailbox) -> bool:
    """Whether these requests need an archiver's word that there is no such table."""
    fresh = [request for request, _ in mailbox if is_fresh(request)]
    return len(fresh) < len(mailbox) and not any(isinstance(each, Create) for each in fresh)
