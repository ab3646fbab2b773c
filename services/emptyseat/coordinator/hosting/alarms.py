"""Wakes tables at their times. Those that are due in the same millisecond share one timer."""

import asyncio
import math
import time
from collections.abc import Callable

Wake = Callable[[], None]


class Alarms:
    """One alarm for each waker. Bots' pauses end on a grid, so many moves share a batch."""

    def __init__(self) -> None:
        self._moments: dict[Wake, int] = {}
        self._due: dict[int, tuple[asyncio.TimerHandle, set[Wake]]] = {}
        """Each timer with those whom it wakes, by Unix time in milliseconds."""

    def set(self, wake: Wake, at: float) -> None:
        """Has `wake` called once that Unix time has passed, in place of any time set before."""
        if (before := self._moments.pop(wake, None)) is not None:
            timer, waiting = self._due[before]
            waiting.remove(wake)
            if not waiting:
                timer.cancel()
                del self._due[before]
        if at < math.inf:
            self._moments[wake] = moment = math.ceil(1000 * at)
            if moment not in self._due:
                # The loop's timers count whole milliseconds, and one that fires early would spin.
                seconds = (moment + 1) / 1000 - time.time()
                timer = asyncio.get_running_loop().call_later(seconds, self._ring, moment)
                self._due[moment] = timer, set()
            self._due[moment][1].add(wake)

    def _ring(self, moment: int) -> None:
        for wake in self._due.pop(moment)[1]:
            del self._moments[wake]
            wake()
