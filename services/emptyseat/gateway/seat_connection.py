"""One player's connection: their messages go to the table, and their seat's updates come back."""

import asyncio
import math
import secrets
import time
from contextlib import suppress
from itertools import count

import msgspec
from nats.aio.msg import Msg

from emptyseat.api.problems import Refused
from emptyseat.api.seat import CHAT, Action, Hello
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import Call, CoordinatorClient, OnOutcome
from emptyseat.bus.requests import AtSeat, Connect, Drop, Shown
from emptyseat.gateway.allowance import Allowance, Place
from emptyseat.gateway.frames import UpdateHeader, read_header
from emptyseat.gateway.relay import SEAT_LOST, Relay
from emptyseat.gateway.socket import Socket
from emptyseat.runtime.tasks import Tasks

_BACKLOG = 1024
_OUR_FAULT = ("restarting", "went_back")


class SeatConnection:
    def __init__(
        self,
        socket: Socket,
        bus: Bus,
        coordinators: CoordinatorClient,
        tasks: Tasks,
        gateway: str,
        place: Place,
        allowance: Allowance,
        hello: Hello,
    ) -> None:
        self.socket = socket
        self.finished_at = math.inf
        """When the player was first shown the finished table."""
        self.heard_at = time.monotonic()
        """When the table last spoke, or was last asked to."""
        self._bus = bus
        self._coordinators = coordinators
        self._tasks = tasks
        self._gateway_id = gateway
        self._table_id, self._claim = place
        self._allowance = allowance
        self._hello = hello
        self._connection_id = secrets.token_hex(6)
        self._opened_at = time.time()
        self._serials = count()
        self._revision = -1
        self._latest: UpdateHeader | None = None
        self._catching_up = asyncio.Lock()
        self._early: list[Msg] | None = []
        """What came before the answer to the hello, and mustn't overtake it."""
        self._doubted: int | None = None
        """The revision of an update that was meant for another connection, until we have asked."""

    @property
    def busy(self) -> bool:
        return self._catching_up.locked()

    @property
    def connected(self) -> bool:
        """Whether the table has answered the hello."""
        return self._revision >= 0

    @property
    def away(self) -> bool:
        return self._latest is not None and self._latest.away

    @property
    def shown(self) -> Shown:
        return Shown(self._table_id, self._claim.stay, self._connection_id, self._revision)

    async def run(self) -> None:
        """Relays messages until the socket closes. Raises Refused if the table rejects us."""
        handlers = {subjects.view(self._table_id, self._claim.channel): self._on_update}
        if CHAT in self._hello.features:
            handlers[subjects.chat(self._table_id)] = self._on_chat
        async with self._bus.listening(handlers):
            async with self._catching_up:
                await self._connect(resuming=False, since_turn=self._hello.since_turn)
            early, self._early = self._early, None
            for message in early if early and self.connected else ():
                handlers[message.subject](message)
            await Relay(self.socket, self, self._allowance).run()

    def call(self, action: Action, on_outcome: OnOutcome) -> Call:
        return self._coordinators.call(self._table_id, self._at_seat(action), on_outcome)

    async def report_disconnect(self) -> None:
        """Tells the table that the player has gone, which starts the seat's hold."""
        # With no answer to the hello, the table may have seated us all the same.
        seat_lost = self.connected and self.socket.closed_for in SEAT_LOST
        if self.finished_at == math.inf and not seat_lost:
            async with self._catching_up:
                with suppress(Refused):
                    await self._ask(Drop(our_fault=self.socket.closed_for in _OUR_FAULT))

    async def catch_up(self, *, stirred: bool = False) -> None:
        """Asks for the latest update, which also tells a new owner that we are here."""
        async with self._catching_up:
            self.heard_at = time.monotonic()
            try:
                await self._connect(resuming=True, stirred=stirred)
            except Refused as refused:
                if refused.code != "unavailable":
                    self.socket.refuse_and_close(refused)

    async def _connect(
        self, *, resuming: bool, since_turn: int | None = None, stirred: bool = False
    ) -> None:
        seen = self._revision if self.connected else self._hello.resume
        connect = Connect(self._gateway_id, resuming, self._opened_at, since_turn, stirred, seen)

        async def ask() -> None:
            shown = self._revision
            update = bytes(await self._ask(connect))
            if (header := read_header(update)).revision < shown:
                self.socket.close("went_back")  # Only a new socket may start from a lower one.
            self._forward(header, update)

        # Asked again for a closed socket, this would take the seat from the player's next one.
        await self.socket.while_open(ask)

    def _on_chat(self, message: Msg) -> None:
        if not self._held(message):
            self.socket.send(message.data)

    def _on_update(self, message: Msg) -> None:
        if self._held(message):
            return
        header = read_header(message.data)
        if header.connection == self._connection_id:
            self._forward(header, message.data)
        elif header.revision > self._revision:
            if self._doubted is None:
                self._tasks.start(self._check_seat())
            self._doubted = header.revision

    def _held(self, message: Msg) -> bool:
        if self._early is not None and len(self._early) < _BACKLOG:
            self._early.append(message)
        return self._early is not None or not self.connected

    async def _check_seat(self) -> None:
        """Asks the table what we may see, since the seat may be another's by now."""
        async with self._catching_up:
            doubted, self._doubted = self._doubted, None
        if doubted is not None and doubted > self._revision:
            await self.catch_up()

    def _forward(self, header: UpdateHeader, update: bytes) -> None:
        if header.revision > self._revision:
            self._revision, self.heard_at = header.revision, time.monotonic()
            self.finished_at = min(self.finished_at, self.heard_at) if header.finished else math.inf
            self._latest = header
            self.socket.send(update)

    async def _ask(self, action: Connect | Drop) -> msgspec.Raw:
        return await self._coordinators.ask_for_json(self._table_id, self._at_seat(action))

    def _at_seat(self, action: Action | Connect | Drop) -> AtSeat:
        return AtSeat(self._claim, self._connection_id, next(self._serials), action)
