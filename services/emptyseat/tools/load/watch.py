"""What the generator knows of one live table, from its feed, its people and by asking."""

import asyncio
import math
import time
from contextlib import suppress

from emptyseat.api.feed import EndNote, MoveNote, Note
from emptyseat.client import TableInfo
from emptyseat.tools.load.audit import Receipts
from emptyseat.tools.load.tally import Tally

# Well above the delays of a feed's batches and of a busy generator.
_NOTICEABLE_SECONDS = 1


class Watch:
    """Follows one table's turns. It times unexplained silences too, so lost notes hide nothing."""

    def __init__(self, table: TableInfo, longest_pause: float, tally: Tally) -> None:
        self.id = table.id
        self.game = table.game
        self.receipts = Receipts()
        self.turn = 0
        self.waiting_since = time.monotonic()
        """When we first knew that this turn had come."""
        self.begun = asyncio.Event()
        self.finished = False
        self.last_turn = math.inf
        """Once the run is over, the turn that shows that the table is still alive."""
        self._longest_pause = longest_pause
        self._unexplained = 0.0
        self._tally = tally
        self._news = asyncio.Event()

    @property
    def done(self) -> bool:
        return self.finished or self.turn >= self.last_turn

    @property
    def overdue(self) -> float:
        """Seconds since the latest that the next move should have come."""
        return time.monotonic() - self.waiting_since - self._longest_pause

    def hear(self, note: Note) -> None:
        if isinstance(note, EndNote):
            self.reach(note.turn, finished=True)
        elif isinstance(note, MoveNote):
            self.receipts.announced(note.turn, note.move)
            self.reach(note.turn + 1)
            if note.level is not None and note.latency_ms is not None:
                self._unexplained -= (note.shown_ms or 0) / 1000
                self._time(note.level, note.latency_ms / 1000, note.fallback)

    def see(self, table: TableInfo) -> None:
        self.reach(table.turn, finished=table.stage == "finished")

    def played(self, turn: int, move: str, due: float) -> None:
        """Notes a move of one of our people, which the table has acknowledged."""
        self.receipts.acknowledged(turn, move)
        self.reach(turn + 1)
        self._time("people", time.monotonic() - due)

    def restart_wait(self, excused_seconds: float = 0) -> None:
        """Restarts the wait for a move: the table has moved, or our person was holding it up."""
        self._unexplained = max(self._unexplained, self.overdue - excused_seconds)
        self.waiting_since = time.monotonic()

    def time_silence(self, explained_seconds: float = 0) -> None:
        silence, self._unexplained = self._unexplained, 0
        if silence > explained_seconds + _NOTICEABLE_SECONDS:
            self._tally.time_move(f"{self.game}/silences", silence)

    def wake(self) -> None:
        self._news.set()

    async def sleep(self, seconds: float) -> None:
        """Sleeps, but ends early if the table is done, or at `wake`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._news.wait()
        self._news.clear()

    def _time(self, mover: str, seconds: float, fallback: str | None = None) -> None:
        self._tally.time_move(f"{self.game}/{mover}", seconds, fallback)
        self.time_silence(explained_seconds=seconds)

    def reach(self, turn: int, *, finished: bool = False) -> None:
        """Counts the moves up to this turn, those whose notes were lost included."""
        if (moves := turn - self.turn) > 0:
            self._tally.count_moves(moves)
            self.restart_wait(excused_seconds=(moves - 1) * self._longest_pause)
            self.turn = turn
            self.begun.set()
        self.finished |= finished
        if self.done:
            self.wake()
