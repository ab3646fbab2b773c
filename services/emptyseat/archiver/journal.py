"""The archivers' notes in NATS, which outlast a kill, and a failover or restore of the database."""

from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec

from emptyseat.api.problems import Versioned, read_stored
from emptyseat.archiver.paging import pages
from emptyseat.bus import subjects
from emptyseat.bus.archive_requests import JOURNAL
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict
from emptyseat.bus.connection import Bus
from emptyseat.errors import Unavailable

JOURNAL_VERSION = 1
_LATEST = "latest"


class _Note(Versioned):
    number: int
    """Matches and erasures are numbered together, in the order in which they commit."""


class Forgotten(msgspec.Struct):
    """The digests under which the database knows a player."""

    player_key: str
    form_keys: list[str]


class ErasureNote(_Note):
    player: Forgotten


class _SeedsNote(Versioned):
    tables: list[str]


class Journal:
    """Its methods raise Unavailable."""

    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, JOURNAL)

    async def latest(self) -> int:
        """The highest number that anyone may have been told of."""
        return (await self._read_latest())[0]

    async def reach(self, number: int) -> None:
        """Notes a number that has committed. Call it before anyone is told."""
        note = msgspec.json.encode(_Note(JOURNAL_VERSION, number))
        while True:
            latest, revision = await self._read_latest()
            if latest >= number:
                return
            with suppress(Conflict):
                await self._bucket.put(_LATEST, note, revision)
                return

    async def note_erasure(self, number: int, player: Forgotten) -> None:
        note = msgspec.json.encode(ErasureNote(JOURNAL_VERSION, number, player))
        await self._bucket.put(f"erased.{number}.{player.player_key}", note, ABSENT)
        await self.reach(number)

    async def erasures_after(self, number: int) -> AsyncIterator[ErasureNote]:
        async for page in pages(self._bucket):
            for each in page:
                note = read_stored(each.value, ErasureNote, JOURNAL_VERSION)
                if note and note.number > number:
                    yield note

    async def note_seeds(self, table_ids: list[str]) -> None:
        """Notes that these tables' seeds are to be deleted later."""
        note = msgspec.json.encode(_SeedsNote(JOURNAL_VERSION, table_ids))
        with suppress(Conflict):  # Another archiver has noted the same ones.
            await self._bucket.put(f"seeds.{subjects.key_for(*table_ids)}", note, ABSENT)

    async def seeds_noted_before(self, moment: float) -> AsyncIterator[list[str]]:
        """Each note's tables. A note is deleted only once the caller has dealt with it."""
        revision = 1
        while (found := await self._bucket.first_from(revision, "seeds.*")) and found.at < moment:
            if note := read_stored(found.value, _SeedsNote, JOURNAL_VERSION):
                yield note.tables
                await self._bucket.delete_revision(found.revision)
            revision = found.revision + 1

    async def _read_latest(self) -> tuple[int, int]:
        entry = await self._bucket.get(_LATEST)
        if entry is None:
            return 0, ABSENT
        if note := read_stored(entry.value, _Note, JOURNAL_VERSION):
            return note.number, entry.revision
        raise Unavailable(f"the key {_LATEST} of the bucket {JOURNAL} is corrupt or too new")
