"""The life of a service's process."""

import asyncio
import gc
import os
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import structlog
import uvloop

from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.errors import Unavailable
from emptyseat.runtime.chores import Chores
from emptyseat.runtime.logs import log_as_json
from emptyseat.runtime.ops import Registry, brief_connections, listening, ops_app, watch_loop_lag
from emptyseat.runtime.tuning import tune_process

log = structlog.get_logger()


@dataclass(frozen=True)
class ProcessSettings:
    host: str
    ops_port: int
    log_level: str
    last_drain_seconds: float = 10
    """How long it may drain once a loop has died, since the drain may need that loop."""


class Service(ABC):
    name: str
    asks = True
    """Whether it makes requests of its own on the bus."""

    def __init__(self, bus: BusSettings) -> None:
        self.bus = Bus(bus, self.name, asks=self.asks)
        self.registry = Registry()
        self.chores = Chores()
        """Loops that run until the service has drained. If one dies, the process exits."""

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
        self.bus.check_max_payload()
        self.chores.start(self.bus.watch())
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
    tune_process()
    uvloop.run(_run(build, settings))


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
        await stopping.wait()

    async def leave_at_failure() -> None:
        try:
            await service.chores.watch()
        except Unavailable:
            _exit_in(settings.last_drain_seconds)
            raise

    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, on_signal, number)
    app = ops_app(service.registry, lambda: service.chores.failure, trouble)
    host, port = settings.host, settings.ops_port
    async with listening(app, host, port, "EMPTYSEAT_OPS_PORT", brief_connections()):
        meaning = "How late a timer fires. When it grows, the process is short of CPU."
        lag = service.registry.seconds("event_loop_lag", meaning)
        service.chores.start(watch_loop_lag(lag.observe))
        try:
            await until_first(serve(), stopping.wait(), leave_at_failure())
        finally:
            log.info("draining")
            await service.__aexit__()
    log.info("stopped")


def _exit_in(seconds: float) -> None:
    """Ends the process later, from a thread, so that no stuck task or search can prevent it."""
    timer = threading.Timer(seconds, os._exit, [1])
    timer.daemon = True
    timer.start()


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
