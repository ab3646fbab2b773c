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
    SAY_BURST,
    SAYS_A_SECOND,
    NotDone,
)
from emptyseat.errors import BadInput
from emptyseat.gateway.limits import Limits, TokenBucket
from emptyseat.gateway.metrics import GatewayMetrics

_MAX_UNREAD_BYTES = 1 << 20
_WHILE_OPEN = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)
_CLOSE_CODES = {
    "unavailable": WSCloseCode.TRY_AGAIN_LATER,
    "restarting": WSCloseCode.SERVICE_RESTART,
    "finished": WSCloseCode.OK,
}


class Heading(msgspec.Struct):
    """What can be read of a message that may be wrong elsewhere."""

    type: Any = None
    id: int | None = None


_HEADING = msgspec.json.Decoder(Heading)


def heading_of(frame: str | bytes) -> Heading:
    try:
        return decode(_HEADING, frame)
    except BadInput:
        return Heading()


def _frame_header(kind: WSMsgType, size: int) -> bytes:
    """Of a whole, unmasked frame, as RFC 6455 has it. aiohttp sends only from a task."""
    if size < 126:
        return pack("!BB", 0x80 | kind, size)
    if size < 1 << 16:
        return pack("!BBH", 0x80 | kind, 126, size)
    return pack("!BBQ", 0x80 | kind, 127, size)


class Socket:
    _reader: asyncio.Task[None]

    def __init__(self, request: web.Request, limits: Limits, metrics: GatewayMetrics) -> None:
        self.response = web.WebSocketResponse(
            timeout=2,
            heartbeat=limits.ping_seconds,
            autoping=False,  # Pings count against the rate limit too.
            compress=False,
            max_msg_size=MAX_FRAME_BYTES + 1,
            # Above our own limit, so that aiohttp never waits for a reader.
            writer_limit=1 << 62,
        )
        self.closed_for: str | None = None
        """Why the gateway closed it. None while it is open, or if the peer closed it."""
        self.rate_limit = TokenBucket(MESSAGES_A_SECOND, MESSAGE_BURST, time.monotonic())
        self.may_chat = True
        """Whether `say` has its own limit, which never closes the socket."""
        self._chat_limit = TokenBucket(SAYS_A_SECOND, SAY_BURST, time.monotonic())
        self._request = request
        self._limits = limits
        self._metrics = metrics
        self._unread: deque[str | bytes] = deque()
        self._unread_bytes = 0
        self._unsent: list[bytes] = []
        self._loop = asyncio.get_running_loop()
        self._wake_receiver = asyncio.Event()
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

    @property
    def closed(self) -> bool:
        return self._reader.done() or self.closed_for is not None

    async def receive(self) -> str | bytes | None:
        """The next message, or None after the last. Those sent before the peer's close count."""
        while not self._unread or self.closed_for:
            if self.closed:
                return None
            self._wake_receiver.clear()
            await self._wake_receiver.wait()
        self._unread_bytes -= sys.getsizeof(self._unread[0])
        return self._unread.popleft()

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
                await self._take(frame)
            if getattr(frame.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
                self._note_cause("too_large")
        except Refused as refused:
            self.refuse_and_close(refused)
        finally:
            self._abandon_work()
            self._wake_receiver.set()

    async def _take(self, frame: WSMessage) -> None:
        is_message = frame.type in (WSMsgType.TEXT, WSMsgType.BINARY)
        if is_message and self.may_chat and (heading := heading_of(frame.data)).type == "say":
            await self._take_chat(frame.data, heading.id)
        elif not self.rate_limit.spend(time.monotonic()):
            raise Refused("too_many", f"over the limit of {MESSAGES_A_SECOND} messages a second")
        elif is_message:
            self._enqueue(frame.data)
        elif frame.type is WSMsgType.PING:
            self.send(frame.data, WSMsgType.PONG)

    async def _take_chat(self, message: str | bytes, id: int | None) -> None:
        """Refuses a flood on the spot, so that it neither holds up a move nor closes the socket."""
        if self._chat_limit.spend(time.monotonic()) and self._unread_bytes < _MAX_UNREAD_BYTES // 2:
            self._enqueue(message)
            return
        transport = self._request.transport
        # Refusals that aren't being read would get the socket dropped as a slow reader.
        if transport and transport.get_write_buffer_size() < self._limits.unsent_bytes // 2:
            cause = f"over the limit of {SAYS_A_SECOND} chat messages a second"
            self.refuse(Refused("too_many", cause), id)
        await asyncio.sleep(0)  # The next may be here already, and other sockets need a turn.

    def _enqueue(self, message: str | bytes) -> None:
        self._unread_bytes += sys.getsizeof(message)
        if self._unread_bytes > _MAX_UNREAD_BYTES:
            raise Refused("too_many", "over 1 MiB of messages are waiting for their answers")
        self._unread.append(message)
        self._wake_receiver.set()

    def send(self, data: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        """Sends a message, in one write with any others of this turn of the event loop."""
        if not self.closed:
            if not self._unsent:
                self._loop.call_soon(self._write)
            self._unsent += _frame_header(kind, len(data)), data

    def _write(self) -> None:
        transport, frames, self._unsent = self._request.transport, self._unsent, []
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
            self._abandon_work()
            self._wake_receiver.set()
            self._metrics.closed.labels(cause).inc()
