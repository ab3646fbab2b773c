"""Invite codes: short, easy to read aloud, and the same in any letter case."""

import re
import secrets
from contextlib import suppress
from functools import partial

import msgspec

from emptyseat.api.problems import Refused, Versioned, read_stored
from emptyseat.api.tables import LONGEST_TURN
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
    """Most codes are kept for an hour. A lobby of days and a table for drop-ins need longer."""

    def __init__(self, bus: Bus) -> None:
        self._brief, self._lasting = Bucket(bus, "invites"), Bucket(bus, "lasting_invites")

    async def open(self, replicas: int) -> None:
        await self._brief.open(replicas, keep_seconds=2 * LOBBY_SECONDS)
        await self._lasting.open(replicas, keep_seconds=2 * LONGEST_TURN)

    async def issue(self, table_id: str, *, lasting: bool) -> str:
        value = msgspec.json.encode(StoredInvite(INVITE_VERSION, table_id))
        bucket, other = (self._lasting, self._brief) if lasting else (self._brief, self._lasting)
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
            if not await patiently(partial(other.get, code)):
                with suppress(Conflict):
                    await bucket.save(code, value, ABSENT)
                    return code

    async def find(self, typed: str) -> str:
        """The id of the code's table."""
        code = "".join(typed.replace("-", " ").split()).upper()
        for bucket in (self._brief, self._lasting) if _CODE.fullmatch(code) else ():
            if entry := await patiently(partial(bucket.get, code)):
                if invite := read_stored(entry.value, StoredInvite, INVITE_VERSION):
                    return invite.table
                raise Refused("set_aside", "the stored invite is corrupt, or a newer release's")
        raise Refused("not_found", "no table has that invite code")
