"""Limits the table writes in flight, so that overload slows bots and nothing else.

A bot's next turn begins only once its last move is stored. Holding its write back here therefore
holds back all of its work, and leaves the CPU and the link to NATS free for people and the lease.
"""

import asyncio
import time
from collections import deque
from dataclasses import dataclass

Permit = asyncio.Future[None]


@dataclass(frozen=True)
class WriteLimits:
    at_once: int = 256
    """Enough to keep NATS busy, and few enough that the lease's write never waits long."""
    backlog_seconds: float = 0.5
    """A write that waits longer shows that the coordinator is overloaded."""


class WriteQueue:
    def __init__(self, limits: WriteLimits) -> None:
        self._limits = limits
        self._free = limits.at_once
        self._urgent: deque[Permit] = deque()
        self._patient: deque[tuple[float, Permit]] = deque()

    @property
    def overloaded(self) -> bool:
        return self.backlog_seconds() > self._limits.backlog_seconds

    def backlog_seconds(self) -> float:
        """How long the write at the head of the queue has waited."""
        while self._patient and self._patient[0][1].done():
            self._patient.popleft()
        return time.monotonic() - self._patient[0][0] if self._patient else 0.0

    def enter(self) -> Permit | None:
        """None if the write may start now, and otherwise what to wait for. Then call `leave`."""
        if self._free:
            self._free -= 1
            return None
        permit: Permit = asyncio.get_running_loop().create_future()
        self._patient.append((time.monotonic(), permit))
        return permit

    def hurry(self, permit: Permit | None) -> None:
        """Puts a waiting write ahead of those that nobody has asked for."""
        if permit is not None and not permit.done():
            self._urgent.append(permit)

    def leave(self, permit: Permit | None) -> None:
        """Passes the place on, unless the wait for it was given up."""
        if permit is not None and (permit.cancel() or permit.cancelled()):
            return
        while self._urgent or self._patient:
            waiting = self._urgent.popleft() if self._urgent else self._patient.popleft()[1]
            if not waiting.done():
                waiting.set_result(None)
                return
        self._free += 1
