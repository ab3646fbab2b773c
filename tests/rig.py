"""Real services in the test's process, on a real NATS. For separate processes, use a Stack."""

import asyncio
import inspect
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache

from benchmarks.readings import Readings
from emptyseat.archiver.database import read_url
from emptyseat.archiver.service import Archiver, ArchiverSettings
from emptyseat.bots import bots_of
from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.client import Client, NewTable, Refused, TableSettings
from emptyseat.coordinator.service import Coordinator, CoordinatorSettings
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.policy import Policy
from emptyseat.dealer.service import Dealer, DealerSettings
from emptyseat.dealer_api.client import DealerAddress
from emptyseat.gateway.service import Gateway, GatewaySettings
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process
from emptyseat.worker.service import Worker

API_KEY = "a-key-for-tests-only"
DEALER_TOKEN = "a-dealer-token-for-tests"
TOKEN_SECRET = "a-token-secret-for-tests"
PORTS = Ports()


async def eventually(condition, timeout=30):
    """The first true value of a function, which may be async."""
    give_up_at = time.monotonic() + timeout
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        assert time.monotonic() < give_up_at, f"still false after {timeout} s"
        await asyncio.sleep(0.02)


def readings(*services):
    return Readings(registries=[service.registry for service in services])


def bot_table(*bots, game="thulla", options=None, watch=False, **settings):
    settings = TableSettings(**{"pace_ms": 0, **settings})
    return NewTable(
        game=game,
        seats=len(bots),
        bots=list(bots),
        options=options or {},
        settings=settings,
        watch=watch,
    )


async def finished_record(client, table_id, timeout=60):
    async def record():
        try:
            return await client.record(table_id)
        except Refused as refused:
            if refused.code != "conflict":
                raise

    return await eventually(record, timeout)


class Rig:
    """Each method starts a service, which stops when the test ends."""

    def __init__(self, nats, running):
        self.nats = nats
        self.dealer_port = PORTS.take()
        self.gateway_urls = []
        self.services = []
        self._running = running

    async def start(self, service):
        self.services.append(service)
        return await self._running.enter_async_context(service)

    def readings(self):
        return readings(*self.services)

    async def bus(self):
        bus = Bus(self.nats, "test")
        self._running.push_async_callback(bus.close)
        await bus.connect(timeout=30)
        return bus

    async def dealer(self, port=None, retention_seconds=3600):
        settings = DealerSettings(
            LOOPBACK, port or self.dealer_port, DEALER_TOKEN, 1, retention_seconds
        )
        return await self.start(Dealer(self.nats, settings))

    def new_coordinator(self, bus=None, levels=None, **changes):
        """Not yet started. `bus` is another way to NATS, such as a proxy's."""
        dealer = DealerAddress(f"{LOOPBACK}:{self.dealer_port}", DEALER_TOKEN)
        usual = CoordinatorSettings(dealer, Policy(levels or Levels()), 1000, 1, 3600)
        return Coordinator(bus or self.nats, replace(usual, **changes))

    async def coordinator(self, *bus, **changes):
        return await self.start(self.new_coordinator(*bus, **changes))

    async def worker(self, *games, bots=(), threads=1):
        bots = [*bots, *(bot for game in games for bot in bots_of(game).values())]
        return await self.start(Worker(self.nats, bots, threads))

    async def gateway(self, token_seconds=3600, max_connections=1000, **more):
        port = PORTS.take()
        self.gateway_urls.append(f"http://{LOOPBACK}:{port}")
        settings = GatewaySettings(
            LOOPBACK, port, [API_KEY], [TOKEN_SECRET], token_seconds, max_connections, **more
        )
        return await self.start(Gateway(self.nats, settings))

    def new_archiver(self, database, **changes):
        """Not yet started, and quicker than a real one. `database` is a URL."""
        quick = {"grace_seconds": 3600, "gather_seconds": 0.02, "round_seconds": 0.05}
        quick["fresh_seconds"] = 0
        return Archiver(self.nats, ArchiverSettings(read_url(database), **quick | changes))

    async def archiver(self, database, **changes):
        return await self.start(self.new_archiver(database, **changes))

    async def client(self, address=None, key=API_KEY):
        return await self._running.enter_async_context(Client(address or self.gateway_urls, key))

    async def everything(self, games=("thulla",), **coordinator):
        """One of each service, with workers for `games`. Returns a client."""
        await self.dealer()
        await self.coordinator(**coordinator)
        if games:
            await self.worker(*games)
        await self.gateway()
        return await self.client()


@asynccontextmanager
async def plain_nats(folder, *flags):
    port, monitor = PORTS.take(), PORTS.take()
    command = [_binary(), "-js", "-a", LOOPBACK, "-p", port, "-m", monitor, "-sd", folder / "nats"]
    ready_url = f"http://{LOOPBACK}:{monitor}/healthz"
    server = Process("nats", [*map(str, command), *flags], {}, folder / "nats.log", ready_url)
    server.start()
    try:
        await server.ready()
        yield BusSettings((f"nats://{LOOPBACK}:{port}",))
    finally:
        server.kill()


_binary = cache(nats_server)
