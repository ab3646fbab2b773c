"""Lists one shard's live tables, asleep or awake, by id and by player."""

import math
import sys
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator
from itertools import takewhile

import msgspec

from emptyseat.bus.requests import FindTables
from emptyseat.bus.subjects import shard_of
from emptyseat.coordinator.table.lobby.seats import pool_key_of
from emptyseat.stored.table import StoredTable


class Listing(msgspec.Struct, gc=False):
    """All that is kept in memory of a sleeping table."""

    game: str
    stage: str
    players: tuple[int, ...]
    """A hash of each player's id, which takes less room than the id."""
    wake_at: float
    """When to wake the table. Infinite while it is awake."""


class Directory:
    def __init__(self) -> None:
        self.listings: dict[str, Listing] = {}
        self._ids: list[str] = []
        self._seats: list[tuple[int, str]] = []
        """A sorted list of each player's hash with each of their tables."""
        self._pool_shards: dict[str, int] = {}
        """For each table that quick match may send people to, the shard of its pool."""

    def note(self, stored: StoredTable) -> None:
        """Lists a table as it now is, and as awake."""
        self.forget(table_id := stored.id)
        players = tuple(map(hash, stored.player_ids()))
        self.listings[table_id] = Listing(sys.intern(stored.game), stored.stage, players, math.inf)
        insort(self._ids, table_id)
        for player in players:
            insort(self._seats, (player, table_id))
        if pool := pool_key_of(stored):
            self._pool_shards[table_id] = shard_of(pool)

    def forget(self, table_id: str) -> None:
        if listing := self.listings.pop(table_id, None):
            self._pool_shards.pop(table_id, None)
            del self._ids[bisect_left(self._ids, table_id)]
            for player in listing.players:
                del self._seats[bisect_left(self._seats, (player, table_id))]

    def search(self, wanted: FindTables) -> Iterator[str]:
        """The ids of the tables that match, in order."""
        if wanted.pools_in is not None:
            yield from sorted(t for t, at in self._pool_shards.items() if at == wanted.pools_in)
            return
        for table_id in self._after(wanted.after, wanted.player_id):
            listing = self.listings[table_id]
            if wanted.game in (None, listing.game) and wanted.stage in (None, listing.stage):
                yield table_id

    def _after(self, after: str, player_id: str | None) -> Iterator[str]:
        if player_id is None:
            return (self._ids[at] for at in range(bisect_right(self._ids, after), len(self._ids)))
        seats, player = self._seats, hash(player_id)
        later = (seats[at] for at in range(bisect_right(seats, (player, after)), len(seats)))
        return (table_id for _, table_id in takewhile(lambda seat: seat[0] == player, later))
