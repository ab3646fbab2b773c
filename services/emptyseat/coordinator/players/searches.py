"""Stores each quick-match request's table, and each player's last search, for an hour.

Neither holds a player's id or name.
"""

import struct
import time
from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

import msgspec

from emptyseat.api.problems import Refused, Versioned, read_stored
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.bus.connection import Bus

PLACEMENT_VERSION = SEARCH_VERSION = 1
KEEP_SECONDS = 3600


class Placement(Versioned):
    """The table that a request was answered with, so that a repeat gets the same."""

    request: str
    """A digest of the request, to tell a repeat from another use of its id."""
    table: str
    seated: bool = False
    """False only where an earlier release was cut short before the table had agreed."""


class Search(Versioned, kw_only=True):
    """A party's search, stored under each of its players before their table is asked."""

    key: str
    """Names its request, its placement and any table that it creates."""
    terms: str
    """A digest of all that those who meet must agree on."""
    party: str
    """A digest of who came together."""
    rating: float
    window: tuple[int, int]
    avoided: bytes
    table: str = ""
    sent_at: float = 0
    theirs_until: float = 0
    """Until when a search on the same terms gets this seat, even if play has begun."""

    def avoids(self, player_id: str) -> bool:
        """Wrongly true at most once in two million, which only keeps two strangers apart."""
        return checksums([player_id]) in self.avoided

    def reach(self, waited: float) -> float:
        """How far from its own a rating may be, after this share of a table's wait."""
        at_once, at_last = self.window
        return at_once + (at_last - at_once) * waited


def checksums(ids: Iterable[str]) -> bytes:
    """Four bytes for each id."""
    sums = list(map(crc32, map(str.encode, ids)))
    return struct.pack(f"<{len(sums)}I", *sums)


@dataclass(slots=True)
class LastSearch:
    player_id: str
    search: Search | None = None
    revision: int = ABSENT


class Searches:
    """Its methods raise Unavailable, and its writes raise Conflict if another came first."""

    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, "placements")

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas, KEEP_SECONDS)

    async def placement(self, key: str) -> Placement | None:
        if (entry := await self._bucket.get(key)) is None:
            return None
        if placement := read_stored(entry.value, Placement, PLACEMENT_VERSION):
            return placement
        cause = "what is stored of that request is corrupt, or a newer release's"
        raise Refused("set_aside", cause)

    async def place(self, key: str, digest: str, table_id: str, *, again: bool) -> None:
        if again:
            await self._bucket.delete(key)
        value = msgspec.json.encode(Placement(PLACEMENT_VERSION, digest, table_id, seated=True))
        await self._bucket.put(key, value, ABSENT)

    async def last(self, player_id: str) -> LastSearch:
        if (entry := await self._bucket.get(_key_of(player_id))) is None:
            return LastSearch(player_id)
        search = read_stored(entry.value, Search, SEARCH_VERSION)
        return LastSearch(player_id, search, entry.revision)

    async def replace(self, lasts: list[LastSearch], search: Search) -> None:
        """Writes in the order of the ids, so that of two parties that race, one gets through."""
        search.sent_at = time.time()
        value = msgspec.json.encode(search)
        for last in sorted(lasts, key=lambda each: each.player_id):
            last.revision = await self._bucket.put(_key_of(last.player_id), value, last.revision)

    async def withdraw(self, lasts: list[LastSearch]) -> None:
        for last in lasts:
            await self._bucket.delete_revision(last.revision)

    async def erase(self, player_id: str) -> None:
        await self._bucket.delete(_key_of(player_id))


def _key_of(player_id: str) -> str:
    return f"player.{subjects.key_for('search', player_id)}"
