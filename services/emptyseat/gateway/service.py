"""The gateway's parts, put together."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field

import msgspec
import nats.errors
from aiohttp import web
from nats.aio.msg import Msg

from emptyseat.api.feed import Notes
from emptyseat.api.problems import Code, Refused
from emptyseat.api.tables import FEED_NAME
from emptyseat.bus import subjects
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.requests import BUS_VERSION, Beat, Claim
from emptyseat.bus.table_line import TableLine
from emptyseat.gateway.http import StudioDoor, errors_as_json, json_response
from emptyseat.gateway.limits import Limits
from emptyseat.gateway.metrics import GatewayMetrics
from emptyseat.gateway.openapi import openapi
from emptyseat.gateway.routes import MAX_BODY_BYTES, ROUTES
from emptyseat.gateway.seat_connection import SeatConnection, read_hello
from emptyseat.gateway.socket import Socket
from emptyseat.gateway.studio import Studio
from emptyseat.gateway.tokens import Tokens
from emptyseat.gateway.unproven import UnprovenConnections
from emptyseat.runtime.ops import listening
from emptyseat.runtime.service import Service
from emptyseat.runtime.tasks import Tasks

# NATS delivers at most once, so a connection that has heard nothing for this long asks.
QUIET_SECONDS = 10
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
        self._id = secrets.token_hex(6)
        self._metrics = GatewayMetrics(self.registry)
        self._line = TableLine(self.bus)
        self._tokens = Tokens(settings.token_secrets, settings.token_seconds)
        self._unproven = UnprovenConnections(settings.limits, self._free_places, self._metrics)
        studio = Studio(self.bus, self._line, self._tokens)
        self._door = StudioDoor(studio, settings.api_keys, self._unproven)
        self._sockets: set[Socket] = set()
        self._admitted: set[Socket] = set()
        """The sockets that have shown a key or a token, which alone count against the limit."""
        self._newest: dict[tuple[str, Claim], SeatConnection] = {}
        self._seats: set[SeatConnection] = set()
        self._errands = Tasks()
        self._server = AsyncExitStack()
        self._draining = False
        self._metrics.connections.set_function(lambda: len(self._sockets))
        self.bus.on_reconnect = lambda: self._catch_up(quiet_for=0)

    async def start(self) -> None:
        await self.bus.check_may_subscribe(subjects.view("start-up", 0))
        await self.bus.check_may_subscribe(subjects.feed("start-up"))
        app = web.Application(
            middlewares=[errors_as_json(self._metrics, self._unproven)],
            client_max_size=MAX_BODY_BYTES,
        )
        app.add_routes(web.route(r.method, r.path, self._door.handler(r)) for r in ROUTES)
        app.router.add_get("/v1/play", self._play)
        app.router.add_get("/v1/feeds/{feed}", self._feed)
        app.router.add_get("/openapi.json", self._openapi)
        host, port = self._settings.host, self._settings.port
        await self._server.enter_async_context(
            listening(app, host, port, "EMPTYSEAT_GATEWAY_PORT", self._unproven.guard)
        )
        self.chores.start(self._unproven.keep_sweeping())
        self.chores.start(self._keep_beating())

    async def drain(self) -> None:
        """Players are told to come back through another gateway, and their clocks stop."""
        self._draining = True
        for socket in self._sockets:
            self._errands.start(socket.close("restarting"))
        await self._server.aclose()
        await self._errands.stop(grace=_DRAIN_SECONDS)

    async def _keep_beating(self) -> None:
        beat = msgspec.json.encode(Beat(BUS_VERSION, self._id))
        while True:
            self.bus.publish(subjects.GATEWAY_BEATS, beat)
            self._catch_up(quiet_for=QUIET_SECONDS)
            await asyncio.sleep(subjects.GATEWAY_BEAT_SECONDS)

    def _catch_up(self, quiet_for: float) -> None:
        since = time.monotonic() - quiet_for
        for seat in self._seats:
            if seat.heard_at <= since and not seat.busy:
                self._errands.start(
                    seat.socket.close("finished") if seat.finished else seat.catch_up()
                )

    def _free_places(self) -> int:
        return self._settings.max_connections - len(self._admitted)

    def _check_room(self, code: Code) -> None:
        if self._free_places() <= 0:
            limit = self._settings.max_connections
            raise Refused(code, f"this gateway is at its limit of {limit} connections")

    def _admit(self, socket: Socket) -> None:
        # On an open socket, only `unavailable` sends a client on to the next gateway.
        self._check_room("unavailable")
        self._admitted.add(socket)

    @asynccontextmanager
    async def _socket(self, request: web.Request) -> AsyncIterator[Socket]:
        if self._draining:
            raise Refused("unavailable", "this gateway is stopping")
        self._check_room("at_capacity")
        socket = Socket(request, self._settings.limits, self._metrics)
        async with socket.opened():
            self._sockets.add(socket)
            try:
                yield socket
            except Refused as refused:
                await socket.turn_out(refused)
            finally:
                self._sockets.discard(socket)
                self._admitted.discard(socket)

    async def _play(self, request: web.Request) -> web.StreamResponse:
        async with self._socket(request) as socket:
            self._unproven.distrust(request)
            place = await read_hello(socket, self._tokens, self._settings.limits.hello_seconds)
            self._admit(socket)
            self._unproven.trust(request)
            seat = SeatConnection(socket, self.bus, self._line, self._id, *place)
            older, self._newest[place] = self._newest.get(place), seat
            self._seats.add(seat)
            try:
                if older and not older.connected:
                    # Its hello is still being retried, and could reach the table after ours.
                    await older.socket.turn_out(
                        Refused("replaced", "a newer connection has this seat")
                    )
                await seat.run()
            finally:
                self._seats.discard(seat)
                if self._newest.get(place) is seat:
                    del self._newest[place]
                self._errands.start(seat.say_goodbye())
        return socket.response

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        self._door.check_key(request)
        name = request.match_info["feed"]
        if not re.match(FEED_NAME, name):
            raise Refused("bad_request", "a feed's name is 1 to 32 of a-z, 0-9 and -")
        async with self._socket(request) as socket:
            self._admit(socket)

            async def forward(message: Msg) -> None:
                await socket.send(message.data)

            notes = await self.bus.serve(subjects.feed(name), forward)
            try:
                # An empty batch tells the studio that we are listening.
                await socket.send(msgspec.json.encode(Notes(BUS_VERSION, [])))
                if await socket.receive() is not None:
                    raise Refused("bad_request", "a feed takes no messages")
            finally:
                with suppress(nats.errors.Error):
                    await notes.unsubscribe()
        return socket.response

    async def _openapi(self, _: web.Request) -> web.Response:
        return json_response(openapi())
