"""The coordinator's parts, put together."""

import asyncio
from dataclasses import dataclass, field

from emptyseat.bus.connection import BusSettings
from emptyseat.coordinator.cluster.handover import Ownership
from emptyseat.coordinator.hosting.store_space import SpaceSettings
from emptyseat.coordinator.hosting.write_queue import WriteLimits
from emptyseat.coordinator.house import House
from emptyseat.coordinator.router import Desk
from emptyseat.coordinator.table.levels import Levels
from emptyseat.dealer_api.client import DealerAddress, DealerClient
from emptyseat.runtime.service import Service

_LOOK_AROUND_SECONDS = 0.25


@dataclass(frozen=True)
class CoordinatorSettings:
    dealer: DealerAddress
    levels: Levels
    max_tables: int
    replicas: int
    retention_seconds: float
    space: SpaceSettings = field(default_factory=SpaceSettings)
    writes: WriteLimits = field(default_factory=WriteLimits)


class Coordinator(Service):
    name = "coordinator"

    def __init__(self, bus: BusSettings, settings: CoordinatorSettings) -> None:
        super().__init__(bus)
        self._settings = settings
        dealer = DealerClient(settings.dealer)
        self._house = House(
            self.bus,
            dealer,
            settings.levels,
            settings.max_tables,
            settings.space,
            self.registry,
            settings.writes,
        )
        self._desk = Desk(self._house)
        self._ownership = Ownership(self._house, self._desk)

    def trouble(self) -> str | None:
        return self.bus.trouble() or self._house.dealer.trouble or self._ownership.member.trouble()

    async def start(self) -> None:
        house, replicas = self._house, self._settings.replicas
        self.chores.start(house.dealer.run())
        await house.bots.start()
        await self._desk.start(replicas)
        await house.store.open(replicas, self._settings.retention_seconds)
        await house.forms.open(replicas)
        await house.invites.open(replicas)
        await house.space.open(replicas)
        self.chores.start(house.space.run(self._desk.resume))
        await self._ownership.start(replicas)
        # Shards given to a coordinator that can't rebuild their tables would stop, so a newcomer
        # waits for the dealer.
        await house.dealer.reached()
        self.chores.start(house.feeds.run())
        self.chores.start(self._keep_looking_around())
        await self._ownership.join()

    async def drain(self) -> None:
        await self._ownership.leave()
        await self._house.errands.stop(grace=1)
        self._house.feeds.flush()

    async def _keep_looking_around(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_AROUND_SECONDS)
            self._desk.look_around()
