"""One WebSocket, with its limits of rate and size. Sending never waits for the peer."""

import asyncio
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from struct import pack
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from emptyseat.api.problems import Refused, decode
from emptyseat.api.seat import (
    MAX_FRAME_BYTES,
    MESSAGE_BURST,
    MESSAGES_A_SECOND,
    SAYS_A_SECOND,
    NotDone,
    Ping,
    Pong,
    Say,
)
from emptyseat.errors import BadInput
from emptyseat.gateway.allowance import Allowance
from emptyseat.gateway.frames import Message, Other, read_message
from emptyseat.gateway.limits import Limits, TokenBucket
from emptyseat.gateway.metrics import GatewayMetrics

_MAX_UNREAD_BYTES = 1 << 20
_WHILE_OPEN = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)
_CLOSE_CODES = {
    "unavailable": WSCloseCode.TRY_AGAIN_LATER,
    "restarting": WSCloseCode.SERVICE_RESTART,
    "went_back": WSCloseCode.SERVICE_RESTART,
    "finished": WSCloseCode.OK,
}
_PING = msgspec.json.Decoder(Ping)


def _frame_header(kind: WSMsgType, size: int) -> bytes:
    """Of a whole, unmasked frame, as RFC 6455 has it. aiohttp sends only from a task."""
    if size < 126:
        return pack("!BB", 0x80 | kind, size)
    if size < 1 << 16:
        return pack("!BBH", 0x80 | kind, 126, size)
    return pack("!BBQ", 0x80 | kind, 127, size)


class Outbox:
    """The sockets that have something to send. They all write at the end of this turn."""

    def __init__(self) -> None:
        self._sockets: list[Socket] = []

    def add(self, socket: "Socket") -> None:
        if not self._sockets:
            asyncio.get_running_loop().call_soon(self._flush)
        self._sockets.append(socket)

    def _flush(self) -> None:
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            socket.write()


class Socket:
    _reader: asyncio.Task[None]

    def __init__(
        self, request: web.Request, limits: Limits, metrics: GatewayMetrics, outbox: Outbox
    ) -> None:
        self.response = web.WebSocketResponse(
            timeout=2,
            heartbeat=limits.ping_seconds,
            autoping=False,  # Pings count against the rate limit too.
            compress=False,
            max_msg_size=MAX_FRAME_BYTES + 1,
            # Above our own limit, so that aiohttp never waits for a reader.
            writer_limit=1 << 62,
        )
        self.closed = False
        self.closed_for: str | None = None
        """Why the gateway closed it. None while it is open, or if the peer closed it."""
        self._rate_limit = TokenBucket(MESSAGES_A_SECOND, MESSAGE_BURST, time.monotonic())
        self._chat_limit: TokenBucket | None = None
        """A seat's own limit for `say`, which never closes the socket."""
        self._request = request
        self._transport = request.transport
        self._limits = limits
        self._metrics = metrics
        self._unread: deque[tuple[Message, int]] = deque()
        """Each message that waits for its turn, with its size."""
        self._unread_bytes = 0
        self._unsent: list[bytes] = []
        self._outbox = outbox
        self._has_news = asyncio.Event()
        self.on_news: Callable[[], None] = self._has_news.set
        """Called when a message is waiting, and on closing. Replace it to do without `receive`."""
        self._work: asyncio.Task[None] | None = None
        self._closer: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        """Accepts the socket, and reads it in a task, so that no wait hides a ping or a close."""
        try:
            await self.response.prepare(self._request)
        except ConnectionResetError:
            raise BadInput("the connection closed during the handshake") from None
        self._reader = asyncio.create_task(self._keep_reading())
        try:
            yield
        finally:
            if self._closer is not None:
                await self._closer
            self._reader.cancel()

    def charge_to(self, allowance: Allowance) -> None:
        """Counts against a seat's limits, from whatever followed the hello. Raises Refused."""
        self._rate_limit, self._chat_limit = allowance.messages, allowance.chat
        early, self._unread, self._unread_bytes = self._unread, deque(), 0
        for message, size in early:
            self._take(message, size)

    def next_message(self) -> Message | None:
        """The next that is waiting. Those sent before the peer's own close still count."""
        if not self._unread or self.closed_for:
            return None
        message, size = self._unread.popleft()
        self._unread_bytes -= size
        return message

    async def receive(self) -> Message | None:
        """Waits for the next message. None after the last."""
        while (message := self.next_message()) is None and not self.closed:
            self._has_news.clear()
            await self._has_news.wait()
        return message

    async def while_open(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Does one piece of work at a time, and abandons it the moment the socket closes."""
        if self.closed:
            return
        task = self._work = asyncio.create_task(work())
        try:
            await asyncio.wait([task])
        finally:
            self._abandon_work()
        if not task.cancelled():
            task.result()

    def _abandon_work(self) -> None:
        if self._work is not None:
            self._work.cancel()
            self._work = None

    async def _keep_reading(self) -> None:
        try:
            while (frame := await self.response.receive()).type in _WHILE_OPEN:
                if frame.type in (WSMsgType.PING, WSMsgType.PONG):
                    self._take_ping(frame)
                elif not self._take(read_message(frame.data), sys.getsizeof(frame.data)):
                    await asyncio.sleep(0)  # The next may be here, and other sockets need a turn.
            if getattr(frame.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
                self._note_cause("too_large")
        except Refused as refused:
            self.refuse_and_close(refused)
        finally:
            self._note_closed()

    def _take_ping(self, frame: WSMessage) -> None:
        self._count_message()
        if frame.type is WSMsgType.PING:
            self.send(frame.data, WSMsgType.PONG)

    def _take(self, message: Message, size: int) -> bool:
        """Queues a message, or answers a ping at once. False for chat that is over its limit."""
        other = message if isinstance(message, Other) else None
        is_chat = other.type == "say" if other else isinstance(message, Say)
        if (chat := self._chat_limit) is None or not is_chat:
            self._count_message()
        elif self._unread_bytes >= _MAX_UNREAD_BYTES // 2 or not chat.spend(time.monotonic()):
            self._refuse_chat(message.id)
            return False
        if other and other.type == "ping":
            self._answer_ping(other)
        else:
            self._enqueue(message, size)
        return True

    def _answer_ping(self, ping: Other) -> None:
        try:
            id = decode(_PING, ping.frame).id
        except BadInput as error:
            self.refuse(Refused("bad_request", str(error)), ping.id)
        else:
            self.send(msgspec.json.encode(Pong(id, round(time.time(), 3))))

    def _count_message(self) -> None:
        if not self._rate_limit.spend(time.monotonic()):
            raise Refused("too_many", f"over the limit of {MESSAGES_A_SECOND} messages a second")

    def _refuse_chat(self, id: int | None) -> None:
        """Refuses a flood on the spot, so that it neither holds up a move nor closes the socket."""
        transport = self._transport
        # Refusals that aren't being read would get the socket dropped as a slow reader.
        if transport and transport.get_write_buffer_size() < self._limits.unsent_bytes // 2:
            cause = f"over the limit of {SAYS_A_SECOND} chat messages a second"
            self.refuse(Refused("too_many", cause), id)

    def _enqueue(self, message: Message, size: int) -> None:
        self._unread_bytes += size
        if self._unread_bytes > _MAX_UNREAD_BYTES:
            raise Refused("too_many", "over 1 MiB of messages are waiting for their answers")
        self._unread.append((message, size))
        self.on_news()

    def send(self, data: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        """Sends a message, in one write with any others of this turn of the event loop."""
        if not self.closed:
            if not self._unsent:
                self._outbox.add(self)
            self._unsent += _frame_header(kind, len(data)), data

    def write(self) -> None:
        transport, frames, self._unsent = self._transport, self._unsent, []
        if transport is None or transport.is_closing() or self.response.closed:
            return
        if transport.get_write_buffer_size() > self._limits.unsent_bytes:
            self._note_cause("slow_reader")
            transport.abort()
        else:
            transport.write(b"".join(frames))

    def refuse(self, refused: Refused, id: int | None = None) -> None:
        self.send(msgspec.json.encode(NotDone(id, refused.problem)))

    def refuse_and_close(self, refused: Refused) -> None:
        if not self.closed:
            self.refuse(refused)
            self.close(refused.code)

    def close(self, cause: str) -> None:
        if not self.closed:
            self._note_cause(cause)
            self._closer = asyncio.create_task(self._send_close(cause))

    async def _send_close(self, cause: str) -> None:
        # While anyone is reading, aiohttp hangs up without waiting for the peer's own close, and
        # the peer may lose our last words. A server that is stopping couldn't hear it anyway.
        if cause != "restarting":
            self._reader.cancel()
            await asyncio.wait([self._reader])
        code = _CLOSE_CODES.get(cause, WSCloseCode.POLICY_VIOLATION)
        await self.response.close(code=code, message=cause.encode(), drain=False)

    def _note_cause(self, cause: str) -> None:
        if self.closed_for is None:
            self.closed_for = cause
            self._metrics.closed.labels(cause).inc()
            self._note_closed()

    def _note_closed(self) -> None:
        self.closed = True
        self._abandon_work()
        self.on_news()
