"""One shard's tables: finding, creating and running them, and letting them go."""

import asyncio
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import structlog

from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import Conflict
from emptyseat.bus.requests import Create, TableRequest, result_reply
from emptyseat.coordinator.hosting.actor import Letter, Runner
from emptyseat.coordinator.hosting.lifecycle import clear_remains, create_table, restore_match
from emptyseat.coordinator.hosting.replies import TRY_AGAIN, refusal
from emptyseat.coordinator.house import House
from emptyseat.coordinator.table import requests as actions
from emptyseat.coordinator.table.rebuild import revealed_match
from emptyseat.coordinator.table.stages import Table
from emptyseat.coordinator.table.stored import Unreadable, read_table
from emptyseat.errors import BadInput
from emptyseat.runtime.tasks import Tasks

log = structlog.get_logger()
MAX_MAIL = 64
MAX_LOOKUPS = 256
_STOP_SECONDS = 0.5
SWEEP_SECONDS = 15.0
_MOST_CRASHES = 3


@dataclass(slots=True)
class _Place:
    """A table that is running, or being looked for. Its mail waits here meanwhile."""

    mail: list[Letter] = field(default_factory=list)
    runner: Runner | None = None
    since: float = field(default_factory=time.time)


class Shard:
    def __init__(self, house: House, number: int) -> None:
        self.number = number
        self.set_aside: set[str] = set()
        self._house = house
        self._places: dict[str, _Place] = {}
        self._tasks = Tasks()
        self._sweeping = Tasks()
        self._sought: set[str] = set()
        """The tables that are being read, rebuilt or created."""
        self._swept = False
        self._loaded = asyncio.Event()
        self._stopping = False

    def runners(self) -> Iterator[Runner]:
        return (place.runner for place in self._places.values() if place.runner)

    def stalled(self, since: float) -> int:
        waits = (
            p.runner.waiting_on_us_since if p.runner else p.since for p in self._places.values()
        )
        return sum(began < since for began in waits)

    def start(self) -> None:
        self._sweeping.start(self._keep_sweeping())

    async def loaded(self) -> None:
        """Waits until each table that we were left is running, or set aside."""
        await self._loaded.wait()

    async def stop(self) -> None:
        """Lets writes in flight finish. One that can't is settled by the next owner's reading."""
        self._stopping = True
        await self._sweeping.stop()
        for runner in self.runners():
            runner.stopping = True
            runner.wake()
        await self._tasks.stop(grace=_STOP_SECONDS)

    def deliver(self, table_id: str, letter: Letter) -> bool:
        """False if the table can't take more now."""
        full = len(self._sought) >= MAX_LOOKUPS
        if self._stopping or (table_id not in self._places and full):
            return False
        place = self._place(table_id)
        if len(place.mail) >= MAX_MAIL:
            return False
        place.mail.append(letter)
        if place.runner:
            place.runner.wake()
        return True

    async def _keep_sweeping(self) -> None:
        """One look isn't enough: a former owner's write can land late, or a new leader lag."""
        while True:
            stored_ids = await self._house.store.live_ids(self.number)
            self.set_aside.intersection_update(stored_ids)
            for table_id in stored_ids:
                self._place(table_id)
            self._swept = True
            self._note_if_loaded()
            await asyncio.sleep(SWEEP_SECONDS * random.uniform(0.5, 1))

    def _note_if_loaded(self) -> None:
        if self._swept and not self._sought:
            self._loaded.set()

    def _stop_seeking(self, table_id: str) -> None:
        self._sought.discard(table_id)
        self._note_if_loaded()

    def _place(self, table_id: str) -> _Place:
        if table_id not in self._places:
            self._places[table_id] = place = _Place()
            self._sought.add(table_id)
            self._tasks.start(self._keep(table_id, place))
        return self._places[table_id]

    async def _keep(self, table_id: str, place: _Place) -> None:
        """A table's whole stay in memory, and the answer to any mail that it leaves."""
        outcome: Table | bytes = TRY_AGAIN
        try:
            outcome = await self._play(table_id, place) or TRY_AGAIN
        except (Refused, BadInput) as error:
            outcome = refusal(error)
        finally:
            del self._places[table_id]
            self._stop_seeking(table_id)
            self._house.live.discard(table_id)
            for request, message in place.mail:
                reply = outcome if isinstance(outcome, bytes) else self._answer(outcome, request)
                self._house.bus.respond(message, reply)

    async def _play(self, table_id: str, place: _Place) -> Table | None:
        """The table once it is finished, or None if we let it go before."""
        crashes = 0
        while not self._stopping:
            try:
                table, revision = await self._find(table_id, place)
                self._stop_seeking(table_id)
                if table.stored.stage != "finished" and not self._stopping:
                    place.runner = Runner(self._house, table, revision, place.mail)
                    place.runner.resume()
                    await place.runner.run()
                if table.stored.stage == "finished":
                    return table
            except Conflict:
                # Someone else wrote first. Our copy is void, and the stored one is the truth.
                log.warning("write_conflict", table=table_id)
                self._house.metrics.conflicts.inc()
                place.runner, place.since = None, time.time()
            except Unreadable as error:
                raise self._set_aside(table_id, str(error)) from None
            except (Refused, BadInput):
                raise
            except Exception as error:  # Our own fault. The stored table is still sound.
                log.error("table_crashed", table=table_id, exc_info=error)
                place.runner, place.since, crashes = None, time.time(), crashes + 1
                if crashes == _MOST_CRASHES:
                    cause = f"the coordinator keeps failing with {type(error).__name__}"
                    raise self._set_aside(table_id, cause) from None
        return None

    def _set_aside(self, table_id: str, cause: str) -> Refused:
        if table_id not in self.set_aside:
            log.error("table_set_aside", table=table_id, cause=cause)
            self.set_aside.add(table_id)
        return Refused("set_aside", f"the stored table is set aside: {cause}")

    async def _find(self, table_id: str, place: _Place) -> tuple[Table, int]:
        house = self._house
        # In this order, because a table is archived before its live record goes.
        live = await house.store.read_live(table_id)
        finished = await house.store.read_finished(table_id)
        if finished:
            stored = read_table(finished.value, table_id, finished=True)
            if live:
                await clear_remains(house, stored, live)
            return Table(stored, revealed_match(stored), time.time()), finished.revision
        if live:
            stored = read_table(live.value, table_id)
            house.live.add(table_id)
            match = await restore_match(house, stored)
            self.set_aside.discard(table_id)
            return Table(stored, match, time.time()), live.revision
        create = next((request for request, _ in place.mail if isinstance(request, Create)), None)
        if create is None:
            raise Refused("not_found", "there is no such table, or it is past its retention")
        house.check_room()
        house.live.add(table_id)
        return await create_table(house, table_id, create)

    def _answer(self, finished: Table, request: TableRequest | Create) -> bytes:
        try:
            return result_reply(actions.act(finished, request, self._house.levels, time.time())())
        except (Refused, BadInput) as error:
            return refusal(error)
