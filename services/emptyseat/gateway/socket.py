"""One WebSocket, with its limits of rate and size. Sending never waits for the peer."""

import asyncio
import re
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
)
from emptyseat.errors import BadInput
from emptyseat.gateway.allowance import Allowance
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


class Heading(msgspec.Struct):
    """What can be read of a message that may be wrong elsewhere."""

    type: Any = None
    id: int | None = None


_HEADING = msgspec.json.Decoder(Heading)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_PING = msgspec.json.Decoder(Ping)


def heading_of(frame: str | bytes) -> Heading:
    # Text that an app has cut in the middle of an emoji is refused, but the refusal needs its id.
    if isinstance(frame, str) and "\\u" in frame:
        frame = _SURROGATE.sub(r"\\u00", frame)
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
        self._rate_limit = TokenBucket(MESSAGES_A_SECOND, MESSAGE_BURST, time.monotonic())
        self._chat_limit: TokenBucket | None = None
        """A seat's own limit for `say`, which never closes the socket."""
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

    def charge_to(self, allowance: Allowance) -> None:
        """Counts against a seat's limits, from whatever followed the hello. Raises Refused."""
        self._rate_limit, self._chat_limit = allowance.messages, allowance.chat
        early, self._unread, self._unread_bytes = self._unread, deque(), 0
        for message in early:
            self._take(message)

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
                if frame.type in (WSMsgType.PING, WSMsgType.PONG):
                    self._take_ping(frame)
                elif not self._take(frame.data):
                    await asyncio.sleep(0)  # The next may be here, and other sockets need a turn.
            if getattr(frame.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
                self._note_cause("too_large")
        except Refused as refused:
            self.refuse_and_close(refused)
        finally:
            self._abandon_work()
            self._wake_receiver.set()

    def _take_ping(self, frame: WSMessage) -> None:
        self._count_message()
        if frame.type is WSMsgType.PING:
            self.send(frame.data, WSMsgType.PONG)

    def _take(self, message: str | bytes) -> bool:
        """Queues a message, or answers a ping at once. False for chat that is over its limit."""
        chat, has_room = self._chat_limit, self._unread_bytes < _MAX_UNREAD_BYTES // 2
        heading = heading_of(message)
        if chat is None or heading.type != "say":
            self._count_message()
        elif not (has_room and chat.spend(time.monotonic())):
            self._refuse_chat(heading.id)
            return False
        if heading.type == "ping":
            self._answer_ping(message, heading.id)
        else:
            self._enqueue(message)
        return True

    def _answer_ping(self, ping: str | bytes, id: int | None) -> None:
        try:
            self.send(msgspec.json.encode(Pong(decode(_PING, ping).id, round(time.time(), 3))))
        except BadInput as error:
            self.refuse(Refused("bad_request", str(error)), id)

    def _count_message(self) -> None:
        if not self._rate_limit.spend(time.monotonic()):
            raise Refused("too_many", f"over the limit of {MESSAGES_A_SECOND} messages a second")

    def _refuse_chat(self, id: int | None) -> None:
        """Refuses a flood on the spot, so that it neither holds up a move nor closes the socket."""
        transport = self._request.transport
        # Refusals that aren't being read would get the socket dropped as a slow reader.
        if transport and transport.get_write_buffer_size() < self._limits.unsent_bytes // 2:
            cause = f"over the limit of {SAYS_A_SECOND} chat messages a second"
            self.refuse(Refused("too_many", cause), id)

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
