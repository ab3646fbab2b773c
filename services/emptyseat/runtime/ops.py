"""The operator's port: /metrics, /healthz and /readyz."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)

from emptyseat.errors import BadInput

Cause = Callable[[], str | None]
SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_LAG_PROBE_SECONDS = 0.25


def new_registry() -> CollectorRegistry:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    return registry


def ops_app(registry: CollectorRegistry, failure: Cause, trouble: Cause) -> web.Application:
    """Serves the metrics and probes. A `failure` calls for a restart, while `trouble` may pass."""

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(registry), headers=headers)

    async def healthz(_: web.Request) -> web.Response:
        return _verdict(failure(), "alive")

    async def readyz(_: web.Request) -> web.Response:
        return _verdict(failure() or trouble(), "ready")

    app = web.Application()
    app.add_routes(
        [web.get("/metrics", metrics), web.get("/healthz", healthz), web.get("/readyz", readyz)]
    )
    return app


def _verdict(cause: str | None, all_well: str) -> web.Response:
    return web.Response(text=f"{cause or all_well}\n", status=503 if cause else 200)


@asynccontextmanager
async def listening(
    app: web.Application,
    host: str,
    port: int,
    setting: str,
    guard: Callable[[asyncio.Protocol], asyncio.BaseProtocol] = lambda http: http,
) -> AsyncIterator[None]:
    """Serves an app on a port. `guard` may put a protocol in front of each connection's."""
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


async def watch_loop_lag(registry: CollectorRegistry) -> None:
    lag = Histogram(
        "emptyseat_event_loop_lag_seconds",
        "How late a timer fires. When it grows, the process is short of CPU.",
        buckets=SECONDS_BUCKETS,
        registry=registry,
    )
    while True:
        due = time.monotonic() + _LAG_PROBE_SECONDS
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        lag.observe(max(0, time.monotonic() - due))
