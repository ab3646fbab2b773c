"""Live tables that can't be played: how they are listed, and what is kept once they are closed."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec.structs import replace

from emptyseat.api.results import ListedTable
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Entry, patiently
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import FindTables
from emptyseat.stored.salvage import names, salvage
from emptyseat.stored.table import StoredTable, as_time


@dataclass(frozen=True)
class SetAside:
    table_id: str
    live: Entry
    cause: str

    @cached_property
    def stored(self) -> StoredTable:
        return salvage(self.live.value, self.table_id)

    def matches(self, wanted: FindTables) -> bool:
        if wanted.player_id is not None and not names(self.live.value, wanted.player_id):
            return False
        return wanted.game in (None, self.stored.game) and wanted.stage in (None, self.stored.stage)

    def as_void(self, now: float) -> StoredTable:
        seats = [seat and replace(seat, outcome="void") for seat in self.stored.seats]
        return replace(self.stored, stage="ending", closed="set_aside", ended_at=now, seats=seats)

    def describe(self) -> ListedTable:
        stored = self.stored
        return ListedTable(
            id=stored.id,
            game=stored.game,
            stage=stored.stage,
            turn=len(stored.moves),
            seats=[seat.info() if seat else None for seat in stored.seats],
            host=None,
            code=None,
            commitment=stored.commitment,
            hints=False,
            scores=None,
            closed=None,
            options=stored.options,
            created_at=as_time(stored.created_at),
            moved_at=as_time(stored.stepped_at or None),
            set_aside=self.cause,
        )


class Voided:
    """The bytes of each table that was closed while set aside, for whoever wants to know why."""

    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, "voided")

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas)

    async def keep(self, table: SetAside) -> None:
        with suppress(Conflict):  # The first copy is the nearest to what went wrong.
            await self._bucket.save(table.table_id, table.live.value, ABSENT)

    async def erase(self, player_id: str) -> None:
        """Empties the copies that name a player. A killed NATS could undo a deletion."""
        for key in await patiently(self._bucket.keys):
            entry = await patiently(partial(self._bucket.get, key))
            if entry and names(entry.value, player_id):
                with suppress(Conflict):  # Only another erasure writes to it.
                    await self._bucket.save(key, b"", entry.revision)
