"""Quick match: seats people of near rating at one table, which fills itself with bots in time.

A seat is reserved in memory, the choice of table is stored, and only then is the table asked. So
a pool's players don't wait for one another, and a repeated request finds its table after a crash.
A crash does lose the pools, and their tables then start with fewer people.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from emptyseat.api.problems import Refused
from emptyseat.api.tables import QuickMatch, TableInfo, TableOrder
from emptyseat.bus.bucket import Conflict
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import PATIENCE_SECONDS, TRY_SECONDS, CoordinatorClient
from emptyseat.bus.requests import Admission, Describe, FindSeat, JoinMatch
from emptyseat.coordinator.players.match_pool import Party, Pool, WaitingTable
from emptyseat.coordinator.players.match_terms import check_terms, meets_strangers, own_table
from emptyseat.coordinator.players.placements import Placement, Placements
from emptyseat.coordinator.table.lobby.creation import digest, normal_order
from emptyseat.coordinator.table.lobby.seats import FULL, PARTY_SPLIT
from emptyseat.errors import Unavailable
from emptyseat.games import find_game

_PoolKey = tuple[str, str | None, bool, int]
"""What those who meet must agree on: the table's order, `pool`, `rated_bots` and `min_people`."""


@dataclass(frozen=True)
class QuickMatchSettings:
    recheck_seconds: float = 1.0
    """How long a full lobby is passed over. Then it is looked at, since someone may have left."""
    wanted_seconds: float = TRY_SECONDS
    """A request that is older reserves no seat, as its sender has given up or asked again."""
    patience_seconds: float = 2.0
    """How long to keep asking a table that is unavailable."""


@dataclass(frozen=True)
class _Request:
    asked: QuickMatch
    order: TableOrder
    party: Party
    pool_key: _PoolKey
    own_table_id: str
    wanted_until: float


class Matchmaker:
    def __init__(self, bus: Bus, settings: QuickMatchSettings) -> None:
        self._settings = settings
        self._tables = CoordinatorClient(bus, settings.patience_seconds)
        self._placements = Placements(bus)
        self._pools: dict[_PoolKey, Pool] = {}
        self._player_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, replicas: int) -> None:
        await self._placements.open(replicas)

    async def seat(self, asked: QuickMatch, table_id: str) -> Admission:
        """Seats a player and their party. `table_id` names the request, and any new table."""
        order, wanted_until = normal_order(asked), time.monotonic() + self._settings.wanted_seconds
        assert order.seats is not None
        check_terms(asked, order.seats)
        pool_key = digest(order), asked.pool, asked.rated_bots, asked.min_people
        request = _Request(asked, order, Party.of(asked), pool_key, table_id, wanted_until)
        try:
            async with self._player_locks.setdefault(asked.player.id, asyncio.Lock()):
                self._check_wanted(request)
                placement = await self._placements.find(table_id, digest(asked))
                admission = await self._repeat(request, placement)
                while admission is None:
                    admission = await self._try_a_lobby(request, placement)
                with suppress(Unavailable, Conflict):  # A repeat would find the seat anyway.
                    await placement.write(admission.table.id, seated=True)
                return admission
        except Unavailable as error:
            raise Refused("unavailable", str(error)) from None
        except Conflict:
            raise Refused("unavailable", "an earlier try of this request is in hand") from None

    def tidy(self, now: float) -> None:
        """Forgets the lobbies that nobody can join any more."""
        for pool in self._pools.values():
            pool.tidy(now, remember_seconds=PATIENCE_SECONDS)
        self._pools = {key: pool for key, pool in self._pools.items() if not pool.empty}

    async def _repeat(self, request: _Request, placement: Placement) -> Admission | None:
        """Finishes what an earlier try began. None if there was none, or it won no seat."""
        asked = request.asked
        if (earlier := placement.stored) is None:
            # Its table outlasts its placement.
            made_a_table = not asked.fresh_id and await self._exists(request.own_table_id)
            return await self._create(request, placement) if made_a_table else None
        try:
            find = FindSeat(asked.player.id, request.party.ids[1:], asked.fresh_id)
            found = await self._tables.ask(earlier.table, find, Admission)
            if earlier.seated or len(found.claims) == len(request.party.ids):
                return found
        except Refused as refused:
            if earlier.seated or refused.code != "not_found":
                raise
        # That try may land yet, so the same table must say yes or no before another is asked.
        self._check_wanted(request)
        if earlier.table == request.own_table_id:
            return await self._create(request, placement)
        try:
            join = JoinMatch(asked.players, fresh=asked.fresh_id)
            return await self._tables.ask(earlier.table, join, Admission)
        except Refused as refused:
            if _may_be_seated(refused):
                raise
        return None

    async def _exists(self, table_id: str) -> bool:
        try:
            await self._tables.ask(table_id, Describe(), TableInfo)
        except Refused as refused:
            if refused.code == "not_found":
                return False
            raise
        return True

    async def _try_a_lobby(self, request: _Request, placement: Placement) -> Admission | None:
        """Joins or creates a lobby. None if the one chosen turned out to have no seat."""
        await self._recheck_their_lobby(request)
        await self._recheck_full_lobbies(request)
        self._check_wanted(request)
        if lobby := self._pool(request).choose(request.party, time.time()):
            return await self._join(request, placement, lobby)
        return await self._create(request, placement)

    async def _join(
        self, request: _Request, placement: Placement, lobby: WaitingTable
    ) -> Admission | None:
        pool, party = self._pool(request), request.party
        try:
            with pool.reserve(lobby, party, time.time()) as seats:
                await lobby.created.wait()
                await placement.write(lobby.table_id, seated=False)
                join = JoinMatch(request.asked.players, seats, request.asked.fresh_id)
                admission = await self._tables.ask(lobby.table_id, join, Admission)
        except Refused as refused:
            if _may_be_seated(refused):
                raise
            pool.release(lobby, party, time.time(), closed=refused.problem != FULL)
            return None
        pool.update(lobby, admission.table, time.time())
        return admission

    async def _create(self, request: _Request, placement: Placement) -> Admission:
        pool, party, table_id = self._pool(request), request.party, request.own_table_id
        create = own_table(request.asked, request.order)
        lobby = pool.new_lobby(table_id, party, time.time())
        try:
            with pool.reserve(lobby, party, time.time()):
                await placement.write(table_id, seated=False)
                admission = await self._tables.ask(table_id, create, Admission)
        except Refused as refused:
            # After `unavailable` the table may exist, and the next to join it will find out.
            if refused.code != "unavailable":
                pool.release(lobby, party, time.time(), closed=True)
                with suppress(Unavailable):
                    await placement.delete()  # Or refusals for a full store would fill it.
            raise
        finally:
            lobby.created.set()
        pool.update(lobby, admission.table, time.time())
        return admission

    async def _recheck_their_lobby(self, request: _Request) -> None:
        """Makes newcomers of those who cancelled, and are back with a party or on other terms."""
        pool, party = self._pool(request), request.party
        if lobby := pool.in_doubt(party, time.time()):
            with suppress(Refused):
                table = await self._tables.ask(lobby.table_id, Describe(), TableInfo)
                still_there = any(seat and seat.player_id in party.ids for seat in table.seats)
                if not (still_there or lobby.arriving):
                    pool.forget(lobby, party)
                    pool.update(lobby, table, time.time())

    async def _recheck_full_lobbies(self, request: _Request) -> None:
        pool, interval = self._pool(request), self._settings.recheck_seconds
        for lobby in pool.to_recheck(request.party, time.time(), interval):
            if not lobby.arriving:
                with suppress(Refused):
                    table = await self._tables.ask(lobby.table_id, Describe(), TableInfo)
                    pool.update(lobby, table, time.time())

    def _pool(self, request: _Request) -> Pool:
        """The request's pool. A party that may meet only bots gets one that nobody else finds."""
        assert request.order.seats is not None
        side_of = find_game(request.order.game).side
        if not meets_strangers(request.asked):
            return Pool(request.order.seats, side_of)
        if request.pool_key not in self._pools:
            self._pools[request.pool_key] = Pool(request.order.seats, side_of)
        return self._pools[request.pool_key]

    @staticmethod
    def _check_wanted(request: _Request) -> None:
        if time.monotonic() > request.wanted_until:
            raise Refused("unavailable", "the queue for a quick match is too long")


def _may_be_seated(refused: Refused) -> bool:
    """Whether a seat at the table that refused may be theirs. Nobody must get two."""
    return refused.code == "unavailable" or refused.problem == PARTY_SPLIT
