"""One shard's tables: runs an actor for each that is awake, and wakes the others in time."""

import asyncio
import heapq
import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import structlog
from nats.aio.msg import Msg

from emptyseat.api.problems import Problem, Refused
from emptyseat.bus.bucket import Conflict
from emptyseat.bus.requests import Close, CreateRematch, Describe, FindTables, Shown, TableRequest
from emptyseat.bus.sizes import TooLarge
from emptyseat.coordinator.hosting.actor import Actor, Mailbox
from emptyseat.coordinator.hosting.alarms import Alarms
from emptyseat.coordinator.hosting.directory import Directory
from emptyseat.coordinator.hosting.finder import Finder, InDoubt
from emptyseat.coordinator.hosting.gateway_watch import GatewayWatch
from emptyseat.coordinator.hosting.loader import Loader
from emptyseat.coordinator.hosting.replies import REFUSALS, TRY_AGAIN, Replies, refusal_for
from emptyseat.coordinator.hosting.set_aside import SetAside
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.messages import Resumed, Signal
from emptyseat.runtime.chores import Chores
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.table import Unreadable, read_table

log = structlog.get_logger()
MOST_REQUESTS_WAITING = 64
MOST_LOOKUPS = 256
_MOST_CRASHES = 3
_STOP_SECONDS = 0.5
_ARCHIVE_POLL_SECONDS = 0.25
_SWEEP_SECONDS_A_TABLE = 0.05
_MOST_STARTED_UNREAD = 32
_OUTAGE_SECONDS = 2
"""A table that takes longer than this to load has had an outage of ours."""


@dataclass(slots=True)
class _Slot:
    """A table that is running, or being looked for. Its requests wait here meanwhile."""

    mailbox: Mailbox = field(default_factory=list)
    actor: Actor | None = None
    since: float = field(default_factory=time.time)


@dataclass(eq=False, kw_only=True)
class Shard:
    number: int
    outage_ended: float
    """When our latest outage ended. After a takeover it is infinite, until we have loaded."""
    store: TableStore
    finder: Finder
    loader: Loader
    new_actor: Callable[[Table, int, Mailbox, Directory], Actor]
    gateways: GatewayWatch
    alarms: Alarms
    replies: Replies
    metrics: Metrics
    sweeping: Chores
    sweep_seconds: float

    def __post_init__(self) -> None:
        self.directory = Directory()
        self.set_aside: dict[str, SetAside] = {}
        self.loaded = asyncio.Event()
        """Set once each table that we were left is running, asleep or set aside."""
        self._slots: dict[str, _Slot] = {}
        self._tasks = Tasks()
        self._sought: set[str] = set()
        """The tables that are being read, rebuilt or created."""
        self._next_wake = math.inf
        self._swept = self._stopping = False

    def start(self) -> None:
        self.sweeping.start(self._keep_sweeping())

    async def stop(self) -> None:
        """Stops every table. A write that can't finish is settled by the next owner's reading."""
        self._stopping = True
        self.alarms.set(self._wake_sleepers, math.inf)
        await self.sweeping.stop()
        for actor in self.actors():
            actor.stop()
        await self._tasks.stop(grace=_STOP_SECONDS)

    def deliver(self, table_id: str, request: TableRequest, message: Msg) -> None:
        """Queues a request for its table, or has the caller try again if there is no room."""
        can_look = table_id in self._slots or len(self._sought) < MOST_LOOKUPS
        slot = self._slot(table_id) if can_look and not self._stopping else None
        if slot is None or len(slot.mailbox) >= MOST_REQUESTS_WAITING:
            self.replies.try_again(message)
            return
        slot.mailbox.append((request, message))
        if slot.actor:
            slot.actor.wake()

    def tell_of_an_outage(self, signal: Signal) -> None:
        """Tells the tables that are awake now, and the others when they wake."""
        self.outage_ended = max(self.outage_ended, time.time())
        for actor in self.actors():
            actor.post(signal)

    # Looking at the tables.

    def actors(self) -> Iterator[Actor]:
        return (slot.actor for slot in self._slots.values() if slot.actor)

    def has_shown(self, shown: Shown) -> bool:
        """Whether a connection is known to its table, and has had the latest update."""
        if (slot := self._slots.get(shown.table)) is None or slot.actor is None:
            return False
        state = slot.actor.table.state
        known = (socket := state.presence.sockets.get(shown.stay)) and socket.connection
        return known == shown.connection and state.stored.revision == shown.revision

    def count_asleep(self) -> int:
        listed = self.directory.listings
        return len(listed) - sum(table_id in listed for table_id in self._slots)

    def count_stalled(self, since: float) -> int:
        waits = (
            s.actor.waiting_on_us_since() if s.actor else s.since for s in self._slots.values()
        )
        return sum(began < since for began in waits)

    @property
    def searchable(self) -> bool:
        """Whether all of the shard's live tables are listed."""
        return self.loaded.is_set() and not self._stopping

    def search(self, wanted: FindTables) -> Iterator[str]:
        """The tables that match, in order, and those that are being set and so might."""
        unlisted = [table.table_id for table in self.set_aside.values() if table.matches(wanted)]
        if wanted.player_id is not None:
            unlisted += [t for t in self._sought if _carries_on(self._slots[t], wanted.player_id)]
        unlisted = sorted(table_id for table_id in unlisted if table_id > wanted.after)
        return heapq.merge(unlisted, () if wanted.set_aside else self.directory.search(wanted))

    # Finding and waking them.

    async def _keep_sweeping(self) -> None:
        """Lists every stored table, again and again: a former owner's write can land late."""
        read_since = None
        while True:
            stored_ids = await self.store.live_ids(self.number)
            many_unknown = len(stored_ids - self.directory.listings.keys()) > _MOST_STARTED_UNREAD
            # At first, and if the store may have gone back.
            if many_unknown or read_since != self.store.start:
                read_since = self.store.start
                async for table_id, value in self.store.newest_first(self.number, stored_ids):
                    self._take_in(table_id, value)
            for table_id in self.set_aside.keys() - stored_ids:
                del self.set_aside[table_id]
            for table_id in stored_ids - self.directory.listings.keys():
                self._slot(table_id)
            self._swept = True
            self._note_if_loaded()
            seconds = max(self.sweep_seconds, _SWEEP_SECONDS_A_TABLE * len(stored_ids))
            del stored_ids
            await asyncio.sleep(seconds * random.uniform(0.5, 1))

    def _take_in(self, table_id: str, value: bytes) -> None:
        """Lists a stored table, and starts it unless it can sleep on."""
        if (awake := table_id in self._slots) and table_id in self.directory.listings:
            return
        with suppress(Unreadable):
            self.directory.note(stored := read_table(value, table_id))
            if stored.idle_until and stored.idle_until > time.time() and not awake:
                self._let_sleep(table_id, stored.idle_until)
                return
        self._slot(table_id)

    def _let_sleep(self, table_id: str, until: float) -> None:
        self.directory.listings[table_id].wake_at = until
        if until < self._next_wake and not self._stopping:
            self._next_wake = until
            self.alarms.set(self._wake_sleepers, until)

    def _wake_sleepers(self) -> None:
        now, self._next_wake = time.time(), math.inf
        for table_id, listing in self.directory.listings.items():
            if listing.wake_at <= now:
                self._slot(table_id)
            elif listing.wake_at < self._next_wake:
                self._next_wake = listing.wake_at
        self.alarms.set(self._wake_sleepers, self._next_wake)

    def _note_if_loaded(self) -> None:
        if self._swept and not self._sought and not self.loaded.is_set():
            self.outage_ended = min(self.outage_ended, time.time())
            self.loaded.set()

    def _stop_seeking(self, table_id: str) -> None:
        self._sought.discard(table_id)
        self._note_if_loaded()

    # Running one.

    def _slot(self, table_id: str) -> _Slot:
        if table_id not in self._slots:
            self._slots[table_id] = slot = _Slot()
            self._sought.add(table_id)
            self._tasks.start(self._host(table_id, slot))
        return self._slots[table_id]

    async def _host(self, table_id: str, slot: _Slot) -> None:
        """Covers a table's whole stay in memory, and answers any requests that it leaves."""
        refusal, idle_until = TRY_AGAIN, None
        try:
            idle_until = await self._run(table_id, slot)
        except REFUSALS as error:
            refusal = refusal_for(error)
        finally:
            del self._slots[table_id]
            self._stop_seeking(table_id)
            self.loader.unload(table_id)
            self._refuse(table_id, slot.mailbox, refusal)
            if idle_until is None:
                self.directory.forget(table_id)
            else:
                self._let_sleep(table_id, idle_until)

    async def _run(self, table_id: str, slot: _Slot) -> float | None:
        """Runs a table, and reads it again whenever the copy in memory can't be trusted.

        Returns when to wake it, if it has fallen asleep.
        """
        crashes, voided, interrupted = 0, False, table_id in self.set_aside
        while not self._stopping:
            cause = None
            try:
                table, revision = await self.loader.load(table_id, slot.mailbox)
                interrupted |= time.time() - slot.since > _OUTAGE_SECONDS
                resumed = Resumed(
                    math.inf if interrupted else self.outage_ended, self.gateways.all_down
                )
                self._stop_seeking(table_id)
                self.set_aside.pop(table_id, None)
                if self._stopping:
                    break
                slot.actor = self.new_actor(table, revision, slot.mailbox, self.directory)
                return await slot.actor.run(resumed)
            except Conflict:  # Someone else wrote first, and the stored table is the truth.
                log.warning("write_conflict", table=table_id)
                self.metrics.conflicts.inc()
            except (Unreadable, TooLarge) as error:
                cause = str(error)
            except InDoubt as doubt:
                await self._wait_for_an_archiver(table_id, slot, doubt.problem)
            except REFUSALS:
                raise
            except Exception as error:  # Our own fault. The stored table is still sound.
                log.error("table_crashed", table=table_id, exc_info=error)
                crashes += 1
                if crashes == _MOST_CRASHES:
                    cause = f"the coordinator keeps failing with {type(error).__name__}"
            slot.actor, slot.since, interrupted = None, time.time(), True
            if cause:
                aside = await self._set_aside(table_id, cause)
                closing = any(isinstance(request, Close) for request, _ in slot.mailbox)
                if voided or not (closing and aside and await self.finder.void(aside)):
                    raise Refused("set_aside", f"the stored table is set aside: {cause}")
                crashes, voided = 0, True
        return None

    def _refuse(self, table_id: str, mailbox: Mailbox, refusal: Problem) -> None:
        """Answers the requests of a table that isn't running. A listing shows one set aside."""
        for request, message in mailbox:
            if isinstance(request, Describe) and request.listing and table_id in self.set_aside:
                self.replies.send(message, self.set_aside[table_id].describe())
            else:
                self.replies.send(message, refusal=refusal)
        mailbox.clear()

    async def _wait_for_an_archiver(self, table_id: str, slot: _Slot, refusal: Problem) -> None:
        log.warning("table_waits_for_archiver", table=table_id)
        self._stop_seeking(table_id)
        while not self._stopping and await self.finder.archive_is_away(table_id):
            self._refuse(table_id, slot.mailbox, refusal)
            await asyncio.sleep(_ARCHIVE_POLL_SECONDS)

    async def _set_aside(self, table_id: str, cause: str) -> SetAside | None:
        """Notes a table that can't be played. None if it has no live record."""
        if table_id not in self.set_aside:
            log.error("table_set_aside", table=table_id, cause=cause)
        self.directory.forget(table_id)
        if live := await self.store.read_live(table_id):
            self.set_aside[table_id] = SetAside(table_id, live, cause)
        return live and self.set_aside[table_id]


def _carries_on(slot: _Slot, player_id: str) -> bool:
    """Whether a rematch that is being set may seat this player, which an erasure must know."""
    return any(
        sitter and sitter.player and sitter.player.id == player_id
        for request, _ in slot.mailbox
        if isinstance(request, CreateRematch)
        for sitter in request.sitters
    )
