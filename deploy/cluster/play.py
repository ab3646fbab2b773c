"""People who play Thulla through the gateway, and keep a receipt for every move that they see."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from emptyseat.client import Client, NewTable, Player, Refused, Seat
from emptyseat.tools.load.audit import Receipts

GAME = "thulla"
_PEOPLE = ("asha", "bilal")
_PATIENCE_SECONDS = 300


class Play:
    """Each person plays one table after another against three bots."""

    def __init__(self, client: Client) -> None:
        self.receipts: dict[str, Receipts] = {}
        """By table."""
        self._client = client
        self._moves: Counter[str] = Counter()
        self._people: list[asyncio.Task[None]] = []
        self._last_tables = False

    @asynccontextmanager
    async def going(self) -> AsyncIterator[None]:
        self._people = [asyncio.create_task(self._keep_playing(name)) for name in _PEOPLE]
        try:
            yield
        finally:
            for person in self._people:
                person.cancel()
            await asyncio.wait(self._people)

    async def goes_on(self) -> None:
        """Waits until everyone has had two more moves acknowledged, so one was sent after now."""
        before = self._moves.copy()
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while any(self._moves[name] < before[name] + 2 for name in _PEOPLE):
                failed, _ = await asyncio.wait(self._people, timeout=1)
                await asyncio.gather(*failed)

    async def finish(self) -> None:
        """Plays the live tables to their ends."""
        self._last_tables = True
        await asyncio.wait_for(asyncio.gather(*self._people), 3 * _PATIENCE_SECONDS)

    async def _keep_playing(self, name: str) -> None:
        while not self._last_tables:
            order = NewTable(game=GAME, host=Player(id=name, name=name), bots=["hard"] * 3)
            seated = await self._client.create_table(order)
            receipts = self.receipts[seated.table.id] = Receipts()
            async with self._client.seat(seated.tickets[0].token) as seat:
                await seat.ready()
                await self._play(name, seat, receipts)

    async def _play(self, name: str, seat: Seat, receipts: Receipts) -> None:
        turn, played = 0, -1
        async for update in seat:
            assert update.table.turn >= turn, f"{update.table.id} went back from turn {turn}"
            assert update.table.closed is None, f"{update.table.id} ended: {update.table.closed}"
            turn = update.table.turn
            if update.last_move:
                receipts.announced(turn - 1, update.last_move.move)
            if update.view and update.view["legal"] and turn > played:
                played, move = turn, random.choice(update.view["legal"])
                if await _in_time(seat, turn, move):
                    receipts.acknowledged(turn, move)
                    self._moves[name] += 1


async def _in_time(seat: Seat, turn: int, move: str) -> bool:
    """Makes a move, unless a stand-in has taken that turn while the person was cut off."""
    try:
        await seat.move(turn, move)
    except Refused as refusal:
        if refusal.code != "stale_turn":
            raise
        return False
    return True
