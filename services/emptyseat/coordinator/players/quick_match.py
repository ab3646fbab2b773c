"""Quick match: seats people of near rating at one table, which fills itself with bots in time.

The waiting tables are real and stored. Only this list of them is lost in a crash, and then
they start with fewer people.
"""

import asyncio
import math
import time
from dataclasses import dataclass, field

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewTable, QuickMatch, TableOrder
from emptyseat.bus.coordinator_client import PATIENCE_SECONDS, TRY_SECONDS, CoordinatorClient
from emptyseat.bus.requests import Admission, Create, Join
from emptyseat.coordinator.table import lobby

NEAR_RATING = 100
"""From the first player's, so that one bot can be within 120 of them all."""
FULL_SECONDS = 1.0
"""How long a full lobby is passed over. Then it is tried again, since someone may have left."""


@dataclass
class _Waiting:
    table_id: str
    rating: int
    bots_at: float
    players: set[str]
    passed_over_until: float = 0.0


@dataclass
class _Pool:
    """Everyone who asked for the same game, seats, options and settings."""

    tables: list[_Waiting] = field(default_factory=list)
    turnstile: asyncio.Lock = field(default_factory=asyncio.Lock)
    callers: int = 0

    def candidates(self, asked: QuickMatch, now: float) -> list[_Waiting]:
        """The table that the player is at, if this is a repeat, and then the longest waiting."""
        player = asked.player
        theirs = [each for each in self.tables if player.id in each.players]
        return theirs + [
            each
            for each in self.tables
            if each.passed_over_until <= now < each.bots_at <= now + asked.wait_seconds
            and abs(each.rating - player.rating) <= NEAR_RATING
        ]


class Matchmaker:
    def __init__(self, line: CoordinatorClient) -> None:
        self._line = line
        self._pools: dict[str, _Pool] = {}

    async def seat(self, asked: QuickMatch, table_id: str) -> Admission:
        """`table_id` is for a new table, if the player needs one."""
        order = lobby.normal_order(asked)
        pool = self._pools.setdefault(lobby.digest(order), _Pool())
        pool.callers += 1
        wanted_until = time.monotonic() + TRY_SECONDS
        try:
            async with pool.turnstile:
                # Or a queue from an outage would seat people who have long since given up.
                if time.monotonic() > wanted_until:
                    raise Refused("unavailable", "the queue for a quick match is too long")
                joined = await self._join(pool, asked)
                return joined or await self._create(pool, order, asked, table_id)
        finally:
            pool.callers -= 1

    def tidy(self, now: float) -> None:
        """Forgets tables once no repeat of a request for them can still come."""
        for pool in self._pools.values():
            pool.tables = [each for each in pool.tables if now < each.bots_at + PATIENCE_SECONDS]
        self._pools = {
            key: pool for key, pool in self._pools.items() if pool.tables or pool.callers
        }

    async def _join(self, pool: _Pool, asked: QuickMatch) -> Admission | None:
        player = asked.player
        for waiting in pool.candidates(asked, time.time()):
            try:
                admission = await self._line.ask(waiting.table_id, Join(player), Admission)
            except Refused as refused:
                if refused.code == "unavailable":
                    raise  # The seat may be theirs, and they mustn't get two.
                may_reopen = refused.problem == lobby.FULL
                waiting.passed_over_until = time.time() + (FULL_SECONDS if may_reopen else math.inf)
                waiting.players.discard(player.id)
            else:
                waiting.players.add(player.id)
                return admission
        return None

    async def _create(
        self, pool: _Pool, order: TableOrder, asked: QuickMatch, table_id: str
    ) -> Admission:
        player, wait = asked.player, asked.wait_seconds
        create = Create(NewTable(**msgspec.structs.asdict(order), host=player), bots_after=wait)
        admission = await self._line.ask(table_id, create, Admission)
        pool.tables.append(_Waiting(table_id, player.rating, time.time() + wait, {player.id}))
        return admission
