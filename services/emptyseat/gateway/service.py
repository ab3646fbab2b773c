"""Builds the gateway's parts, serves them on one port, and drains them."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from emptyseat.bus import subjects
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import BUS_VERSION, Beat
from emptyseat.gateway.http import HttpRoutes, errors_as_json, json_response
from emptyseat.gateway.limits import Limits
from emptyseat.gateway.metrics import GatewayMetrics
from emptyseat.gateway.openapi import openapi
from emptyseat.gateway.routes import MAX_BODY_BYTES, ROUTES
from emptyseat.gateway.socket_routes import SocketRoutes
from emptyseat.gateway.studio import StudioApi
from emptyseat.gateway.tokens import Tokens
from emptyseat.runtime.ops import listening
from emptyseat.runtime.service import Service

_DRAIN_SECONDS = 5


@dataclass(frozen=True)
class GatewaySettings:
    host: str
    port: int
    api_keys: Sequence[str] = field(repr=False)
    token_secrets: Sequence[str] = field(repr=False)
    token_seconds: float
    max_connections: int
    limits: Limits = field(default_factory=Limits)


class Gateway(Service):
    name = "gateway"

    def __init__(self, bus: BusSettings, settings: GatewaySettings) -> None:
        super().__init__(bus)
        self._settings = settings
        self._metrics = GatewayMetrics(self.registry)
        coordinators = CoordinatorClient(self.bus)
        tokens = Tokens(settings.token_secrets, settings.token_seconds)
        self._sockets = SocketRoutes(
            self.bus, coordinators, tokens, self._metrics, settings.limits, settings.max_connections
        )
        self._unproven = self._sockets.unproven
        studio = StudioApi(self.bus, coordinators, tokens)
        self._http = HttpRoutes(studio, settings.api_keys, self._unproven)
        self._server = AsyncExitStack()
        self.bus.on_reconnect = lambda: self._sockets.catch_up(quiet_for=0)

    async def start(self) -> None:
        await self.bus.check_may_subscribe(subjects.view("start-up", 0))
        await self.bus.check_may_subscribe(subjects.feed("start-up"))
        app = web.Application(
            middlewares=[errors_as_json(self._metrics, self._unproven)],
            client_max_size=MAX_BODY_BYTES,
        )
        app.add_routes(web.route(r.method, r.path, self._http.handler(r)) for r in ROUTES)
        app.router.add_get("/v1/play", self._sockets.play)
        app.router.add_get("/v1/feeds/{feed}", self._feed)
        app.router.add_get("/openapi.json", self._openapi)
        app.router.add_get("/healthz", self._healthz)
        host, port = self._settings.host, self._settings.port
        await self._server.enter_async_context(
            listening(app, host, port, "EMPTYSEAT_GATEWAY_PORT", self._unproven.guard)
        )
        self.chores.start(self._unproven.keep_sweeping())
        self.chores.start(self._send_heartbeats())

    async def drain(self) -> None:
        """Tells players to come back through another gateway, and has their clocks stopped."""
        self._sockets.close_all()
        await self._server.aclose()
        await self._sockets.tasks.stop(grace=_DRAIN_SECONDS)

    async def _send_heartbeats(self) -> None:
        while True:
            beat = Beat(BUS_VERSION, self._sockets.gateway_id, time.time())
            self.bus.publish(subjects.GATEWAY_BEATS, msgspec.json.encode(beat))
            self._sockets.catch_up(quiet_for=self._settings.limits.quiet_seconds)
            await asyncio.sleep(subjects.GATEWAY_BEAT_SECONDS)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        self._http.check_key(request)
        return await self._sockets.feed(request)

    async def _healthz(self, _: web.Request) -> web.Response:
        """Passes without NATS too, since a caller is better off with a 503 than with no gateway."""
        return web.Response(text="serving\n")

    async def _openapi(self, _: web.Request) -> web.Response:
        return json_response(openapi())
