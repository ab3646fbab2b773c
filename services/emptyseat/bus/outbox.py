"""Decides when to write to NATS: at once while messages are few, and in batches when many.

Each write to the socket wakes the server and then the receiver, which costs more CPU than the
message itself. The client alone would write once a turn of the event loop.
"""

import asyncio
import time
from collections.abc import Callable

SECONDS_BETWEEN_WRITES = 0.003
_WRITES_IN_A_BURST = 20


class Outbox:
    def __init__(self, write: Callable[[], None]) -> None:
        self.scheduled = False
        self._write = write
        self._next_write = 0.0

    def schedule(self) -> None:
        """Has `write` called soon. Call it only if that isn't `scheduled` yet."""
        self.scheduled, now = True, time.monotonic()
        asyncio.get_running_loop().call_later(max(0, self._next_write - now), self._on_time)
        earliest = now - _WRITES_IN_A_BURST * SECONDS_BETWEEN_WRITES
        self._next_write = max(self._next_write, earliest) + SECONDS_BETWEEN_WRITES

    def _on_time(self) -> None:
        self.scheduled = False
        self._write()
