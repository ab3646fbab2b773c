"""Invite codes: short, easy to read aloud, and the same in any letter case."""

import re
import secrets
from contextlib import suppress

import msgspec

from emptyseat.api.problems import Refused, Versioned, read_stored
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, patiently
from emptyseat.bus.connection import Bus
from emptyseat.coordinator.table.policy import LOBBY_SECONDS

INVITE_VERSION = 1
# No two of these are easily taken for each other on a screen, and with one vowel few spell words.
_LETTERS = "ACFGHJKLMPQRTWXY34679"
_LENGTH = 6
_CODE = re.compile(f"[{_LETTERS}]{{{_LENGTH}}}")


class StoredInvite(Versioned):
    table: str


class Invites:
    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, "invites")

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas, keep_seconds=2 * LOBBY_SECONDS)

    async def issue(self, table_id: str) -> str:
        value = msgspec.json.encode(StoredInvite(INVITE_VERSION, table_id))
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
            with suppress(Conflict):
                await self._bucket.save(code, value, ABSENT)
                return code

    async def find(self, typed: str) -> str:
        """The id of the code's table."""
        code = "".join(typed.replace("-", " ").split()).upper()
        if _CODE.fullmatch(code) and (entry := await patiently(lambda: self._bucket.get(code))):
            if invite := read_stored(entry.value, StoredInvite, INVITE_VERSION):
                return invite.table
            raise Refused("set_aside", "the stored invite is corrupt, or a newer release's")
        raise Refused("not_found", "no table has that invite code")
