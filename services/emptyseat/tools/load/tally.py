"""What a run has counted so far."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from emptyseat.client import Refused, Unavailable
from emptyseat.errors import plain
from emptyseat.tools.load.latencies import Latencies

_MOST_CAUSES = 20


class Tally:
    """A run's counts. Speed is measured within a window, and faults whenever they happen."""

    def __init__(self) -> None:
        self.opened_at = self.closed_at = math.inf
        self.moves = 0
        self.latencies = Latencies()
        self.recent_latencies = Latencies()
        self.latencies_by_mover: defaultdict[str, Latencies] = defaultdict(Latencies)
        self.fallbacks_by_mover: Counter[str] = Counter()
        self.fallbacks_by_cause: Counter[str] = Counter()
        self.tables_started = 0
        self.tables_finished = 0
        self.tables_audited = 0
        self.audited_moves = 0
        self.lost_moves = 0
        self.stalled_tables = 0
        self.drops = 0
        self.dropped_in = 0
        self.errors: Counter[str] = Counter()

    @property
    def seconds(self) -> float:
        return max(0.0, min(time.monotonic(), self.closed_at) - self.opened_at)

    def open_window(self) -> None:
        self.opened_at = time.monotonic()

    def close_window(self) -> None:
        self.closed_at = min(self.closed_at, time.monotonic())

    def count_moves(self, moves: int) -> None:
        if self.opened_at <= time.monotonic() < self.closed_at:
            self.moves += moves

    def time_move(self, mover: str, seconds: float, fallback: str | None = None) -> None:
        """Records the latency of a move that was due within the window, however late it came."""
        now = time.monotonic()
        if now < self.opened_at or now - seconds >= self.closed_at:
            return
        for latencies in (self.latencies, self.recent_latencies, self.latencies_by_mover[mover]):
            latencies.add(seconds)
        if fallback:
            self.fallbacks_by_mover[mover] += 1
            self.fallbacks_by_cause[plain(fallback)] += 1

    def count_error(self, cause: str) -> None:
        cause = plain(cause)
        room = cause in self.errors or len(self.errors) < _MOST_CAUSES
        self.errors[cause if room else "other causes"] += 1

    @contextmanager
    def counting_errors(self, doing: str) -> Iterator[None]:
        """Counts and swallows a failure that the client's own retries didn't cure."""
        try:
            yield
        except (Refused, Unavailable) as error:
            self.count_error(f"{doing}: {error}")
