"""What all of a coordinator's tables share."""

import time

from prometheus_client import CollectorRegistry

from emptyseat.api.problems import Refused
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.cluster.roster import Lease
from emptyseat.coordinator.hosting.bot_client import BotLine
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.hosting.store_space import SpaceSettings, StoreSpace
from emptyseat.coordinator.hosting.write_queue import WriteLimits, WriteQueue
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.players.adaptive_form import Forms
from emptyseat.coordinator.players.invites import Invites
from emptyseat.coordinator.table.levels import Levels
from emptyseat.dealer_api.client import DealerClient
from emptyseat.runtime.tasks import Tasks


class House:
    def __init__(
        self,
        bus: Bus,
        dealer: DealerClient,
        levels: Levels,
        max_tables: int,
        space: SpaceSettings,
        registry: CollectorRegistry,
        writes: WriteLimits,
    ) -> None:
        self.bus = bus
        self.dealer = dealer
        self.levels = levels
        self.metrics = Metrics(registry)
        self.bots = BotLine(bus, levels, self.metrics)
        self.space = StoreSpace(bus, space, self.metrics, lambda: len(self.live))
        self.store = TableStore(bus, self.space.writable)
        self.forms = Forms(bus)
        self.invites = Invites(bus)
        self.feeds = Feeds(bus)
        self.lease = Lease()
        self.writes = WriteQueue(writes)
        self.metrics.write_backlog.set_function(self.writes.backlog_seconds)
        self.max_tables = max_tables
        self.live: set[str] = set()
        """The ids of the unfinished tables in memory."""
        self.errands = Tasks()
        """Requests that no table waits for."""

    def in_charge(self) -> bool:
        """If not, another coordinator may own our tables, and we show and change nothing."""
        return time.monotonic() < self.lease.until and self.bus.connected

    def check_room(self) -> None:
        """For a new table. One that is taken over is never refused."""
        if len(self.live) >= self.max_tables:
            self.metrics.tables_refused.inc()
            raise Refused(
                "at_capacity", f"the coordinator is at its limit of {self.max_tables} tables"
            )
        if self.writes.overloaded:
            self.metrics.tables_refused.inc()
            raise Refused("at_capacity", "the coordinator is overloaded, and its bots are slowed")
