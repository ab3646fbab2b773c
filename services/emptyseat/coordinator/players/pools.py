"""Chooses among the quick-match tables that have room, in memory and without waiting.

The tables have the last word on who sits where. This only sends each party to one that is likely
to take it. Someone who comes alone is a party of one.
"""

import asyncio
import heapq
from bisect import bisect_left, insort
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from emptyseat.api.tables import QuickMatch
from emptyseat.coordinator.players.searches import KEEP_SECONDS, Search
from emptyseat.coordinator.table.lobby.seats import seats_together
from emptyseat.games import find_game

_NEAREST = 32
"""How many tables on each side of a rating are looked at, however many there are."""
_Place = tuple[str, bool, float, float, str]


@dataclass(eq=False, slots=True)
class OpenTable:
    id: str
    first: Search
    """Its first player's search, which gives it its terms and its rating."""
    opened_at: float
    bots_at: float | None
    """None once play has begun."""
    free: list[int]
    """Seats that are neither taken nor reserved."""
    people: dict[str, Search] = field(default_factory=dict)
    """Those who sit there, or are on their way."""
    creating: asyncio.Event | None = None
    """Set once its first party has had an answer, whether or not that made the table."""

    @property
    def place(self) -> _Place:
        """Sorts it by its terms and rating, and then the one to prefer first."""
        running = self.bots_at is None
        order = -self.opened_at if running else self.opened_at  # The newest has most left to play.
        return self.first.terms, running, self.first.rating, order, self.id

    def suits(self, search: Search, wait_seconds: float, now: float) -> bool:
        """Whether it starts in time, and each side's rating is within the other's window."""
        waited = 1.0
        if self.bots_at is not None:
            if not now < self.bots_at <= now + wait_seconds:
                return False
            waited = max(0.0, now - self.opened_at) / (self.bots_at - self.opened_at)
        apart = abs(self.first.rating - search.rating)
        return apart <= min(self.first.reach(waited), search.reach(waited))

    def welcomes(self, ids: Sequence[str], search: Search) -> bool:
        """Whether nobody here avoids one of a party, or is avoided by it."""
        return not any(
            search.avoids(other) or any(map(theirs.avoids, ids))
            for other, theirs in self.people.items()
            if other not in ids
        )

    def seats_for(self, asked: QuickMatch) -> list[int]:
        return seats_together(self.free, len(asked.players), find_game(asked.game).side)


class Pools:
    """The open tables of many pools, in one sorted list. So a pool with none costs nothing."""

    def __init__(self) -> None:
        self.tables: dict[str, OpenTable] = {}
        self._places: list[_Place] = []
        self._expiries: list[tuple[float, str, bool]] = []

    def choose(
        self, asked: QuickMatch, search: Search, now: float, tried: Container[str] = ()
    ) -> OpenTable | None:
        """Of those that suit, the table that has waited longest, or else the newest running."""
        self._expire(now)
        ids = [player.id for player in asked.players]
        for running in (False, True):
            for table in sorted(self._near(search, running), key=lambda each: each.place[3]):
                if (
                    table.suits(search, asked.wait_seconds, now)
                    and table.id not in tried
                    and table.people.keys().isdisjoint(ids)
                    and table.seats_for(asked)
                    and table.welcomes(ids, search)
                ):
                    return table
        return None

    def reserve(self, table: OpenTable, asked: QuickMatch, search: Search) -> list[int]:
        seats = table.seats_for(asked)
        table.free = [seat for seat in table.free if seat not in seats]
        table.people |= {player.id: search for player in asked.players}
        if not table.free:
            self.drop(table.id)
        return seats

    def add(self, table: OpenTable, now: float) -> None:
        """Offers a table, in place of what was known of it."""
        self._expire(now)
        self.drop(table.id)
        self.tables[table.id] = table
        insort(self._places, table.place)
        until = table.bots_at or now + KEEP_SECONDS
        heapq.heappush(self._expiries, (until, table.id, table.bots_at is None))

    def drop(self, table_id: str) -> None:
        if table := self.tables.pop(table_id, None):
            del self._places[bisect_left(self._places, table.place)]

    def _near(self, search: Search, running: bool) -> Iterator[OpenTable]:
        at = bisect_left(self._places, (search.terms, running, search.rating))
        for place in self._places[max(0, at - _NEAREST) : at + _NEAREST]:
            in_reach = abs(place[2] - search.rating) <= search.window[1]
            if in_reach and place[:2] == (search.terms, running):
                yield self.tables[place[-1]]

    def _expire(self, now: float) -> None:
        while self._expiries and self._expiries[0][0] <= now:
            _, table_id, running = heapq.heappop(self._expiries)
            if (table := self.tables.get(table_id)) and running == (table.bots_at is None):
                self.drop(table_id)
