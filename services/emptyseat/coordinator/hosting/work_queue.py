"""Has tables take turns at the CPU and the store, so that overload slows bots and nothing else.

Work that would pile up in the event loop or on the link to NATS, ahead of people's moves and the
lease, waits here instead. A bot's next turn needs its last move stored, so bots keep our pace.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

Permit = asyncio.Future[None]


@dataclass(frozen=True)
class WorkLimits:
    at_once: int = 256
    """Tables at work, which are mostly writes in flight: enough to keep NATS busy."""
    starts_a_pass: int = 32
    """Tables that may start before the event loop reads its sockets again."""
    backlog_seconds: float = 0.5
    """A table that waits longer shows that the coordinator is overloaded."""
    catch_up_seconds: float = 5
    """An overload that ends sooner was only the rush after a takeover or an outage."""


class WorkQueue:
    def __init__(self, limits: WorkLimits) -> None:
        self.limits = limits
        self._free, self._starts_left = limits.at_once, limits.starts_a_pass
        self._urgent: deque[Permit] = deque()
        self._patient: deque[tuple[float, Permit]] = deque()

    @property
    def overloaded(self) -> bool:
        return self.backlog_seconds() > self.limits.backlog_seconds

    def backlog_seconds(self) -> float:
        """How long the table at the head of the queue has waited."""
        while self._patient and self._patient[0][1].done():
            self._patient.popleft()
        return time.monotonic() - self._patient[0][0] if self._patient else 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self.enter(permit := Permit())
        try:
            await permit
            yield
        finally:
            self.leave(permit)

    def enter(self, permit: Permit) -> None:
        """Gives the permit at once if there is room, or else in its turn. `leave` must follow."""
        if self._free <= 0 or not self._starts_left:
            self._patient.append((time.monotonic(), permit))
        else:
            self._give(permit)

    def hurry(self, permit: Permit) -> None:
        """Puts first a table that someone has asked, and lets it in even if the store is stuck."""
        if not permit.done():
            self._urgent.append(permit)
            self._admit()

    def leave(self, permit: Permit) -> None:
        """Passes the place on, unless the wait for it was given up."""
        if not (permit.cancel() or permit.cancelled()):
            self._free += 1
            self._admit()

    def _admit(self) -> None:
        while self._starts_left and (self._urgent or (self._patient and self._free > 0)):
            self._give(self._urgent.popleft() if self._urgent else self._patient.popleft()[1])

    def _give(self, permit: Permit) -> None:
        if permit.done():
            return
        permit.set_result(None)
        self._free -= 1
        self._starts_left -= 1
        if not self._starts_left:
            asyncio.get_running_loop().call_soon(self._next_pass)

    def _next_pass(self) -> None:
        self._starts_left = self.limits.starts_a_pass
        self._admit()
