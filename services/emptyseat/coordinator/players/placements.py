"""Remembers which table each quick-match request was sent to, so that a repeat gets the same."""

from dataclasses import dataclass

import msgspec

from emptyseat.api.problems import Refused, Versioned, read_stored
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.bus.connection import Bus

PLACEMENT_VERSION = 1
_KEEP_SECONDS = 3600


class StoredPlacement(Versioned):
    request: str
    """A digest of the request, to tell a repeat from another use of its id."""
    table: str
    seated: bool = False
    """False until the table has agreed. After that, a player with no seat has given it up."""


@dataclass
class Placement:
    """One request's record. Its methods raise Unavailable, and Conflict if another wrote first."""

    bucket: Bucket
    key: str
    digest: str
    stored: StoredPlacement | None = None
    revision: int = ABSENT

    async def write(self, table_id: str, *, seated: bool) -> None:
        stored = StoredPlacement(PLACEMENT_VERSION, self.digest, table_id, seated)
        if stored != self.stored:
            value = msgspec.json.encode(stored)
            self.revision = await self.bucket.put(self.key, value, self.revision)
            self.stored = stored

    async def delete(self) -> None:
        await self.bucket.delete(self.key, self.revision)


class Placements:
    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, "placements")

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas, _KEEP_SECONDS)

    async def find(self, key: str, digest: str) -> Placement:
        """The request's record, with nothing `stored` if the request is new.

        Raises Refused if it is another request's, or can't be read.
        """
        if (entry := await self._bucket.get(key)) is None:
            return Placement(self._bucket, key, digest)
        if (stored := read_stored(entry.value, StoredPlacement, PLACEMENT_VERSION)) is None:
            cause = "what is stored of that request is corrupt, or a newer release's"
            raise Refused("set_aside", cause)
        if stored.request != digest:
            raise Refused("conflict", "that request_id was used for a different request")
        return Placement(self._bucket, key, digest, stored, entry.revision)
