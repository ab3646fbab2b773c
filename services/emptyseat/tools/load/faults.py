"""Kills a local stack's processes, one at a time, and starts them again."""

import asyncio
import random
from collections.abc import Iterator, Sequence

from emptyseat.tools.load.results import Kill
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.usage import Meter
from emptyseat.tools.stack.process import Process

_UP_SECONDS = (1.0, 2.5)
_DOWN_SECONDS = (0.2, 1.5)


class Faults:
    def __init__(self, processes: Sequence[Process], meter: Meter, tally: Tally) -> None:
        self.kills: list[Kill] = []
        self._processes = processes
        self._meter = meter
        self._tally = tally
        self._down: Process | None = None

    async def keep_killing(self) -> None:
        """Kills and restarts one process after another, until cancelled. One may be left down."""
        for victim in self._victims():
            await asyncio.sleep(random.uniform(*_UP_SECONDS))
            if victim.running:
                self._kill(victim)
                await asyncio.sleep(random.uniform(*_DOWN_SECONDS))
                await self.restart_victim()

    async def restart_victim(self) -> None:
        """Brings the latest victim back, and waits until it is ready."""
        if victim := self._down:
            if not victim.running:
                victim.start()
            with self._tally.counting_errors("restarting a process"):
                await victim.ready()
            self._down = None

    def _kill(self, victim: Process) -> None:
        self._meter.cpu_seconds()  # The last chance to read what it has spent.
        victim.kill()
        self._down = victim
        self.kills.append(Kill(round(self._tally.seconds, 1), victim.name))

    def _victims(self) -> Iterator[Process]:
        """The processes in a random order, each once before any comes twice."""
        while True:
            yield from random.sample(self._processes, len(self._processes))
