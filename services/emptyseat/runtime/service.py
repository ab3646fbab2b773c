"""The life of a service's process."""

import asyncio
import gc
import os
import resource
import signal
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import structlog
import uvloop

from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.errors import Unavailable
from emptyseat.runtime.logs import log_as_json
from emptyseat.runtime.ops import listening, new_registry, ops_app, watch_loop_lag
from emptyseat.runtime.tasks import Tasks

log = structlog.get_logger()
# The default of 700 has the collector walk thousands of live tables many times a second.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


@dataclass(frozen=True)
class ProcessSettings:
    host: str
    ops_port: int
    log_level: str


class Service(ABC):
    name: str
    asks = True
    """Whether it makes requests of its own on the bus."""

    def __init__(self, bus: BusSettings) -> None:
        self.bus = Bus(bus, self.name, asks=self.asks)
        self.registry = new_registry()
        self.chores = Tasks()
        """Loops that run until the service has drained."""

    @abstractmethod
    async def start(self) -> None:
        """Begins to serve. The bus is connected by now."""

    @abstractmethod
    async def drain(self) -> None:
        """Finishes or hands over the work in hand. May follow a `start` that was cut short."""

    def trouble(self) -> str | None:
        """Why the service isn't ready, if it isn't."""
        return self.bus.trouble()

    async def __aenter__(self) -> "Service":
        await self.bus.connect()
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self.drain()
        finally:
            await self.chores.stop()
            await self.bus.close()


def run_service(build: Callable[[], Service], name: str, settings: ProcessSettings) -> None:
    """Serves until SIGTERM or Ctrl-C. The first signal drains, and a second quits at once."""
    log_as_json(name, settings.log_level)
    allow_many_connections()
    uvloop.run(_run(build, settings))


def allow_many_connections() -> None:
    """Lifts the limit of open files, and spaces out garbage collections."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def _run(build: Callable[[], Service], settings: ProcessSettings) -> None:
    service, started, stopping = build(), asyncio.Event(), asyncio.Event()

    def on_signal(number: int) -> None:
        if stopping.is_set():
            os._exit(128 + number)
        stopping.set()

    def trouble() -> str | None:
        if stopping.is_set():
            return "draining"
        return service.trouble() or (None if started.is_set() else "starting")

    async def serve() -> None:
        await service.__aenter__()
        gc.freeze()
        started.set()
        log.info("started")
        await service.bus.lost.wait()
        raise Unavailable(f"NATS at {service.bus.settings.address} closed the connection for good")

    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, on_signal, number)
    app = ops_app(service.registry, trouble)
    async with listening(app, settings.host, settings.ops_port, "EMPTYSEAT_OPS_PORT"):
        service.chores.start(watch_loop_lag(service.registry))
        try:
            await until_first(serve(), stopping.wait())
        finally:
            log.info("draining")
            await service.__aexit__()
    log.info("stopped")


async def until_first(*work: Awaitable[object]) -> None:
    """Runs these until one ends, and raises whatever it raised."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
