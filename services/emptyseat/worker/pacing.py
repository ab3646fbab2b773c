"""How long to think when others are waiting, and when to turn work away."""

import math
import time
from collections import deque

QUEUE_PER_THREAD = 64
"""How many searches may wait before the answer is "busy". So many clear in about five budgets."""
GIVE_WAY_SECONDS = 0.1
"""How long a search may keep another waiting: a tenth of the second that a table allows."""
_LEAST_SHARE = 0.02
_SHARE_OF_TIME_LEFT = 0.5


class SearchQueue:
    """The searches that a worker has taken. The event loop changes it, and threads read it."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._arrivals: deque[float] = deque()
        self._waiting_since = math.inf

    @property
    def waiting(self) -> int:
        """How many searches have no thread yet."""
        return max(0, len(self._arrivals) - self.threads)

    @property
    def full(self) -> bool:
        return self.waiting >= QUEUE_PER_THREAD * self.threads

    def overdue(self) -> bool:
        """Whether a search has waited for so long that long ones must give way."""
        return time.monotonic() - self._waiting_since > GIVE_WAY_SECONDS

    def add(self) -> None:
        self._arrivals.append(time.monotonic())
        self._note_first_waiting()

    def finish(self) -> None:
        # Threads take searches in order, so it makes no difference which of them has ended.
        self._arrivals.popleft()
        self._note_first_waiting()

    def _note_first_waiting(self) -> None:
        self._waiting_since = self._arrivals[self.threads] if self.waiting else math.inf


class Pace:
    """One search's thinking time: shared with the queue, and cut short if others wait too long."""

    def __init__(
        self, queue: SearchQueue, wanted_ms: float, usual_ms: float, seconds_left: float
    ) -> None:
        self.wanted_ms = wanted_ms
        # Stopping early isn't enough here, since a bot may size its first batch by its budget.
        allowed_ms = min(wanted_ms, usual_ms) if queue.overdue() else wanted_ms
        self.budget_ms = thinking_ms(allowed_ms, queue.waiting, queue.threads, seconds_left)
        self._queue = queue
        self._began = time.monotonic()

    def must_give_way(self) -> bool:
        """Whether to stop now. If so, `budget_ms` becomes the time that the search has had."""
        seconds = time.monotonic() - self._began
        if seconds < GIVE_WAY_SECONDS or not self._queue.overdue():
            return False
        self.budget_ms = min(self.budget_ms, 1000 * seconds)
        return True


def thinking_ms(budget_ms: float, waiting: int, threads: int, seconds_left: float) -> float:
    """A search's share of its budget, which leaves time for the queue and for the answer."""
    share = max(_LEAST_SHARE, threads / (threads + waiting))
    return min(budget_ms * share, 1000 * seconds_left * _SHARE_OF_TIME_LEFT)
