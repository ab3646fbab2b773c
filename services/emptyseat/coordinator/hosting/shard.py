"""One shard's tables: finds them, starts an actor for each, and lets them go."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import structlog
from nats.aio.msg import Msg

from emptyseat.api.problems import Problem, Refused, problem_of
from emptyseat.bus.bucket import Conflict
from emptyseat.bus.requests import Close, Create, CreateRematch, Describe, FindTables, is_fresh
from emptyseat.bus.sizes import TooLarge
from emptyseat.coordinator.hosting.actor import Actor, Mailbox
from emptyseat.coordinator.hosting.lifecycle import InDoubt, Lifecycle
from emptyseat.coordinator.hosting.replies import TRY_AGAIN, Replies
from emptyseat.coordinator.hosting.set_aside import SetAside
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.messages import Request
from emptyseat.errors import BadInput
from emptyseat.runtime.chores import Chores
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.table import StoredTable, Unreadable

log = structlog.get_logger()
MOST_REQUESTS_WAITING = 64
MOST_LOOKUPS = 256
_MOST_CRASHES = 3
_STOP_SECONDS = 0.5
_ARCHIVE_POLL_SECONDS = 0.25


@dataclass(slots=True)
class _Slot:
    """A table that is running, or being looked for. Its requests wait here meanwhile."""

    mailbox: Mailbox = field(default_factory=list)
    actor: Actor | None = None
    since: float = field(default_factory=time.time)


def _matches(stored: StoredTable, names: Callable[[str], bool], wanted: FindTables) -> bool:
    if wanted.player_id is not None and not names(wanted.player_id):
        return False
    return wanted.game in (None, stored.game) and wanted.stage in (None, stored.stage)


def _carries_on(mailbox: Mailbox, player_id: str | None) -> bool:
    """Whether a rematch that is being set may seat this player, which an erasure must know."""
    return any(
        sitter and sitter.player and sitter.player.id == player_id
        for request, _ in mailbox
        if isinstance(request, CreateRematch)
        for sitter in request.sitters
    )


def _may_mean_an_old_table(mailbox: Mailbox) -> bool:
    """Whether these requests need an archiver's word that there is no such table."""
    fresh = [request for request, _ in mailbox if is_fresh(request)]
    return len(fresh) < len(mailbox) and not any(isinstance(each, Create) for each in fresh)


@dataclass(eq=False)
class Shard:
    number: int
    lifecycle: Lifecycle
    new_actor: Callable[[Table, int, Mailbox], Actor]
    replies: Replies
    sweeping: Chores
    sweep_seconds: float

    def __post_init__(self) -> None:
        self.set_aside: dict[str, SetAside] = {}
        self.loaded = asyncio.Event()
        """Set once each table that we were left is running, or set aside."""
        self._slots: dict[str, _Slot] = {}
        self._tasks = Tasks()
        self._sought: set[str] = set()
        """The tables that are being read, rebuilt or created."""
        self._swept = self._stopping = False

    def actors(self) -> Iterator[Actor]:
        return (slot.actor for slot in self._slots.values() if slot.actor)

    @property
    def searchable(self) -> bool:
        """Whether all of the shard's live tables are here."""
        return self.loaded.is_set() and not self._stopping

    def search(self, wanted: FindTables) -> Iterator[str]:
        """The tables that match, and those that are being read again and so might."""
        for table_id, table in self.set_aside.items():
            if table_id > wanted.after and _matches(table.stored, table.names, wanted):
                yield table_id
        for table_id, slot in () if wanted.set_aside else self._slots.items():
            if actor := slot.actor:
                matches = _matches(actor.table.state.stored, actor.player_ids.__contains__, wanted)
            else:
                matches = table_id not in self._sought or _carries_on(
                    slot.mailbox, wanted.player_id
                )
            if matches and table_id > wanted.after and table_id not in self.set_aside:
                yield table_id

    def count_stalled(self, since: float) -> int:
        waits = (
            s.actor.waiting_on_us_since() if s.actor else s.since for s in self._slots.values()
        )
        return sum(began < since for began in waits)

    def start(self) -> None:
        self.sweeping.start(self._keep_sweeping())

    async def stop(self) -> None:
        """Stops every table. A write that can't finish is settled by the next owner's reading."""
        self._stopping = True
        await self.sweeping.stop()
        for actor in self.actors():
            actor.stop()
        await self._tasks.stop(grace=_STOP_SECONDS)

    def deliver(self, table_id: str, request: Request, message: Msg) -> None:
        """Queues a request for its table, or has the caller try again if there is no room."""
        can_look = table_id in self._slots or len(self._sought) < MOST_LOOKUPS
        slot = self._slot(table_id) if can_look and not self._stopping else None
        if slot is None or len(slot.mailbox) >= MOST_REQUESTS_WAITING:
            self.replies.try_again(message)
            return
        slot.mailbox.append((request, message))
        if slot.actor:
            slot.actor.wake()

    async def _keep_sweeping(self) -> None:
        """Starts every stored table, again and again: a former owner's write can land late."""
        while True:
            stored_ids = await self.lifecycle.store.live_ids(self.number)
            for table_id in self.set_aside.keys() - stored_ids:
                del self.set_aside[table_id]
            for table_id in stored_ids:
                self._slot(table_id)
            self._swept = True
            self._note_if_loaded()
            await asyncio.sleep(self.sweep_seconds * random.uniform(0.5, 1))

    def _note_if_loaded(self) -> None:
        if self._swept and not self._sought:
            self.loaded.set()

    def _stop_seeking(self, table_id: str) -> None:
        self._sought.discard(table_id)
        self._note_if_loaded()

    def _slot(self, table_id: str) -> _Slot:
        if table_id not in self._slots:
            self._slots[table_id] = slot = _Slot()
            self._sought.add(table_id)
            self._tasks.start(self._host(table_id, slot))
        return self._slots[table_id]

    async def _host(self, table_id: str, slot: _Slot) -> None:
        """Covers a table's whole stay in memory, and answers any requests that it leaves."""
        refusal = TRY_AGAIN
        try:
            await self._run(table_id, slot)
        except (Refused, BadInput) as error:
            refusal = problem_of(error)
        finally:
            del self._slots[table_id]
            self._stop_seeking(table_id)
            self.lifecycle.capacity.live.discard(table_id)
            self._refuse(table_id, slot.mailbox, refusal)

    def _refuse(self, table_id: str, mailbox: Mailbox, refusal: Problem) -> None:
        """Answers the requests of a table that isn't running. A listing shows one set aside."""
        for request, message in mailbox:
            if isinstance(request, Describe) and request.listing and table_id in self.set_aside:
                self.replies.send(message, self.set_aside[table_id].describe())
            else:
                self.replies.send(message, refusal=refusal)
        mailbox.clear()

    async def _run(self, table_id: str, slot: _Slot) -> None:
        """Runs a table, and reads it again whenever the copy in memory can't be trusted."""
        crashes, voided = 0, False
        while not self._stopping:
            cause = None
            try:
                table, revision = await self._find_or_create(table_id, slot.mailbox)
                self._stop_seeking(table_id)
                self.set_aside.pop(table_id, None)
                if not self._stopping:
                    slot.actor = self.new_actor(table, revision, slot.mailbox)
                    await slot.actor.run()
                return
            except Conflict:  # Someone else wrote first, and the stored table is the truth.
                log.warning("write_conflict", table=table_id)
                self.lifecycle.metrics.conflicts.inc()
            except (Unreadable, TooLarge) as error:
                cause = str(error)
            except InDoubt as doubt:
                await self._wait_for_an_archiver(table_id, slot, doubt.problem)
            except (Refused, BadInput):
                raise
            except Exception as error:  # Our own fault. The stored table is still sound.
                log.error("table_crashed", table=table_id, exc_info=error)
                crashes += 1
                if crashes == _MOST_CRASHES:
                    cause = f"the coordinator keeps failing with {type(error).__name__}"
            slot.actor, slot.since = None, time.time()
            if cause:
                table_aside = await self._set_aside(table_id, cause)
                closing = any(isinstance(request, Close) for request, _ in slot.mailbox)
                if voided or not (
                    closing and table_aside and await self.lifecycle.void(table_aside)
                ):
                    raise Refused("set_aside", f"the stored table is set aside: {cause}")
                crashes, voided = 0, True

    async def _find_or_create(self, table_id: str, mailbox: Mailbox) -> tuple[Table, int]:
        if found := await self.lifecycle.find(table_id, partial(_may_mean_an_old_table, mailbox)):
            return found
        for request, _ in mailbox:
            if isinstance(request, Create):
                return await self.lifecycle.create(table_id, request)
        raise Refused("not_found", "there is no such table, or it is past its retention")

    async def _wait_for_an_archiver(self, table_id: str, slot: _Slot, refusal: Problem) -> None:
        log.warning("table_waits_for_archiver", table=table_id)
        self._stop_seeking(table_id)
        while not self._stopping and await self.lifecycle.archive_is_away(table_id):
            self._refuse(table_id, slot.mailbox, refusal)
            await asyncio.sleep(_ARCHIVE_POLL_SECONDS)

    async def _set_aside(self, table_id: str, cause: str) -> SetAside | None:
        """Notes a table that can't be played. None if it has no live record."""
        if table_id not in self.set_aside:
            log.error("table_set_aside", table=table_id, cause=cause)
        if live := await self.lifecycle.store.read_live(table_id):
            self.set_aside[table_id] = SetAside(table_id, live, cause)
            return self.set_aside[table_id]
        return None
