"""Remembers which table each quick-match request was sent to, so that a repeat gets the same."""

from contextlib import suppress

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.bus.connection import Bus

PLACEMENT_VERSION = 1
_KEEP_SECONDS = 3600


class StoredPlacement(msgspec.Struct):
    version: int
    request: str
    """A digest of the request, to tell a repeat from another use of its id."""
    table: str
    seated: bool = False
    """False until the table has agreed. After that, a player with no seat has given it up."""


class Placement:
    """One request's record. Its methods raise Unavailable, and Conflict if another wrote first."""

    def __init__(self, bucket: Bucket, key: str, digest: str) -> None:
        self.stored: StoredPlacement | None = None
        self._bucket = bucket
        self._key = key
        self._digest = digest
        self._revision = ABSENT

    async def read(self) -> None:
        """Loads the record. Raises Refused if it is another request's, or can't be read."""
        if entry := await self._bucket.get(self._key):
            self.stored, self._revision = _decode(entry.value), entry.revision
            if self.stored.request != self._digest:
                raise Refused("conflict", "that request_id was used for a different request")

    async def write(self, table_id: str, *, seated: bool) -> None:
        stored = StoredPlacement(PLACEMENT_VERSION, self._digest, table_id, seated)
        if stored != self.stored:
            value = msgspec.json.encode(stored)
            self._revision = await self._bucket.put(self._key, value, self._revision)
            self.stored = stored

    async def delete(self) -> None:
        await self._bucket.delete(self._key, self._revision)


class Placements:
    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, "placements")

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas, _KEEP_SECONDS)

    async def find(self, key: str, digest: str) -> Placement:
        """The request's record, with nothing `stored` if the request is new."""
        placement = Placement(self._bucket, key, digest)
        await placement.read()
        return placement


def _decode(value: bytes) -> StoredPlacement:
    with suppress(msgspec.DecodeError, UnicodeError):
        stored = msgspec.json.decode(value, type=StoredPlacement)
        if stored.version == PLACEMENT_VERSION:
            return stored
    raise Refused("set_aside", "what is stored of that request is corrupt, or a newer release's")
