"""The operator's port: /metrics, /healthz and /readyz."""

import asyncio
import logging
import os
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.log import server_logger
from aiohttp.typedefs import Handler
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)

from emptyseat.errors import BadInput

_SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)
Cause = Callable[[], str | None]
Guard = Callable[[web.RequestHandler], asyncio.BaseProtocol]


class Registry(CollectorRegistry):
    """One service's metrics: its process's, and those made here, with our prefix to their names."""

    def __init__(self) -> None:
        super().__init__()
        disable_created_metrics()  # type: ignore[no-untyped-call]
        ProcessCollector(registry=self)

    def counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"emptyseat_{name}", meaning, labels, registry=self)

    def gauge(self, name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"emptyseat_{name}", meaning, labels, registry=self)

    def seconds(self, name: str, meaning: str, *labels: str) -> Histogram:
        name = f"emptyseat_{name}_seconds"
        return Histogram(name, meaning, labels, buckets=_SECONDS_BUCKETS, registry=self)


def ops_app(registry: CollectorRegistry, failure: Cause, trouble: Cause) -> web.Application:
    """Serves the metrics and probes. A `failure` calls for a restart, while `trouble` may pass."""

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(registry), headers=headers)

    async def healthz(_: web.Request) -> web.Response:
        return _verdict(failure(), "alive")

    async def readyz(_: web.Request) -> web.Response:
        return _verdict(failure() or trouble(), "ready")

    @web.middleware
    async def close_after(request: web.Request, handler: Handler) -> web.StreamResponse:
        """A connection that was kept might be closed by its guard in the middle of a scrape."""
        response = await handler(request)
        response.force_close()
        return response

    app = web.Application(middlewares=[close_after])
    app.add_routes(
        [web.get("/metrics", metrics), web.get("/healthz", healthz), web.get("/readyz", readyz)]
    )
    return app


def _verdict(cause: str | None, all_well: str) -> web.Response:
    return web.Response(text=f"{cause or all_well}\n", status=503 if cause else 200)


def brief_connections(seconds: float = 30, most: int = 256) -> Guard:
    """Closes each connection after `seconds`, or once `most` newer ones have come."""
    newest: deque[tuple[web.RequestHandler, asyncio.TimerHandle]] = deque()

    def guard(http: web.RequestHandler) -> asyncio.BaseProtocol:
        newest.append((http, asyncio.get_running_loop().call_later(seconds, http.force_close)))
        if len(newest) > most:
            oldest, timer = newest.popleft()
            timer.cancel()
            oldest.force_close()
        return http

    return guard


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs an error for each malformed request, so anybody could fill the log with them."""
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


@asynccontextmanager
async def listening(
    app: web.Application,
    host: str,
    port: int,
    setting: str,
    guard: Guard = lambda http: http,
) -> AsyncIterator[None]:
    """Serves an app on a port. `guard` may put a protocol in front of each connection's."""
    server_logger.addFilter(_is_our_fault)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    http, loop = runner.server, asyncio.get_running_loop()
    assert http is not None
    try:
        try:
            server = await loop.create_server(lambda: guard(http()), host, port, backlog=4096)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
            raise BadInput(f"can't listen on {host}:{port} ({setting}): {cause}") from None
        with closing(server):
            yield
    finally:
        await runner.cleanup()


async def watch_loop_lag(report: Callable[[float], None], every: float = 0.25) -> None:
    """Keeps reporting how many seconds late this event loop runs a timer."""
    while True:
        due = time.monotonic() + every
        await asyncio.sleep(every)
        report(max(0, time.monotonic() - due))
