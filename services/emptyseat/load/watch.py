"""What the generator knows of one live table, from its feed, its people and by asking."""

import asyncio
import math
import time
from contextlib import suppress

from emptyseat.api.feed import EndNote, Note
from emptyseat.client import TableInfo
from emptyseat.load.audit import Receipts
from emptyseat.load.tally import Tally


class Watch:
    def __init__(self, table: TableInfo, tally: Tally) -> None:
        self.id = table.id
        self.game = table.game
        self.receipts = Receipts()
        self.turn = 0
        self.waiting_since = time.monotonic()
        """When we first knew that this turn had come."""
        self.finished = False
        self.last_turn = math.inf
        """Once the run is over, the turn that shows that the table is still alive."""
        self._tally = tally
        self._news = asyncio.Event()

    @property
    def done(self) -> bool:
        return self.finished or self.turn >= self.last_turn

    def hear(self, note: Note) -> None:
        if isinstance(note, EndNote):
            self._reach(note.turn, finished=True)
            return
        self.receipts.announced(note.turn, note.move)
        if note.latency_ms is not None:
            mover = f"{self.game}/{note.level}"
            self._tally.time_move(mover, note.latency_ms / 1000, note.fallback)
        self._reach(note.turn + 1)

    def see(self, table: TableInfo) -> None:
        self._reach(table.turn, finished=table.stage == "finished")

    def played(self, turn: int, move: str, due: float) -> None:
        """One of our people's moves has been acknowledged."""
        self.receipts.acknowledged(turn, move)
        self._tally.time_move(f"{self.game}/people", time.monotonic() - due)
        self._reach(turn + 1)

    def excuse(self) -> None:
        """The wait until now was a simulated person's doing."""
        self.waiting_since = time.monotonic()

    def wake(self) -> None:
        self._news.set()

    async def sleep(self, seconds: float) -> None:
        """Ends early if the table is done, or at `wake`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._news.wait()
        self._news.clear()

    def _reach(self, turn: int, *, finished: bool = False) -> None:
        # By the turn, not by the note: moves whose notes were lost count too.
        if turn > self.turn:
            now = time.monotonic()
            self._tally.count_moves(turn - self.turn, now)
            self.turn, self.waiting_since = turn, now
        self.finished |= finished
        if self.done:
            self.wake()
