"""One connection to NATS, which outlasts any outage."""

import asyncio
import secrets
import ssl
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import nats.errors
import structlog
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from emptyseat.api.problems import Problem
from emptyseat.bus import subjects
from emptyseat.bus.link import Link, LinkTimings
from emptyseat.bus.outbox import Outbox
from emptyseat.bus.requests import error_reply
from emptyseat.bus.sizes import LEAST_MAX_PAYLOAD, TooLarge, over_the_limit
from emptyseat.errors import BadInput, Unavailable

log = structlog.get_logger()
Handler = Callable[[Msg], Awaitable[None]]
_BACKLOG = 65_536
_LONGEST_LOGGED = 200
_ANY_INBOX = "_INBOX"
_SECONDS_BETWEEN_COMPLAINTS = 5


class NoResponders(Unavailable):
    """Nobody serves the subject, so the request had no effect."""


@dataclass(frozen=True)
class BusSettings:
    urls: tuple[str, ...]
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    ca_file: Path | None = None
    timings: LinkTimings = field(default_factory=LinkTimings)

    @property
    def address(self) -> str:
        """The servers' addresses for messages, without any password that a URL holds."""
        return ", ".join(urlsplit(url).netloc.rpartition("@")[2] for url in self.urls)


class Bus:
    def __init__(self, settings: BusSettings, service: str, *, asks: bool = True) -> None:
        """`asks` is whether it makes requests. If not, it needs no permission for an inbox."""
        self._asks = asks
        self.settings = settings
        self.client = Link(self._on_lost)
        self.on_reconnect: Callable[[], None] = lambda: None
        self._service = service
        self._outbox = Outbox(self.client)
        self._loops: list[asyncio.Task[NoReturn]] = []
        self._replies = self.new_inbox()
        self._waiting: dict[str, asyncio.Future[bytes]] = {}
        self._denials: list[str] = []
        self._complained: dict[type, float] = {}
        self._last_error = "no answer"

    @property
    def connected(self) -> bool:
        return self.client.is_connected

    def trouble(self) -> str | None:
        return None if self.connected else self._unreachable()

    def new_inbox(self) -> str:
        return f"{subjects.inbox(self._service)}.{secrets.token_hex(8)}"

    async def connect(self, timeout: float | None = None) -> None:
        """Connects, and keeps trying for ever unless given a timeout."""
        settings = self.settings
        trust = ssl.create_default_context(cafile=settings.ca_file) if settings.ca_file else None
        connecting = asyncio.ensure_future(
            self.client.connect(
                list(settings.urls),
                name=self._service,
                user=settings.user,
                password=settings.password,
                tls=trust,
                # By default the client gives up after 60 tries, and takes minutes to notice a
                # dead link.
                max_reconnect_attempts=-1,
                reconnect_time_wait=0.25,  # type: ignore[arg-type]  # Typed as int; takes floats.
                ping_interval=settings.timings.ping_seconds,  # type: ignore[arg-type]
                max_outstanding_pings=settings.timings.unanswered_pings,
                # A bounded queue fills while the server is silent, and then holds up the pings.
                flusher_queue_size=0,
                flush_timeout=2,
                skip_subject_validation=True,  # Ours hold only digests and checked names.
                error_cb=self._on_error,
                reconnected_cb=self._on_reconnect,
            )
        )
        try:
            if not (await asyncio.wait([connecting], timeout=timeout))[0]:
                raise Unavailable(self._unreachable())
        finally:
            await _cancel(connecting)
        connecting.result()
        loops = self._outbox.run(), self.client.watch(settings.timings.ping_seconds)
        self._loops = [asyncio.create_task(loop) for loop in loops]
        if self._asks:
            await self.serve(f"{self._replies}.*", self._on_reply)

    def check_max_payload(self) -> None:
        if self.client.max_payload < LEAST_MAX_PAYLOAD:
            raise BadInput(
                f"NATS at {self.settings.address} has a max_payload of {self.client.max_payload} "
                f"bytes, and we need {LEAST_MAX_PAYLOAD}: raise it, or leave it at the default"
            )

    async def watch(self) -> None:
        """Raises once this connection can never work again. Call it after `connect`."""
        done, _ = await asyncio.wait(self._loops, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()

    async def close(self) -> None:
        """Sends what is held, unless the server is too slow to take it."""
        sending = asyncio.create_task(self._send_the_rest())
        try:
            await asyncio.wait([sending], timeout=self.settings.timings.close_seconds)
        finally:
            self._outbox.discard()
            for task in (sending, *self._loops):
                await _cancel(task)
            with suppress(nats.errors.Error, OSError):
                await self.client.close()

    async def _send_the_rest(self) -> None:
        with suppress(nats.errors.Error, OSError):
            await self._outbox.empty()
            if self.connected:
                await self._flush()

    async def subscribe(
        self, subject: str, handler: Handler, queue: str = "", backlog: int = _BACKLOG
    ) -> Subscription:
        """Gives a handler one message at a time. Any past the backlog are dropped."""
        return await self.client.subscribe(subject, queue, handler, pending_msgs_limit=backlog)

    async def serve(self, subject: str, handler: Handler, queue: str = "") -> Subscription:
        """Subscribes, and waits to hear that the server allows it."""
        subscription = await self.subscribe(subject, handler, queue)
        while True:
            with suppress(nats.errors.FlushTimeoutError, nats.errors.TimeoutError):
                await self._flush()
                break
        if any(f'"{subject.lower()}"' in denial for denial in self._denials):
            raise BadInput(f"NATS user {self.settings.user!r} may not subscribe to {subject}")
        return subscription

    async def check_may_subscribe(self, subject: str) -> None:
        """Fails now if we lack the permission for a subject that we will only need later."""

        async def ignore(_: Msg) -> None:
            pass

        await (await self.serve(subject, ignore)).unsubscribe()

    def publish(
        self, subject: str, data: bytes, reply: str = "", headers: dict[str, str] | None = None
    ) -> None:
        """Sends a message at most once: it is dropped in an outage, or if it is too large."""
        try:
            self._outbox.put(subject, data, reply, headers)
        except TooLarge as error:
            log.error("message_not_sent", subject=subject[:_LONGEST_LOGGED], cause=str(error))

    def respond(self, request: Msg, data: bytes) -> None:
        """Answers a request, but only to an inbox: another subject could be a stored table's."""
        if not request.reply.startswith(_ANY_INBOX):
            return
        if len(data) > self.client.max_payload:
            cause = over_the_limit("an answer", len(data), self.client.max_payload)
            log.error("answer_not_sent", subject=request.subject, cause=cause)
            data = error_reply(Problem("too_large", cause))  # A bot's refusal has this form too.
        self.publish(request.reply, data)

    async def request(
        self, subject: str, data: bytes, timeout: float, headers: dict[str, str] | None = None
    ) -> bytes:
        """Sends a request, and returns its answer. Raises Unavailable or TooLarge.

        Our own table of replies takes 40% less CPU than the client's.
        """
        if not self.client.is_connected:
            raise Unavailable(self._unreachable())
        loop = asyncio.get_running_loop()
        reply = subjects.new_reply(self._replies)
        answer: asyncio.Future[bytes] = loop.create_future()
        self._waiting[reply] = answer
        timer = loop.call_later(timeout, _time_out, answer, subject)
        try:
            self._outbox.put(subject, data, reply, headers)
            return await answer
        finally:
            timer.cancel()
            del self._waiting[reply]

    async def _flush(self) -> None:
        """Waits until the server has all we sent. A first ping can overtake what is buffered."""
        await self.client.flush(timeout=2)
        await self.client.flush(timeout=2)

    async def _on_reply(self, message: Msg) -> None:
        answer = self._waiting.get(message.subject)
        if answer is None or answer.done():
            return
        if nobody_serves(message):
            answer.set_exception(NoResponders("nobody serves this request"))
        else:
            answer.set_result(message.data)

    async def _on_error(self, error: Exception) -> None:
        """Notes and logs the client's errors, which include denials and dropped messages."""
        text = str(error)
        if "permissions violation for subscription" in text.lower():
            self._denials = [*self._denials[-15:], text.lower()]
        if isinstance(error, nats.errors.Error | OSError):
            self._last_error = text or type(error).__name__
        now = time.monotonic()
        if now >= self._complained.get(type(error), now):
            self._complained[type(error)] = now + _SECONDS_BETWEEN_COMPLAINTS
            if isinstance(error, nats.errors.Error | OSError):
                log.warning("nats_trouble", address=self.settings.address, cause=self._last_error)
            else:
                log.error("handler_crashed", exc_info=error)

    def _on_lost(self, cause: str) -> None:
        self._last_error = cause
        self._outbox.discard()
        log.warning("nats_lost", address=self.settings.address, cause=cause)

    async def _on_reconnect(self) -> None:
        log.info("nats_reconnected", address=self.settings.address)
        self.on_reconnect()

    def _unreachable(self) -> str:
        return f"can't reach NATS at {self.settings.address}: {self._last_error}"


def nobody_serves(reply: Msg) -> bool:
    return reply.headers is not None and reply.headers.get("Status") == "503"


async def _cancel(task: asyncio.Task[object]) -> None:
    """Cancels a task until it ends, since the client can swallow a cancellation."""
    while task.cancel():
        await asyncio.wait([task], timeout=0.05)


def _time_out(answer: asyncio.Future[bytes], subject: str) -> None:
    if not answer.done():
        answer.set_exception(Unavailable(f"no answer in time on {subject}"))
