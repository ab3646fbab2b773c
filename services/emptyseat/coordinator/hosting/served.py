"""The shards that this coordinator serves: taken, paused and released as the cluster says."""

import heapq
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus, unsubscribe
from emptyseat.bus.requests import FindTables, FoundTables
from emptyseat.coordinator.cluster.lease import Lease
from emptyseat.coordinator.hosting.gateway_watch import GatewayWatch
from emptyseat.coordinator.hosting.shard import Shard
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.table.messages import Resumed


@dataclass(eq=False)
class ServedShards:
    bus: Bus
    lease: Lease
    new_shard: Callable[[int, float], Shard]
    route: Callable[[Shard, Msg], None]
    gateways: GatewayWatch
    metrics: Metrics
    stalled_seconds: float

    def __post_init__(self) -> None:
        self._shards: dict[int, Shard] = {}
        self._subscriptions: dict[int, Subscription] = {}
        self._renewal_seen = 0.0
        metrics, shards = self.metrics, self._shards.values()
        metrics.shards_owned.set_function(lambda: len(shards) if self.lease.valid else 0)
        metrics.set_aside.set_function(lambda: sum(len(shard.set_aside) for shard in shards))
        metrics.stalled_tables.set_function(
            lambda: sum(shard.count_stalled(time.time() - self.stalled_seconds) for shard in shards)
        )
        metrics.sleeping_tables.set_function(lambda: sum(shard.count_asleep() for shard in shards))
        metrics.held_seats.set_function(self._held_seats)

    def served(self) -> set[int]:
        return set(self._shards)

    async def take(self, shard: int, *, adopted: bool) -> None:
        taken = self._shards[shard] = self.new_shard(shard, math.inf if adopted else 0)
        route = partial(self.route, taken)
        self._subscriptions[shard] = await self.bus.subscribe(subjects.shard(shard), route)
        taken.start()
        self.metrics.takeovers.inc()

    async def loaded(self, shard: int) -> None:
        if shard in self._shards:
            await self._shards[shard].loaded.wait()

    async def pause(self, shard: int) -> None:
        if shard in self._shards:
            await self._shards[shard].stop()

    async def release(self, shard: int) -> None:
        await self.pause(shard)
        self._shards.pop(shard, None)
        if subscription := self._subscriptions.pop(shard, None):
            await unsubscribe(subscription)

    def resume(self) -> None:
        self.gateways.excuse(time.time())
        for shard in self._shards.values():
            shard.tell_of_an_outage(Resumed(gateways_down=self.gateways.all_down))

    def search(self, wanted: FindTables) -> FoundTables:
        shards = {number: shard for number, shard in self._shards.items() if shard.searchable}
        ids = heapq.merge(*(shard.search(wanted) for shard in shards.values()))
        return FoundTables(list(shards), list(islice(ids, wanted.limit)))

    def check_gateways(self, now: float) -> None:
        """Tells the tables of any gateway that has died, and when none is left."""
        # Only after a renewal, which shows that a gateway's beats could have reached us.
        renewed, self._renewal_seen = self.lease.until > self._renewal_seen, self.lease.until
        if renewed and self.lease.valid and (changes := self.gateways.changes(now)):
            for shard in self._shards.values():
                shard.tell_of_an_outage(changes)

    def _held_seats(self) -> int:
        actors = (actor for shard in self._shards.values() for actor in shard.actors())
        tables = (actor.table.state.stored for actor in actors)
        return sum(seat.status == "held" for each in tables for seat in each.people().values())
