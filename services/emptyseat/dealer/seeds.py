"""Seeds in JetStream. Nothing is cached, so any replica can serve any match.

A seed moves from the live bucket to the closed one. A match counts as closed once it is in the
second, and its seed is given out only once it has left the first, which shuffles read.
"""

import re
import time
from contextlib import suppress
from functools import partial

import msgspec

from emptyseat import dealing
from emptyseat.api.problems import Versioned, read_stored
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Written
from emptyseat.bus.connection import Bus
from emptyseat.dealer_api.v1.dealer_pb2 import Refusal
from emptyseat.games.match import Shuffler

SEED_VERSION = 1
UNUSED_SECONDS = 24 * 3600
"""Far longer than any create takes between opening its seed and storing its table."""
_PAGE = 100
_MATCH_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


class StoredSeed(Versioned):
    seed: bytes
    salt: bytes | None = None


class SeedRefused(Exception):
    def __init__(self, reason: Refusal.Reason, message: str) -> None:
        super().__init__(message)
        self.refusal = Refusal(reason=reason, message=message)


class Seeds:
    def __init__(self, bus: Bus) -> None:
        # A killed nats-server brings back a value that was overwritten, but not one that was
        # deleted. So a seed's value from before its salt is kept, to be deleted with it.
        self._live = Bucket(bus, "seeds", values=2)
        self._closed = Bucket(bus, "closed-seeds")

    async def open_buckets(self, replicas: int, retention_seconds: float) -> None:
        await self._live.open(replicas)  # For ever, since a table may wait or play for months.
        await self._closed.open(replicas, retention_seconds)

    async def open(self, match_id: str) -> bytes:
        """Makes a match's seed if it has none, and returns the commitment to it."""
        live = None
        while True:
            if await self._closed.get(_key(match_id)):
                raise _closed()
            stored = read_seed(live.value) if live else StoredSeed(SEED_VERSION, dealing.new_seed())
            try:
                # An undealt seed is written again, so that no `discard` under way can take it.
                if stored.salt is None:
                    revision = live.revision if live else ABSENT
                    await self._live.put(match_id, msgspec.json.encode(stored), revision)
                return dealing.commitment(stored.seed)
            except Conflict:
                live = await self._live.get(match_id)

    async def bind(self, match_id: str, salt: bytes) -> Shuffler:
        """Binds a live match to its first salt, and gives its shuffles by number and size."""
        if len(salt) != dealing.SALT_BYTES:
            raise SeedRefused(Refusal.REASON_INVALID, f"a salt is {dealing.SALT_BYTES} bytes")
        stored, revision = await self._read_live(match_id)
        while stored.salt is None:
            # A closed match may still have a seed here, as it was before its salt.
            if await self._closed.get(match_id):
                raise _closed()
            stored.salt = salt
            try:
                await self._live.put(match_id, msgspec.json.encode(stored), revision)
            except Conflict:
                stored, revision = await self._read_live(match_id)
        if stored.salt != salt:
            raise SeedRefused(Refusal.REASON_OTHER_SALT, "the match is bound to another salt")
        return partial(dealing.shuffle, stored.seed, salt)

    async def seating(self, match_id: str, seats: int) -> list[int]:
        stored, _ = await self._read_live(match_id)
        return dealing.seating(stored.seed, seats)

    async def close(self, match_id: str) -> bytes:
        """Ends a match's shuffles, and returns its closed seed as that is stored."""
        if live := await self._live.get(_key(match_id)):
            with suppress(Conflict):
                await self._closed.put(match_id, live.value, ABSENT)
                await self._live.delete_all(match_id)
                return live.value
            await self._live.delete_all(match_id)
        if closed := await self._closed.get(match_id):
            return closed.value
        raise _unknown()

    async def reveal(self, match_id: str) -> bytes:
        if closed := await self._closed.get(_key(match_id)):
            # Usually gone already, but a close that was cut short leaves it.
            await self._live.delete_all(match_id)
            return read_seed(closed.value).seed
        if await self._live.get(match_id):
            raise SeedRefused(Refusal.REASON_NOT_CLOSED, "the match is not closed")
        raise _unknown()

    async def forget(self, match_id: str) -> None:
        """Deletes a closed match's seed, which the archive now has. A live one is never touched."""
        await self._closed.delete(match_id)

    async def unused(self, after: int) -> list[Written]:
        """The next page of old values, oldest first. Some may since have been overwritten."""
        page: list[Written] = []
        while len(page) < _PAGE and (found := await self._live.first_from(after + 1)):
            if found.at > time.time() - UNUSED_SECONDS:
                break
            page.append(found)
            after = found.revision
        return page

    async def discard(self, match_id: str, revision: int) -> None:
        """Deletes one listed value of a seed, unless the seed has been dealt from."""
        live = await self._live.get(_key(match_id))
        if live and read_seed(live.value).salt is None:
            listed = await self._live.first_from(revision, match_id)
            if listed and listed.revision == revision:
                await self._live.delete_revision(revision)

    async def _read_live(self, match_id: str) -> tuple[StoredSeed, int]:
        if live := await self._live.get(_key(match_id)):
            return read_seed(live.value), live.revision
        raise _closed() if await self._closed.get(match_id) else _unknown()


def read_seed(value: bytes) -> StoredSeed:
    stored = read_stored(value, StoredSeed, SEED_VERSION)
    if stored and len(stored.seed) == dealing.SEED_BYTES:
        return stored
    raise SeedRefused(Refusal.REASON_UNREADABLE, "the stored seed is corrupt or too new")


def _key(match_id: str) -> str:
    if not _MATCH_ID.fullmatch(match_id):
        raise SeedRefused(Refusal.REASON_INVALID, f"a match id must match {_MATCH_ID.pattern}")
    return match_id


def check_size(size: int) -> None:
    if not 1 <= size <= dealing.MAX_SHUFFLE_SIZE:
        raise SeedRefused(Refusal.REASON_INVALID, f"a size is 1 to {dealing.MAX_SHUFFLE_SIZE}")


def _closed() -> SeedRefused:
    return SeedRefused(Refusal.REASON_CLOSED, "the match is closed")


def _unknown() -> SeedRefused:
    return SeedRefused(Refusal.REASON_UNKNOWN_MATCH, "no such match")
