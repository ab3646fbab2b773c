"""nats-py's client, mended where it would go deaf or hang.

This is the only file that touches its internals, and the reason that its version is capped.
"""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.subscription import Subscription

from emptyseat.errors import Unavailable

log = structlog.get_logger()


@dataclass(frozen=True)
class LinkTimings:
    ping_seconds: float = 2
    unanswered_pings: int = 3
    """After this many in a row, the server is given up."""


class Link(Client):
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
            "writing": self._flusher_task,
            "pinging": self._ping_interval_task,
        }

    async def _process_msg(
        self, sid: int, subject: bytes, reply: bytes, data: bytes, headers: bytes
    ) -> None:
        """The server passes on subjects and headers that would kill the read loop."""
        try:
            await super()._process_msg(sid, subject, reply, data, headers)
        except (UnicodeError, IndexError):
            await self._error_cb(nats.errors.Error("dropped a message with a garbled heading"))

    async def subscribe(self, *args: Any, **options: Any) -> Subscription:
        subscription = await super().subscribe(*args, **options)
        self._keep_delivering(subscription)
        return subscription

    def _keep_delivering(self, subscription: Subscription) -> None:
        """A handler that awaits something cancelled ends its subscription's loop, in silence."""
        if task := subscription._wait_for_msgs_task:
            task.add_done_callback(partial(self._delivery_ended, subscription))

    def _delivery_ended(self, subscription: Subscription, task: asyncio.Task[None]) -> None:
        if not task.cancelling() and subscription._id in self._subs:
            log.error("handler_crashed", error="CancelledError")
            subscription._start(self._error_cb)  # type: ignore[no-untyped-call]
            self._keep_delivering(subscription)
