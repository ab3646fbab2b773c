"""The requests that are waiting for their answers.

They share one subscription and one timer, where the client's own would cost a future and a timer
each.
"""

import asyncio
import math
import time
from collections.abc import Callable
from typing import TypeVar

from nats.aio.msg import Msg

from emptyseat.errors import Unavailable

T = TypeVar("T")
OnAnswer = Callable[[bytes | Unavailable], None]
# Timeouts come at most this late, so that thousands of them don't each cost a search.
_SECONDS_BETWEEN_SEARCHES = 0.02


class NoResponders(Unavailable):
    """Nobody serves the subject, so the request had no effect."""


class Questions:
    def __init__(self, inbox: str) -> None:
        self.inbox = inbox
        self._waiting: dict[str, tuple[OnAnswer, float, str]] = {}
        """By reply subject: whom to tell, when to give up, and what was asked."""
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf

    def expect(self, reply: str, subject: str, timeout: float, on_answer: OnAnswer) -> None:
        deadline = time.monotonic() + timeout
        self._waiting[reply] = on_answer, deadline, subject
        if deadline < self._timer_at:
            self._search_at(deadline)

    def on_reply(self, message: Msg) -> None:
        if waiting := self._waiting.pop(message.subject, None):
            nobody = nobody_serves(message)
            waiting[0](NoResponders("nobody serves this request") if nobody else message.data)

    def _search_at(self, moment: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at, seconds = moment, max(moment - time.monotonic(), _SECONDS_BETWEEN_SEARCHES)
        self._timer = asyncio.get_running_loop().call_later(seconds, self._time_out)

    def _time_out(self) -> None:
        now, loop = time.monotonic(), asyncio.get_running_loop()
        for reply, (on_answer, deadline, subject) in list(self._waiting.items()):
            if deadline <= now:
                del self._waiting[reply]
                loop.call_soon(on_answer, Unavailable(f"no answer in time on {subject}"))
        self._timer_at = math.inf
        if self._waiting:
            self._search_at(min(deadline for _, deadline, _ in self._waiting.values()))


def nobody_serves(reply: Msg) -> bool:
    return reply.headers is not None and reply.headers.get("Status") == "503"


def settle(future: asyncio.Future[T], outcome: T | Exception) -> None:
    """Gives a future its result or its error, unless nobody waits for it any more."""
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
