"""Builds the coordinator's parts, and hands each what it needs."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

from emptyseat.bus import subjects
from emptyseat.bus.archive_requests import JOURNAL, JOURNAL_SECONDS
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.requests import FindTables, FoundTables
from emptyseat.bus.servers import usual_replicas, watch_servers
from emptyseat.coordinator.cluster.handover import Cluster
from emptyseat.coordinator.cluster.lease import ClusterTimings, Lease
from emptyseat.coordinator.hosting.actor import Actor
from emptyseat.coordinator.hosting.alarms import Alarms
from emptyseat.coordinator.hosting.archive_client import ArchiveClient
from emptyseat.coordinator.hosting.bot_client import BotClient
from emptyseat.coordinator.hosting.capacity import Capacity, SpaceSettings
from emptyseat.coordinator.hosting.effects import Effects
from emptyseat.coordinator.hosting.endings import Endings
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.finder import Finder
from emptyseat.coordinator.hosting.gateway_watch import GatewayWatch
from emptyseat.coordinator.hosting.loader import Loader
from emptyseat.coordinator.hosting.replies import Replies
from emptyseat.coordinator.hosting.served import ServedShards
from emptyseat.coordinator.hosting.set_aside import Voided
from emptyseat.coordinator.hosting.shard import Shard
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.hosting.turn_outbox import TurnOutbox
from emptyseat.coordinator.hosting.unused_seeds import keep_discarding
from emptyseat.coordinator.hosting.work_queue import WorkLimits, WorkQueue
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.players.invites import Invites
from emptyseat.coordinator.players.quick_match import Matchmaker, QuickMatchSettings
from emptyseat.coordinator.router import Router
from emptyseat.coordinator.table.policy import Policy
from emptyseat.dealer_api.client import DealerAddress, DealerClient
from emptyseat.runtime.service import Service
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.table import TABLE_VERSION

_HOUSEKEEPING_SECONDS = 0.25


@dataclass(frozen=True)
class CoordinatorSettings:
    dealer: DealerAddress
    policy: Policy
    max_tables: int
    replicas: int | None
    retention_seconds: float
    space: SpaceSettings = field(default_factory=SpaceSettings)
    work: WorkLimits = field(default_factory=WorkLimits)
    cluster: ClusterTimings = field(default_factory=ClusterTimings)
    quick_match: QuickMatchSettings = field(default_factory=QuickMatchSettings)
    sweep_seconds: float = 15
    """How long a shard goes without listing its stored tables. One with very many goes longer."""
    stalled_seconds: float = 30


class Coordinator(Service):
    name = "coordinator"

    def __init__(self, bus_settings: BusSettings, settings: CoordinatorSettings) -> None:
        super().__init__(bus_settings)
        self._settings = settings
        self._metrics = Metrics(self.registry)
        bus, metrics = self.bus, self._metrics
        lease = Lease(bus.client.is_up)
        self._background = Tasks()
        replies, gateways = Replies(bus, self._background), GatewayWatch()
        self._dealer = dealer = DealerClient(settings.dealer)
        metrics.dealer_up.set_function(lambda: dealer.trouble is None)

        self._invites = invites = Invites(bus)
        self._voided = voided = Voided(bus)
        self._matchmaker = Matchmaker(bus, settings.policy, settings.quick_match)
        self._router = Router(
            lease, replies, gateways, self._matchmaker, invites, voided, self._search
        )

        self._store = store = TableStore(bus)
        self._archive = archive = ArchiveClient(bus)
        self._work = work = WorkQueue(settings.work)
        self._capacity = Capacity(bus, settings.max_tables, settings.space, work, metrics)
        self._bots, self._feeds = BotClient(bus, settings.policy.levels, metrics), Feeds(bus)
        endings = Endings(store, voided, dealer, self._feeds, metrics, self._background)
        finder, alarms = Finder(store, archive, endings), Alarms()
        loader = Loader(
            finder, store, self._capacity, work, dealer, invites, metrics, settings.policy
        )
        self._turns = turns = TurnOutbox(bus, store, self._background)
        effects = Effects(
            bus, lease, replies, self._bots, dealer, archive, self._feeds, turns, metrics
        )

        def new_shard(number: int, outage_ended: float) -> Shard:
            return Shard(
                number=number,
                outage_ended=outage_ended,
                store=store,
                finder=finder,
                loader=loader,
                new_actor=partial(Actor, lease, work, alarms, store, endings, effects),
                gateways=gateways,
                alarms=alarms,
                replies=replies,
                metrics=metrics,
                sweeping=self.chores.group(),
                sweep_seconds=settings.sweep_seconds,
            )

        route, stalled = self._router.on_request, settings.stalled_seconds
        self._shards = shards = ServedShards(
            bus, lease, new_shard, route, gateways, metrics, stalled
        )
        # Without the dealer we couldn't rebuild a table that is playing on.
        self._cluster = Cluster(
            bus,
            lease,
            shards,
            lambda: dealer.trouble is None,
            settings.cluster,
            TABLE_VERSION,
            self.chores,
        )

    def trouble(self) -> str | None:
        return self.bus.trouble() or self._dealer.trouble or self._cluster.member.trouble()

    async def start(self) -> None:
        replicas = self._settings.replicas or usual_replicas(self.bus)
        self.chores.start(self._dealer.run())
        self.chores.start(self._archive.lookups.run())
        await self._bots.start()
        await self.bus.serve(subjects.GATEWAY_BEATS, self._router.on_gateway_beat)
        await self.bus.check_may_subscribe(subjects.shard(0))
        await Bucket(self.bus, JOURNAL).open(replicas, JOURNAL_SECONDS)
        await self._turns.open(replicas)
        await self._store.open(replicas, self._settings.retention_seconds)
        self.chores.start(self._store.keep_watching(replicas))
        await self._voided.open(replicas)
        await self._invites.open(replicas)
        await self._matchmaker.searches.open(replicas)
        self.chores.start(
            watch_servers(self.bus, self._metrics.store_synced.set, self._capacity.cap_quota)
        )
        await self._capacity.start()
        self.chores.start(self._capacity.keep_measuring())
        await self._cluster.start(replicas)
        # Shards given to a coordinator that can't rebuild their tables would stop, so a newcomer
        # waits for the dealer.
        await self._dealer.reached()
        self.chores.start(self._feeds.run())
        self.chores.start(self._keep_house())
        self.chores.start(keep_discarding(self._dealer, self._store))
        await self._cluster.join()

    async def drain(self) -> None:
        await self._cluster.leave()
        await self._background.stop(grace=1)
        self._feeds.flush()

    def _search(self, wanted: FindTables) -> FoundTables:
        return self._shards.search(wanted)

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(_HOUSEKEEPING_SECONDS)
            now = time.time()
            self._bots.forget_unanswered(now)
            self._shards.check_gateways(now)
