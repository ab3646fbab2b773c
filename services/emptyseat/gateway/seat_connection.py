"""One player's connection: their messages go to the table, and their seat's updates come back."""

import asyncio
import secrets
import time
from contextlib import suppress
from itertools import count

import msgspec
import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from emptyseat.api.problems import Refused, decode
from emptyseat.api.seat import Action, GiveUp, Hello, Leave, Move
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import AtSeat, Claim, Connect, Drop
from emptyseat.errors import BadInput
from emptyseat.gateway.socket import Socket
from emptyseat.gateway.tokens import Tokens
from emptyseat.gateway.unproven import MAX_UNPROVEN_BYTES

_UPDATE_BACKLOG = 1024
# A move and its hint cost nothing, since the game itself limits those.
_MESSAGES_A_TURN = 2
_SEAT_LOST = ("replaced", "unauthorized")


class _TableHeader(msgspec.Struct):
    stage: str


class _UpdateHeader(msgspec.Struct):
    """The fields of an update that the gateway reads. The rest goes through untouched."""

    revision: int
    connection: str | None
    table: _TableHeader


_HEADER = msgspec.json.Decoder(_UpdateHeader)
_HELLO = msgspec.json.Decoder(Hello)
_ACTION: "msgspec.json.Decoder[Action]" = msgspec.json.Decoder(Action)


async def read_hello(socket: Socket, tokens: Tokens, seconds: float) -> tuple[str, Claim]:
    """Reads the first message, and returns the table and seat of its token. Raises Refused."""
    try:
        async with asyncio.timeout(seconds):
            hello = decode(_HELLO, await socket.receive() or "")
    except (TimeoutError, BadInput):
        # Not the decoder's words, which could repeat a misplaced token.
        wanted = '{"type": "hello", "token": ...}'
        within = f"{seconds:g} s and {MAX_UNPROVEN_BYTES >> 10} KiB"
        raise Refused("unauthorized", f"send {wanted} first, within {within}") from None
    return tokens.read(hello.token, time.time())


class SeatConnection:
    def __init__(
        self,
        socket: Socket,
        bus: Bus,
        coordinators: CoordinatorClient,
        gateway: str,
        table_id: str,
        claim: Claim,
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
        self._connection_id = secrets.token_hex(6)
        self._opened_at = time.time()
        self._serials = count()
        self._revision = -1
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
        # Held until the first update is out, so that no later one overtakes it.
        async with self._catching_up:
            subject = subjects.view(self._table_id, self._claim.seat)
            updates = await self._bus.subscribe(subject, self._on_update, backlog=_UPDATE_BACKLOG)
            try:
                await self._connect(resuming=False)
            except BaseException:
                await self._unsubscribe(updates)
                raise
        try:
            await self._listen()
        finally:
            await self._unsubscribe(updates)

    async def report_disconnect(self) -> None:
        """Tells the table that the player has gone, which starts the seat's hold."""
        # With no answer to the hello, the table may have seated us all the same.
        seat_lost = self.connected and self.socket.closed_for in _SEAT_LOST
        if not self.finished and not seat_lost:
            async with self._catching_up:
                with suppress(Refused):
                    await self._ask(Drop(our_fault=self.socket.closed_for == "restarting"))

    async def catch_up(self) -> None:
        """Asks for the latest update, which also tells a new owner that we are here."""
        async with self._catching_up:
            self.heard_at = time.monotonic()
            try:
                await self._connect(resuming=True)
            except Refused as refused:
                if refused.code != "unavailable":
                    await self.socket.refuse_and_close(refused)

    async def _connect(self, *, resuming: bool) -> None:
        async def ask() -> None:
            update = bytes(await self._ask(Connect(self._gateway_id, resuming, self._opened_at)))
            await self._forward(_HEADER.decode(update), update)

        # Asked again for a closed socket, this would take the seat from the player's next one.
        await self.socket.while_open(ask)

    async def _unsubscribe(self, updates: Subscription) -> None:
        with suppress(nats.errors.Error):
            await updates.unsubscribe()

    async def _on_update(self, message: Msg) -> None:
        if not self.connected:
            async with self._catching_up:
                pass
        header = _HEADER.decode(message.data)
        if header.connection == self._connection_id:
            await self._forward(header, message.data)
        elif header.revision > self._revision:
            # The seat may be another's by now, so only the table can say what we may see.
            await self.catch_up()

    async def _forward(self, header: _UpdateHeader, update: bytes) -> None:
        if header.revision > self._revision:
            self._revision, self.heard_at = header.revision, time.monotonic()
            self.finished = header.table.stage == "finished"
            await self.socket.send(update)

    async def _listen(self) -> None:
        while (frame := await self.socket.receive()) is not None:
            try:
                action = decode(_ACTION, frame)
            except BadInput as error:
                await self.socket.refuse(Refused("bad_request", str(error)), _id_in(frame))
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


class _MessageId(msgspec.Struct):
    id: int | None = None


_MESSAGE_ID = msgspec.json.Decoder(_MessageId)


def _id_in(frame: str | bytes) -> int | None:
    """The id of a message that is wrong elsewhere, so that its refusal can carry it."""
    try:
        return decode(_MESSAGE_ID, frame).id
    except BadInput:
        return None
