"""One connection to NATS, which outlasts any outage."""

import asyncio
import secrets
import ssl
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from inspect import iscoroutinefunction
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
from emptyseat.bus.questions import OnAnswer, Questions, settle
from emptyseat.bus.requests import error_reply
from emptyseat.bus.sizes import LEAST_MAX_PAYLOAD, TooLarge, over_the_limit
from emptyseat.errors import BadInput, Unavailable

log = structlog.get_logger()
Handler = Callable[[Msg], object]
_BACKLOG = 65_536
_FLUSH_SECONDS = 2
_LONGEST_LOGGED = 200
_ANY_INBOX = "_INBOX"
_SECONDS_BETWEEN_COMPLAINTS = 5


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
        self._questions = Questions(self.new_inbox())
        self._in_queue_groups: list[Subscription] = []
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
        if self._asks:
            await self.serve(f"{self._questions.inbox}.*", self._questions.on_reply)

    def check_max_payload(self) -> None:
        if self.client.max_payload < LEAST_MAX_PAYLOAD:
            raise BadInput(
                f"NATS at {self.settings.address} has a max_payload of {self.client.max_payload} "
                f"bytes, and we need {LEAST_MAX_PAYLOAD}: raise it, or leave it at the default"
            )

    async def watch(self) -> NoReturn:
        """Raises once this connection can never work again. Call it after `connect`."""
        await self.client.watch(self.settings.timings.ping_seconds)

    async def close(self) -> None:
        """Sends what is held, unless the server is too slow to take it."""
        try:
            if self.connected:
                with suppress(nats.errors.Error, OSError):
                    await self._flush(self.settings.timings.close_seconds)
        finally:
            with suppress(nats.errors.Error, OSError):
                await self.client.close()

    async def subscribe(
        self, subject: str, handler: Handler, queue: str = "", backlog: int = _BACKLOG
    ) -> Subscription:
        """Gives a handler each message, in order.

        A plain function is called as the message is read, so it must not take long. A coroutine
        function gets one message at a time from a queue, which drops any past the backlog.
        """
        if iscoroutinefunction(handler):
            return await self.client.subscribe(subject, queue, handler, pending_msgs_limit=backlog)
        return await self.client.listen(subject, queue, handler)

    async def serve(self, subject: str, handler: Handler, queue: str = "") -> Subscription:
        """Subscribes, and waits to hear that the server allows it."""
        subscription = await self.subscribe(subject, handler, queue)
        await self.confirm(subject)
        if queue:
            self._in_queue_groups.append(subscription)
        return subscription

    async def leave_queue_groups(self, seconds: float) -> None:
        """Stops serving what replicas share, once the requests on their way here have come."""
        if self.connected:
            with suppress(TimeoutError, nats.errors.Error):
                async with asyncio.timeout(seconds):
                    await asyncio.gather(*map(Subscription.drain, self._in_queue_groups))

    @asynccontextmanager
    async def listening(self, handlers: Mapping[str, Handler]) -> AsyncIterator[None]:
        """Subscribes each subject's handler for the length of a block."""
        subscriptions = [await self.subscribe(*each) for each in handlers.items()]
        try:
            yield
        finally:
            for subscription in subscriptions:
                await unsubscribe(subscription)

    async def confirm(self, *subscribed: str) -> None:
        """Waits until the server has these subscriptions. Raises BadInput if it denied one."""
        while True:
            with suppress(nats.errors.FlushTimeoutError, nats.errors.TimeoutError):
                await self._flush(_FLUSH_SECONDS)
                break
        for subject in subscribed:
            if any(f'"{subject.lower()}"' in denial for denial in self._denials):
                raise BadInput(f"NATS user {self.settings.user!r} may not subscribe to {subject}")

    async def check_may_subscribe(self, subject: str) -> None:
        """Fails now if we lack the permission for a subject that we will only need later."""
        await (await self.serve(subject, lambda _: None)).unsubscribe()

    def publish(self, subject: str, data: bytes, reply: str = "", headers: str = "") -> None:
        """Sends a message at most once: it is dropped in an outage, or if it is too large."""
        try:
            self.client.send(subject, data, reply, headers)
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

    def ask(
        self, subject: str, data: bytes, timeout: float, on_answer: OnAnswer, headers: str = ""
    ) -> None:
        """Sends a request, and later calls `on_answer` once. Raises Unavailable or TooLarge."""
        if not self.client.is_connected:
            raise Unavailable(self._unreachable())
        reply = subjects.new_reply(self._questions.inbox)
        self.client.send(subject, data, reply, headers)
        self._questions.expect(reply, subject, timeout, on_answer)

    def request(
        self, subject: str, data: bytes, timeout: float, headers: str = ""
    ) -> asyncio.Future[bytes]:
        """Sends a request, whose answer is to be awaited. Raises Unavailable or TooLarge."""
        answer: asyncio.Future[bytes] = asyncio.Future()
        self.ask(subject, data, timeout, partial(settle, answer), headers)
        return answer

    async def _flush(self, seconds: float) -> None:
        await self.client.flush(seconds)  # type: ignore[arg-type]  # Typed as int; takes floats.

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
        log.warning("nats_lost", address=self.settings.address, cause=cause)

    async def _on_reconnect(self) -> None:
        log.info("nats_reconnected", address=self.settings.address)
        self.on_reconnect()

    def _unreachable(self) -> str:
        return f"can't reach NATS at {self.settings.address}: {self._last_error}"


async def unsubscribe(subscription: Subscription) -> None:
    with suppress(nats.errors.Error):  # The connection has closed.
        await subscription.unsubscribe()


async def _cancel(task: asyncio.Task[object]) -> None:
    """Cancels a task until it ends, since the client can swallow a cancellation."""
    while task.cancel():
        await asyncio.wait([task], timeout=0.05)
