"""Adaptive form: how each player has lately done against bots, by game."""

import asyncio
from contextlib import suppress
from functools import partial
from statistics import fmean

import msgspec
import structlog

from emptyseat.api.problems import Versioned, read_stored
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, patiently
from emptyseat.bus.connection import Bus
from emptyseat.games import find_game, game_names
from emptyseat.stored.table import StoredTable

log = structlog.get_logger()
FORM_VERSION = 1
_STEP = 0.25
_TABLES_TO_REMEMBER = 16


class StoredForm(Versioned):
    form: float = 0.0
    counted: list[str] = msgspec.field(default_factory=list)
    """The latest tables, so that one which ends twice, across a crash, counts once."""


def results(stored: StoredTable) -> dict[str, int]:
    """1 for each player who won against bots, and -1 for each who lost."""
    found = {}
    for number, seat in stored.people().items():
        if seat.player_id is None:
            continue
        if seat.outcome == "forfeited":
            found[seat.player_id] = -1
        elif stored.scores and not stored.closed and not seat.gone and _faces_a_bot(stored, number):
            lead = stored.scores[number] - fmean(stored.scores)
            if lead:
                found[seat.player_id] = 1 if lead > 0 else -1
    return found


def _faces_a_bot(stored: StoredTable, number: int) -> bool:
    others = stored.seats[1 - number % 2 :: 2] if find_game(stored.game).two_sides else stored.seats
    return any(seat and seat.bot for seat in others)


class Forms:
    def __init__(self, bus: Bus) -> None:
        self._bucket = Bucket(bus, "forms")

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas)

    async def of_player(self, player_id: str, game: str) -> float:
        stored, _ = await self._read(_key(player_id, game))
        return stored.form if stored else 0.0

    async def of_table(self, stored: StoredTable) -> float:
        players = [seat.player for seat in stored.people().values() if seat.player]
        forms = await asyncio.gather(*(self.of_player(each.id, stored.game) for each in players))
        return fmean(forms or [0])

    async def count(self, table: StoredTable) -> None:
        for player_id, result in results(table).items():
            await self._count(_key(player_id, table.game), table.id, result)

    async def erase(self, player_id: str) -> None:
        for game in game_names():
            await patiently(partial(self._bucket.delete, _key(player_id, game)))

    async def _count(self, key: str, table_id: str, result: int) -> None:
        while True:
            stored, revision = await self._read(key)
            if stored is None or table_id in stored.counted:
                return
            stored.form = max(-1.0, min(1.0, stored.form + _STEP * result))
            stored.counted = [*stored.counted, table_id][-_TABLES_TO_REMEMBER:]
            with suppress(Conflict):
                await self._bucket.save(key, msgspec.json.encode(stored), revision)
                return

    async def _read(self, key: str) -> tuple[StoredForm | None, int]:
        """A form and its revision. One that can't be read is None, and is left as it is."""
        entry = await patiently(lambda: self._bucket.get(key))
        if entry is None:
            return StoredForm(FORM_VERSION), ABSENT
        stored = read_stored(entry.value, StoredForm, FORM_VERSION)
        if stored and -1 <= stored.form <= 1:
            return stored, entry.revision
        log.warning("form_unreadable", key=key)
        return None, entry.revision


def _key(player_id: str, game: str) -> str:
    return subjects.key_for("form", player_id, game)
