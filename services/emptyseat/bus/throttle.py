"""Spaces out sends that cost more than what they carry, so that under load each carries more."""

import math
import time


class Throttle:
    """Lets a burst go at once, and after that one every `seconds`."""

    def __init__(self, seconds: float, burst: int) -> None:
        self._seconds = seconds
        self._credit = (burst - 1) * seconds
        self._next = -math.inf

    def book(self) -> float:
        """Takes the next turn, and returns how many seconds away it is."""
        now = time.monotonic()
        turn = max(self._next, now - self._credit)
        self._next = turn + self._seconds
        return max(0, turn - now)
