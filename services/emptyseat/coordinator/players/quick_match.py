"""Quick match: seats people of near rating at one table, which fills itself with bots in time.

A seat is reserved in memory, the search is stored under its players by compare-and-set, and only
then is the table asked. So a pool's players don't wait for one another, and a player's next search
finds this one, whichever coordinator has it.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol
from weakref import WeakKeyDictionary, WeakValueDictionary

from emptyseat.api.problems import Refused
from emptyseat.api.tables import QuickMatch, TableInfo
from emptyseat.bus.bucket import Conflict, patiently
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import PATIENCE_SECONDS, TRY_SECONDS, CoordinatorClient
from emptyseat.bus.requests import Admission, Describe, EndSearch, FindSeat, JoinMatch
from emptyseat.coordinator.players.match_terms import own_table, search_for
from emptyseat.coordinator.players.pools import OpenTable
from emptyseat.coordinator.players.scout import Scout
from emptyseat.coordinator.players.searches import LastSearch, Placement, Search, Searches
from emptyseat.coordinator.table.lobby.creation import digest, set_table
from emptyseat.coordinator.table.lobby.seats import STARTED
from emptyseat.coordinator.table.policy import Policy
from emptyseat.errors import Unavailable

_IN_HAND = "another search of that player's is in hand"
_AT_ONCE = 512
"""Of a larger crowd the first must finish, or all would run out of time together."""


class Shard(Protocol):
    """A shard that this coordinator serves. When it is released, its pools go with it."""

    number: int


@dataclass(frozen=True)
class QuickMatchSettings:
    wanted_seconds: float = TRY_SECONDS
    """A request that is older reserves no seat, as its sender has given up or asked again."""
    patience_seconds: float = 2.0
    """How long to keep asking a table that is unavailable."""


class Matchmaker:
    def __init__(self, bus: Bus, policy: Policy, settings: QuickMatchSettings) -> None:
        self.policy, self.settings = policy, settings
        self.tables = CoordinatorClient(bus, settings.patience_seconds)
        self.searches = Searches(bus)
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._scouts: WeakKeyDictionary[Shard, Scout] = WeakKeyDictionary()
        self._player_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def scout(self, shard: Shard) -> Scout:
        if shard not in self._scouts:
            self._scouts[shard] = Scout(shard.number, self.tables, self.searches)
        return self._scouts[shard]

    async def seat(self, shard: Shard, asked: QuickMatch, key: str) -> Admission:
        """Seats a player and their party. `key` names the request, and any new table."""
        wanted_until = time.monotonic() + self.settings.wanted_seconds
        try:
            async with self._player_locks.setdefault(asked.player.id, asyncio.Lock()), self._turns:
                _check_wanted(wanted_until)
                search = search_for(asked, key)
                return await _Attempt(self, self.scout(shard), asked, search, wanted_until).run()
        except Unavailable as error:
            raise Refused("unavailable", str(error)) from None
        except Conflict:
            raise Refused("unavailable", _IN_HAND) from None

    async def erase(self, player_id: str) -> None:
        await patiently(lambda: self.searches.erase(player_id))


@dataclass
class _Attempt:
    """One try at a request. Of its steps, the first that finds a seat is the last."""

    maker: Matchmaker
    scout: Scout
    asked: QuickMatch
    search: Search
    wanted_until: float
    lasts: list[LastSearch] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return [player.id for player in self.asked.players]

    async def run(self) -> Admission:
        searches, key, request = self.maker.searches, self.search.key, digest(self.asked)
        if (placed := await searches.placement(key)) and placed.request != request:
            raise Refused("conflict", "that request_id was used for a different request")
        if placed and (admission := await self._repeat(placed)):
            return admission
        self.lasts = [await searches.last(each) for each in self.ids]
        await self.scout.catch_up()
        admission = (
            await self._resume() or await self._keep_their_seat() or await self._find_seats()
        )
        with suppress(Conflict):
            await searches.place(key, request, admission.table.id, again=placed is not None)
        return admission

    async def _repeat(self, placed: Placement) -> Admission | None:
        find = FindSeat(self.asked.player.id, tuple(self.ids[1:]), self.asked.fresh_id)
        if placed.seated:
            return await self.maker.tables.ask(placed.table, find, Admission)
        return await self._unless_refused(placed.table, find)

    async def _resume(self) -> Admission | None:
        """Finishes an earlier try. It may land yet, so its table must say yes or no first."""
        key, earlier = self.search.key, self._earlier()
        if not (earlier and (earlier.key, earlier.terms) == (key, self.search.terms)):
            outlasted_its_placement = not self.asked.fresh_id and await self._exists(key)
            return await self._create() if outlasted_its_placement else None
        _check_wanted(self.wanted_until)
        await self._store(earlier.table, earlier.theirs_until)
        if earlier.table == key:
            admission: Admission | None = await self._create()
        else:
            await self.scout.read(earlier.table)
            table = self.scout.pools.tables.get(earlier.table)
            company = list(table.people) if table and table.welcomes(self.ids, self.search) else []
            join = JoinMatch(self.asked.players, fresh=self.asked.fresh_id, company=company)
            admission = await self._unless_refused(earlier.table, join)
        await self.scout.read(earlier.table)
        return admission

    async def _keep_their_seat(self) -> Admission | None:
        """The seats that an earlier search on the same terms won, if they will still do."""
        await self._let_other_searches_land()
        earlier, search, party = self._earlier(), self.search, self.asked.party
        if (
            not earlier
            or earlier.terms != search.terms
            or (party and earlier.party != search.party)
        ):
            return None
        find = FindSeat(self.asked.player.id, tuple(self.ids[1:]), fresh=True)
        found = await self._unless_refused(earlier.table, find)
        if not (found and self._will_do(found, earlier)):
            return None
        search.rating, search.window = earlier.rating, earlier.window
        await self._store(earlier.table, earlier.theirs_until)
        if search.avoided != earlier.avoided:
            await self.scout.read(earlier.table)
        return found

    def _will_do(self, found: Admission, earlier: Search) -> bool:
        table = found.table
        people = [s for s in table.seats if s and s.status not in ("left", "forfeited")]
        theirs = [seat for seat in people if seat.player_id in self.ids]
        if len(theirs) < len(self.ids) or table.stage in ("ending", "finished"):
            return False
        if table.stage != "lobby" and not theirs[0].watching:
            return time.time() < earlier.theirs_until
        return not any(s.player_id in self.asked.avoid for s in people if s not in theirs)

    async def _let_other_searches_land(self) -> None:
        """Has the caller try again while another search is on its way to a table, out of reach."""
        recent = time.time() - self.maker.settings.patience_seconds - TRY_SECONDS
        for other in (last.search for last in self.lasts if last.search):
            lately = other.key != self.search.key and other.sent_at > recent
            if lately and not await self.maker.searches.placement(other.key):
                raise Refused("unavailable", _IN_HAND)

    async def _find_seats(self) -> Admission:
        await self._end_earlier_searches()
        asked, search, tried = self.asked, self.search, set[str]()
        while True:
            _check_wanted(self.wanted_until)
            if (table := self.scout.pools.choose(asked, search, time.time(), tried)) is None:
                return await self._open_a_table()
            tried.add(table.id)
            if admission := await self._join(table):
                return admission

    async def _end_earlier_searches(self) -> None:
        for last in self.lasts:
            if earlier := last.search:
                _check_wanted(self.wanted_until)
                # A request that no table could take must end nothing.
                set_table(self.search.key, own_table(self.asked), self.maker.policy, time.time())
                try:
                    await self.maker.tables.ask_for_json(earlier.table, EndSearch(last.player_id))
                except Refused as refused:
                    if refused.code == "unavailable":
                        raise
                if earlier.terms == self.search.terms:
                    await self.scout.read(earlier.table)

    async def _join(self, table: OpenTable) -> Admission | None:
        seats = self.scout.pools.reserve(table, self.asked, self.search)
        try:
            if table.creating:
                await table.creating.wait()
            await self._store(table.id, (table.bots_at or time.time()) + PATIENCE_SECONDS)
            join = JoinMatch(self.asked.players, seats, fresh=True, company=list(table.people))
            return await self.maker.tables.ask(table.id, join, Admission)
        except (Conflict, Unavailable):
            await self.scout.read(table.id)
            raise
        except Refused as refused:
            if refused.code == "unavailable" or refused.problem == STARTED:
                self.scout.pools.drop(table.id)
            else:
                await self.scout.read(table.id)
            if refused.code == "unavailable":
                raise
        return None

    async def _open_a_table(self) -> Admission:
        pools, search, now = self.scout.pools, self.search, time.time()
        create, created = own_table(self.asked), asyncio.Event()
        bots_at, seats = now + (create.bots_after or 0), list(range(create.order.seats or 0))
        pools.add(
            table := OpenTable(search.key, search, now, bots_at, seats, creating=created), now
        )
        pools.reserve(table, self.asked, search)
        try:
            await self._store(table.id, bots_at + PATIENCE_SECONDS)
            return await self.maker.tables.ask(table.id, create, Admission)
        except (Refused, Conflict, Unavailable) as error:
            pools.drop(table.id)
            if isinstance(error, Refused) and error.code != "unavailable":
                await self.maker.searches.withdraw(self.lasts)  # Or they would fill a full store.
            raise
        finally:
            created.set()

    async def _create(self) -> Admission:
        return await self.maker.tables.ask(self.search.key, own_table(self.asked), Admission)

    async def _exists(self, table_id: str) -> bool:
        try:
            await self.maker.tables.ask(table_id, Describe(), TableInfo)
        except Refused as refused:
            if refused.code == "not_found":
                return False
            raise
        return True

    async def _unless_refused(self, table_id: str, ask: FindSeat | JoinMatch) -> Admission | None:
        try:
            return await self.maker.tables.ask(table_id, ask, Admission)
        except Refused as refused:
            if refused.code == "unavailable":
                raise
        return None

    async def _store(self, table_id: str, theirs_until: float) -> None:
        self.search.table, self.search.theirs_until = table_id, theirs_until
        await self.maker.searches.replace(self.lasts, self.search)

    def _earlier(self) -> Search | None:
        """The last search of the party's players, if it is the same for them all."""
        first = self.lasts[0].search
        return first if all(last.search == first for last in self.lasts) else None


def _check_wanted(until: float) -> None:
    if time.monotonic() > until:
        raise Refused("unavailable", "the queue for a quick match is too long")
