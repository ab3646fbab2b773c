"""The WebSocket routes, for players and for feeds, and the sockets that are open on them."""

import math
import re
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
from aiohttp import web

from emptyseat.api.feed import Notes
from emptyseat.api.problems import Code, Refused
from emptyseat.api.seat import Hello
from emptyseat.api.tables import FEED_NAME
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.gateway import quiet
from emptyseat.gateway.allowance import Allowance, Allowances, Place
from emptyseat.gateway.audience import Audiences
from emptyseat.gateway.hello import read_hello
from emptyseat.gateway.limits import Limits
from emptyseat.gateway.metrics import GatewayMetrics
from emptyseat.gateway.seat_connection import SeatConnection
from emptyseat.gateway.socket import Outbox, Socket
from emptyseat.gateway.tokens import Tokens
from emptyseat.gateway.unproven import UnprovenConnections
from emptyseat.runtime.tasks import Tasks

_PLAYERS_ONLY = 0.1
"""The share of a gateway's places that spectators can't take."""


class SocketRoutes:
    def __init__(
        self,
        bus: Bus,
        coordinators: CoordinatorClient,
        tokens: Tokens,
        metrics: GatewayMetrics,
        limits: Limits,
        max_connections: int,
    ) -> None:
        self.gateway_id = secrets.token_hex(6)
        self.unproven = UnprovenConnections(limits, self._free_places, metrics)
        self.tasks = Tasks()
        self._bus = bus
        self._coordinators = coordinators
        self._tokens = tokens
        self._metrics = metrics
        self._limits = limits
        self._max_connections = max_connections
        self._outbox = Outbox()
        self._sockets: set[Socket] = set()
        self._admitted: set[Socket] = set()
        """The sockets that have shown a key or a token, which alone count against the limit."""
        self._seats: set[SeatConnection] = set()
        self._newest: dict[Place, SeatConnection] = {}
        self._allowances = Allowances()
        self._audiences = Audiences(bus, coordinators, self.tasks, limits.reuse_seconds)
        self._draining = False
        self._checked_at = 0.0
        metrics.connections.set_function(lambda: len(self._sockets))

    def close_all(self) -> None:
        self._draining = True
        for socket in self._sockets:
            socket.close("restarting")

    def catch_up(self, quiet_for: float) -> None:
        """Has quiet seats catch up if they are behind, and closes those at tables long over."""
        now = time.monotonic()
        since, over_by = now - quiet_for, now - self._limits.linger_seconds
        self._audiences.catch_up(since, over_by)
        for seat in self._seats:
            if seat.finished_at <= over_by:
                seat.socket.close("finished")
            elif seat.finished_at < math.inf and seat.heard_at <= since and not seat.busy:
                self.tasks.start(seat.catch_up())
        # In rounds of half the time, so a shard's seats share a question and none waits longer.
        if now - self._checked_at >= quiet_for / 2:
            self._checked_at = now
            playing = (seat for seat in self._seats if seat.finished_at == math.inf)
            silent = (s for s in playing if now - s.heard_at >= quiet_for / 2 and not s.busy)
            quiet.check(silent, self._coordinators, self.tasks)

    def _free_places(self) -> int:
        return self._max_connections - len(self._admitted)

    def _check_room(self, code: Code) -> None:
        if self._free_places() <= 0:
            limit = self._max_connections
            raise Refused(code, f"this gateway is at its limit of {limit} connections")

    def _admit(self, socket: Socket, *, spectator: bool = False) -> None:
        # On an open socket, only `unavailable` sends a client on to the next gateway.
        self._check_room("unavailable")
        if spectator and self._free_places() <= _PLAYERS_ONLY * self._max_connections:
            raise Refused("unavailable", "this gateway keeps its last places for players")
        self._admitted.add(socket)

    @asynccontextmanager
    async def _socket(self, request: web.Request) -> AsyncIterator[Socket]:
        if self._draining:
            raise Refused("unavailable", "this gateway is stopping")
        self._check_room("at_capacity")
        socket = Socket(request, self._limits, self._metrics, self._outbox)
        async with socket.opened():
            self._sockets.add(socket)
            try:
                yield socket
            except Refused as refused:
                socket.refuse_and_close(refused)
            finally:
                self._sockets.discard(socket)
                self._admitted.discard(socket)

    async def play(self, request: web.Request) -> web.StreamResponse:
        async with self._socket(request) as socket:
            self.unproven.distrust(request)
            hello, table_id, claim = await read_hello(
                socket, self._tokens, self._limits.hello_seconds
            )
            self._admit(socket, spectator=claim is None)
            self.unproven.trust(request)
            if claim is None:
                await self._audiences.watch(socket, table_id, hello.since_turn)
            else:
                with self._allowances.for_socket(place := (table_id, claim)) as allowance:
                    await self._sit(socket, place, allowance, hello)
        return socket.response

    async def _sit(self, socket: Socket, place: Place, allowance: Allowance, hello: Hello) -> None:
        socket.charge_to(allowance)
        bus, coordinators = self._bus, self._coordinators
        seat = SeatConnection(
            socket, bus, coordinators, self.tasks, self.gateway_id, place, allowance, hello
        )
        older, self._newest[place] = self._newest.get(place), seat
        self._seats.add(seat)
        try:
            if older and not older.connected and hello.resume is None:
                # Its hello is still being retried, and could reach the table after ours.
                replaced = Refused("replaced", "a newer connection has this seat")
                older.socket.refuse_and_close(replaced)
            await seat.run()
        finally:
            self._seats.discard(seat)
            if self._newest.get(place) is seat:
                del self._newest[place]
            self.tasks.start(seat.report_disconnect())

    async def feed(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["feed"]
        if not re.match(FEED_NAME, name):
            raise Refused("bad_request", "a feed's name is 1 to 32 of a-z, 0-9 and -")
        if (chat := request.query.get("chat", "false")) not in ("true", "false"):
            raise Refused("bad_request", "`chat` is true or false")
        wanted = [subjects.feed(name), *([subjects.chat_feed(name)] if chat == "true" else [])]
        async with self._socket(request) as socket:
            self._admit(socket)
            handlers = dict.fromkeys(wanted, lambda message: socket.send(message.data))
            async with self._bus.listening(handlers):
                await self._bus.confirm(*wanted)
                # An empty batch tells the studio that we are listening.
                socket.send(msgspec.json.encode(Notes(BUS_VERSION, [])))
                if await socket.receive() is not None:
                    raise Refused("bad_request", "a feed takes no messages")
        return socket.response
