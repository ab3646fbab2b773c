"""One player's connection: their messages go to the table, and their seat's updates come back."""

import asyncio
import secrets
import time
from contextlib import AsyncExitStack, suppress
from itertools import count

import msgspec
import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from emptyseat.api.problems import Refused
from emptyseat.api.seat import CHAT, Action, GiveUp, Hello, Leave, Move
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus, Handler
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import AtSeat, Claim, Connect, Drop
from emptyseat.errors import BadInput
from emptyseat.gateway.frames import UpdateHeader, read_action, read_header
from emptyseat.gateway.socket import Socket, heading_of

_BACKLOG = 1024
# A move and its hint cost nothing, since the game itself limits those.
_MESSAGES_A_TURN = 2
_SEAT_LOST = ("replaced", "unauthorized")


class SeatConnection:
    def __init__(
        self,
        socket: Socket,
        bus: Bus,
        coordinators: CoordinatorClient,
        gateway: str,
        table_id: str,
        claim: Claim,
        hello: Hello,
    ) -> None:
        self.socket = socket
        self.finished = False
        self.heard_at = time.monotonic()
        """When the table last spoke, or was last asked to."""
        self._bus = bus
        self._coordinators = coordinators
        self._gateway_id = gateway
        self._table_id = table_id
        self._claim = claim
        self._hello = hello
        self._connection_id = secrets.token_hex(6)
        self._opened_at = time.time()
        self._serials = count()
        self._revision = -1
        self._away = False
        self._turn = -1
        self._catching_up = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._catching_up.locked()

    @property
    def connected(self) -> bool:
        """Whether the table has answered the hello."""
        return self._revision >= 0

    async def run(self) -> None:
        """Relays messages until the socket closes. Raises Refused if the table rejects us."""
        handlers: dict[str, Handler] = {
            subjects.view(self._table_id, self._claim.channel): self._on_update
        }
        if CHAT in (self._hello.features or ()):
            handlers[subjects.chat(self._table_id)] = self._on_chat
        async with AsyncExitStack() as subscriptions:
            # Held until the first update is out, so that nothing overtakes it.
            async with self._catching_up:
                for subject, handler in handlers.items():
                    subscription = await self._bus.subscribe(subject, handler, backlog=_BACKLOG)
                    subscriptions.push_async_callback(self._unsubscribe, subscription)
                await self._connect(resuming=False, since_turn=self._hello.since_turn)
            await self._listen()

    async def report_disconnect(self) -> None:
        """Tells the table that the player has gone, which starts the seat's hold."""
        # With no answer to the hello, the table may have seated us all the same.
        seat_lost = self.connected and self.socket.closed_for in _SEAT_LOST
        if not self.finished and not seat_lost:
            async with self._catching_up:
                with suppress(Refused):
                    await self._ask(Drop(our_fault=self.socket.closed_for == "restarting"))

    async def catch_up(self, *, stirred: bool = False) -> None:
        """Asks for the latest update, which also tells a new owner that we are here."""
        async with self._catching_up:
            self.heard_at = time.monotonic()
            try:
                await self._connect(resuming=True, stirred=stirred)
            except Refused as refused:
                if refused.code != "unavailable":
                    await self.socket.refuse_and_close(refused)

    async def _connect(
        self, *, resuming: bool, since_turn: int | None = None, stirred: bool = False
    ) -> None:
        connect = Connect(self._gateway_id, resuming, self._opened_at, since_turn, stirred)

        async def ask() -> None:
            update = bytes(await self._ask(connect))
            await self._forward(read_header(update), update)

        # Asked again for a closed socket, this would take the seat from the player's next one.
        await self.socket.while_open(ask)

    async def _unsubscribe(self, subscription: Subscription) -> None:
        with suppress(nats.errors.Error):
            await subscription.unsubscribe()

    async def _after_the_hello(self) -> None:
        if not self.connected:
            async with self._catching_up:
                pass

    async def _on_chat(self, message: Msg) -> None:
        await self._after_the_hello()
        if self.connected:
            await self.socket.send(message.data)

    async def _on_update(self, message: Msg) -> None:
        await self._after_the_hello()
        header = read_header(message.data)
        if header.connection == self._connection_id:
            await self._forward(header, message.data)
        elif header.revision > self._revision:
            # The seat may be another's by now, so only the table can say what we may see.
            await self.catch_up()

    async def _forward(self, header: UpdateHeader, update: bytes) -> None:
        if header.revision > self._revision:
            self._revision, self.heard_at = header.revision, time.monotonic()
            self.finished, self._away = header.finished, header.away
            await self.socket.send(update)

    async def _listen(self) -> None:
        while (frame := await self.socket.receive()) is not None:
            try:
                action = read_action(frame, self._hello)
            except BadInput as error:
                await self.socket.refuse(Refused("bad_request", str(error)), heading_of(frame).id)
                if self._away:
                    await self.catch_up(stirred=True)
                continue
            if await self._act(action) and isinstance(action, Move) and action.turn > self._turn:
                self._turn = action.turn
                self.socket.rate_limit.refund(_MESSAGES_A_TURN)

    async def _act(self, action: Action) -> bool:
        try:
            await self.socket.send(bytes(await self._ask(action)))
        except Refused as refused:
            if refused.code in _SEAT_LOST or (refused.code == "unavailable" and self.socket.closed):
                raise
            await self.socket.refuse(refused, action.id)
            return False
        if isinstance(action, Leave | GiveUp):
            await self.catch_up()
        return True

    async def _ask(self, action: Action | Connect | Drop) -> msgspec.Raw:
        request = AtSeat(self._claim, self._connection_id, next(self._serials), action)
        return await self._coordinators.ask_for_json(self._table_id, request)
