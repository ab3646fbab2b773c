"""nats-py's client, mended where it would go deaf or hang, and spared its costliest steps.

This is the only file that touches its internals, and the reason that its version is capped.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import nats.errors
import structlog
from nats.aio.client import Client, Srv
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.aio.transport import TcpTransport

from emptyseat.bus.sizes import frame
from emptyseat.bus.throttle import Throttle
from emptyseat.errors import Unavailable

log = structlog.get_logger()
SECONDS_BETWEEN_WRITES = 0.002
"""Each write wakes the server and then the receiver, which costs more CPU than a message does."""
# Only a server that has stopped reading lets this much gather. The link is then soon given up.
_MOST_UNSENT_BYTES = 64 << 20
_GARBLED = nats.errors.Error("dropped a message with a garbled heading")


@dataclass(frozen=True)
class LinkTimings:
    ping_seconds: float = 1
    unanswered_pings: int = 5
    """After this many in a row, the server is given up."""
    close_seconds: float = 2
    """How long a last message may take to leave."""
    store_seconds: float = 2
    """How long JetStream may take to answer."""


class Link(Client):
    def __init__(self, on_lost: Callable[[str], None]) -> None:
        """`on_lost` hears why a connection was given up, before the next is tried."""
        super().__init__()
        self._on_lost = on_lost
        self._throttle = Throttle(SECONDS_BETWEEN_WRITES, burst=20)
        self._write_is_due = self._clogged = False
        self._listeners: dict[int, Callable[[Msg], object]] = {}

    def is_up(self) -> bool:
        return self._status == Client.CONNECTED

    def in_a_cluster(self) -> bool:
        return "cluster" in self._server_info

    def send(self, subject: str, data: bytes, reply: str = "", headers: str = "") -> None:
        """Queues a message, or drops it in an outage: it would come stale. Raises TooLarge."""
        framed = frame(self._max_payload, subject, data, reply, headers)
        if self._status == Client.CONNECTED and not self._clogged:
            self._pending.append(framed)  # With the client's own commands, so none overtakes a SUB.
            self._write_soon()

    def _write_soon(self) -> None:
        if not self._write_is_due:
            self._write_is_due = True
            asyncio.get_running_loop().call_later(self._throttle.book(), self._write_on_time)

    def _write_on_time(self) -> None:
        self._write_is_due = False
        self._write()

    def _write(self) -> None:
        if self.is_connected and (socket := self._socket()):
            socket.write(b"".join(self._pending))
            self._pending, self._pending_data_size = [], 0
            self._clogged = socket.get_write_buffer_size() > _MOST_UNSENT_BYTES

    async def listen(
        self, subject: str, queue: str, listener: Callable[[Msg], object]
    ) -> Subscription:
        """Subscribes a plain function, which the read loop calls with no queue or task between."""
        self._listeners[self._sid + 1] = listener
        return await self.subscribe(subject, queue)

    async def close(self) -> None:
        """Closes at once, and loses whatever has not been flushed."""
        self._cut()
        await super().close()

    def _cut(self) -> None:
        """Drops the socket and whatever is unsent.

        The client would close it politely, which waits for ever on a server that reads nothing:
        https://github.com/nats-io/nats.py/issues/671
        """
        self._pending, self._pending_data_size = [], 0
        if socket := self._socket():
            socket.abort()

    def _socket(self) -> asyncio.WriteTransport | None:
        writer = self._transport._io_writer if isinstance(self._transport, TcpTransport) else None
        return writer.transport if writer and not writer.is_closing() else None

    async def _flush_pending(self, force_flush: bool = False) -> None:
        self._write_soon()

    async def _send_ping(self, future: asyncio.Future[Any] | None = None) -> None:
        self._write()  # Or the pong wouldn't show that the server has all that came before.
        await super()._send_ping(future)

    def _remove_sub(self, sid: int, max_msgs: int = 0) -> None:
        self._listeners.pop(sid, None)
        super()._remove_sub(sid, max_msgs)

    async def watch(self, every: float) -> NoReturn:
        """Raises Unavailable once the server has turned us away, or one of our loops has died."""
        suspects: dict[asyncio.Task[None], str] = {}
        while True:
            await asyncio.sleep(every)
            if self.is_closed:
                raise Unavailable(f"NATS closed the connection for good: {self.last_error}")
            # A loop also ends with its connection, but is then replaced before the next look.
            ended = {task: job for job, task in self._loops().items() if task and task.done()}
            for task in ended.keys() & suspects.keys():
                raise Unavailable(f"the NATS client's {ended[task]} has stopped")
            suspects = ended

    def _loops(self) -> dict[str, asyncio.Task[None] | None]:
        if not self.is_connected:
            return {"reconnecting": self._reconnection_task}
        return {
            "reading": self._reading_task,
            "flushing": self._flusher_task,
            "pinging": self._ping_interval_task,
        }

    async def _process_op_err(self, e: Exception) -> None:
        if self.is_connected:
            self._cut()
            stale = isinstance(e, nats.errors.StaleConnectionError)
            self._on_lost("our pings went unanswered" if stale else str(e) or type(e).__name__)
        await super()._process_op_err(e)

    async def _connect_to_server(self, s: Srv) -> None:
        self._cut()  # What is left of a handshake that failed.
        await super()._connect_to_server(s)

    async def _process_msg(
        self, sid: int, subject: bytes, reply: bytes, data: bytes, headers: bytes
    ) -> None:
        """Delivers a message, or drops one whose subject or headers would kill the read loop."""
        try:
            if (listener := self._listeners.get(sid)) is None:
                return await super()._process_msg(sid, subject, reply, data, headers)
            parsed = await self._process_headers(headers) if headers else None
            message = Msg(self, subject.decode(), reply.decode(), data, parsed)
        except (UnicodeError, IndexError):
            return await self._error_cb(_GARBLED)
        try:
            listener(message)
        except Exception as error:
            await self._error_cb(error)

    async def subscribe(self, *args: Any, **options: Any) -> Subscription:
        subscription = await super().subscribe(*args, **options)
        self._keep_delivering(subscription)
        return subscription

    def _keep_delivering(self, subscription: Subscription) -> None:
        """Restarts a subscription's loop, which ends if a handler awaits something cancelled."""
        if task := subscription._wait_for_msgs_task:
            task.add_done_callback(partial(self._delivery_ended, subscription))

    def _delivery_ended(self, subscription: Subscription, task: asyncio.Task[None]) -> None:
        if not task.cancelling() and subscription._id in self._subs:
            log.error("handler_crashed", error="CancelledError")
            subscription._start(self._error_cb)  # type: ignore[no-untyped-call]
            self._keep_delivering(subscription)
