"""Keeps one shard's pools true to their tables, so that the pools need no storing of their own.

It reads a table that has said it has changed or has refused a party, and all of them at first.
"""

import asyncio
import time

from emptyseat.api.problems import Refused
from emptyseat.api.tables import TableInfo
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import Describe, FindTables
from emptyseat.coordinator.players.pools import OpenTable, Pools
from emptyseat.coordinator.players.searches import Searches
from emptyseat.coordinator.table.lobby.seats import empty_seats
from emptyseat.errors import Unavailable

_READS_AT_ONCE = 64
_NEWS_SECONDS = 0.25


class Scout:
    def __init__(self, shard: int, tables: CoordinatorClient, searches: Searches) -> None:
        self.pools = Pools()
        self._shard, self._tables, self._searches = shard, tables, searches
        self._surveying, self._surveyed = asyncio.Lock(), False
        self._reading: set[asyncio.Future[None]] = set()

    async def catch_up(self) -> None:
        """Waits until the pools know all their tables, and briefly for the latest news of them."""
        if not self._surveyed:
            async with self._surveying:
                if not self._surveyed:
                    await self._survey()
        if self._reading:
            await asyncio.wait(self._reading, timeout=_NEWS_SECONDS)

    async def read(self, table_id: str) -> None:
        """Offers a table as it now is, or stops offering it."""
        self._reading.add(done := asyncio.get_running_loop().create_future())
        try:
            info = await self._tables.ask(table_id, Describe(fresh=True), TableInfo)
            table = await self._opening(info)
        except (Refused, Unavailable):
            table = None
        finally:
            self._reading.discard(done)
            done.set_result(None)
        if table:
            self.pools.add(table, time.time())
        else:
            self.pools.drop(table_id)

    async def _survey(self) -> None:
        ids = await self._tables.find_tables(FindTables(pools_in=self._shard))
        for at in range(0, len(ids), _READS_AT_ONCE):
            await asyncio.gather(*map(self.read, ids[at : at + _READS_AT_ONCE]))
        self._surveyed = True

    async def _opening(self, info: TableInfo) -> OpenTable | None:
        """None if it has no room, or we no longer know whom each of its people avoids."""
        if info.bots_at:
            free = empty_seats(info.seats)
        elif info.drop_in:
            free = [
                n for n, seat in enumerate(info.seats) if seat and seat.bot and not seat.outcome
            ]
        else:
            return None
        people = {}
        for seat in info.seats:
            if seat and seat.player_id and seat.status not in ("left", "forfeited"):
                search = (await self._searches.last(seat.player_id)).search
                if search is None or search.table != info.id:
                    return None
                people[seat.player_id] = search
        if not (people and info.created_at):
            return None
        first = min(people.values(), key=lambda each: each.sent_at)
        bots_at = info.bots_at.timestamp() if info.bots_at else None
        return OpenTable(info.id, first, info.created_at.timestamp(), bots_at, free, people)
