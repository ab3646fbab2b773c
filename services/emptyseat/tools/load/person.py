"""A simulated person, who plays at random over a real WebSocket."""

import asyncio
import random
import time

from emptyseat.api.tables import PACE_SPREAD
from emptyseat.client import Client, Refused, Seat, Update
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.watch import Watch
from emptyseat.tools.load.workload import Workload

_AWAY_SECONDS = (0.2, 1.0)
_AFTER_AN_ERROR_SECONDS = 1
_AFTER_BUSY_SECONDS = 0.25
# Keeps a person who needs a hint for every move within a connection's limit of messages.
_LEAST_PAUSE_WITH_A_HINT = 0.06


class Person:
    def __init__(self, watch: Watch, workload: Workload, tally: Tally) -> None:
        self._watch = watch
        self._workload = workload
        self._tally = tally
        self._played = -1

    async def play(self, client: Client, token: str) -> None:
        """Plays a seat until the table is finished, coming back after each drop or error."""
        while not self._watch.finished:
            with self._tally.counting_errors("playing a seat"):
                await self._connect_and_play(client, token)
                continue
            await asyncio.sleep(_AFTER_AN_ERROR_SECONDS)

    async def _connect_and_play(self, client: Client, token: str) -> None:
        async with client.seat(token) as seat:
            await self._make_moves(seat)
        if not self._watch.finished:
            self._tally.drops += 1
            await asyncio.sleep(away := random.uniform(*_AWAY_SECONDS))
            self._watch.restart_wait(excused_seconds=away)

    async def _make_moves(self, seat: Seat) -> None:
        """Makes this person's moves, until the table is finished or their connection is to drop."""
        async for update in seat:
            self._watch.see(update.table)
            if update is not seat.latest:
                continue
            if _must_say_ready(update):
                self._watch.restart_wait()
                await seat.ready()
            elif _must_move(update) and update.table.turn > self._played:
                await self._move(seat, update.table.turn, update.view["legal"])
                if random.random() < self._workload.drop_chance:
                    return

    async def _move(self, seat: Seat, turn: int, legal: list[str]) -> None:
        pause = self._workload.pace_ms / 1000 * random.uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD)
        # From the start of the turn, so an update that is slow to reach this seat counts.
        due = self._watch.waiting_since + (pause if legal else max(pause, _LEAST_PAUSE_WITH_A_HINT))
        move = random.choice(legal) if legal else await _hinted_move(seat)
        if (early := due - time.monotonic()) > 0:
            await asyncio.sleep(early)
        await seat.move(turn, move)
        self._played = turn
        self._watch.played(turn, move, due)


async def _hinted_move(seat: Seat) -> str:
    """Asks for a hint until a worker is free. If none ever is, the table shows as stalled."""
    while True:
        try:
            return (await seat.hint()).move
        except Refused as refused:
            if refused.code != "busy":
                raise
        await asyncio.sleep(_AFTER_BUSY_SECONDS)


def _must_say_ready(update: Update) -> bool:
    own = update.own
    return update.table.stage in ("lobby", "between_hands") and own is not None and not own.ready


def _must_move(update: Update) -> bool:
    playing = update.table.stage == "playing" and update.view is not None
    return playing and update.view["to_move"] == update.seat
