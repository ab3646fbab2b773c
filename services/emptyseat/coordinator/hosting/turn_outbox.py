"""Leaves `table.turn` webhooks in NATS, for the archivers to post."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from emptyseat.api.webhooks import TableTurn
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict
from emptyseat.bus.connection import Bus
from emptyseat.bus.turns import TURN_VERSION, TURNS, TURNS_SECONDS, StoredTurn, turn_key
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.table.messages import Announced
from emptyseat.runtime.tasks import Tasks


class TurnOutbox:
    def __init__(self, bus: Bus, store: TableStore, background: Tasks) -> None:
        self._bucket = Bucket(bus, TURNS)
        self._store = store
        self._background = background

    async def open(self, replicas: int) -> None:
        await self._bucket.open(replicas, TURNS_SECONDS)

    def announce(self, match_key: str, turn: TableTurn, done: Callable[[Announced], None]) -> None:
        """Calls `done` once the notice is stored, or at once if no archiver has ever run."""
        webhook_id = f"msg_{subjects.key_for(match_key, str(turn.data.turn), str(turn.timestamp))}"
        value = msgspec.json.encode(StoredTurn(TURN_VERSION, webhook_id, turn))

        async def leave() -> None:
            if self._store.had_archivers or await self._store.has_archivers():
                with suppress(Conflict):  # An earlier owner left it.
                    await self._bucket.save(
                        turn_key(turn.data.player_id, webhook_id), value, ABSENT
                    )
            done(Announced(turn))

        self._background.start(leave())
