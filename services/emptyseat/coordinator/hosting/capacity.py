"""Decides whether there is room for one more table."""

import math
import time

from emptyseat.api.problems import Refused
from emptyseat.coordinator.hosting.store_space import StoreSpace
from emptyseat.coordinator.hosting.work_queue import WorkQueue
from emptyseat.coordinator.metrics import Metrics


class Capacity:
    def __init__(self, most: int, work: WorkQueue, space: StoreSpace, metrics: Metrics) -> None:
        self.live: set[str] = set()
        """The ids of the unfinished tables in memory."""
        self._most = most
        self._work = work
        self._space = space
        self._overload_began = self._overload_seen = -math.inf
        self._refused = metrics.tables_refused
        metrics.table_limit.set(most)
        metrics.live_tables.set_function(self.live.__len__)
        metrics.backlog.set_function(work.backlog_seconds)

    def admit(self, table_id: str) -> None:
        """Counts a new table in, or raises Refused. Tables that are taken over are exempt."""
        if len(self.live) >= self._most:
            raise self._refusal(f"the coordinator is at its limit of {self._most} tables")
        if not self._space.has_room():
            raise self._refusal("the store is nearly full, and keeps its room for live tables")
        if self._work.overloaded:
            raise self._overload_refusal()
        self.live.add(table_id)
        self._space.count_new_table()

    def _overload_refusal(self) -> Refused:
        """One that is retried at first, and final once the overload has lasted."""
        now, catch_up = time.monotonic(), self._work.limits.catch_up_seconds
        if now - self._overload_seen > catch_up:
            self._overload_began = now
        self._overload_seen = now
        if now - self._overload_began < catch_up:
            return Refused("unavailable", "the coordinator is catching up")
        return self._refusal("the coordinator is overloaded, and its bots are slowed")

    def _refusal(self, cause: str) -> Refused:
        self._refused.inc()
        return Refused("at_capacity", cause)
