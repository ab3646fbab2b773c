"""Drives one table: gives it one input at a time, stores each change, and only then shows it."""

import asyncio
import math
import time
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

from nats.aio.msg import Msg

from emptyseat.bus.requests import AtSeat, TableRequest
from emptyseat.coordinator.cluster.lease import Lease
from emptyseat.coordinator.hosting.alarms import Alarms
from emptyseat.coordinator.hosting.directory import Directory
from emptyseat.coordinator.hosting.effects import Effects
from emptyseat.coordinator.hosting.endings import Endings
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.coordinator.hosting.work_queue import Permit, WorkQueue
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.messages import Input, Resumed, Signal, Tick, Together
from emptyseat.coordinator.table.requests import arrivals

Mailbox = list[tuple[TableRequest, Msg]]
"""A table's waiting requests. The shard keeps them, so that they outlast a reload."""
_TICK = Tick()
_PLAY = AtSeat | Together | Signal


@dataclass(eq=False, slots=True)
class Actor:
    lease: Lease
    work: WorkQueue
    alarms: Alarms
    store: TableStore
    endings: Endings
    effects: Effects
    table: Table
    revision: int
    """The revision of the table's key in the store."""
    mailbox: Mailbox
    directory: Directory
    _signals: list[Signal] = field(default_factory=list)
    _dealer_call: asyncio.Task[Signal] | None = None
    _wake_at: float = math.inf
    _permit: Permit = field(default_factory=asyncio.Future)
    """What the actor waits on. It is given when the actor has been woken, and it is its turn."""
    _waiting: bool = True
    _writing_since: float = math.inf
    _stopping: bool = False

    async def run(self, resumed: Resumed) -> float | None:
        """Runs until the table is finished or stopped, or falls asleep: then it says until when.

        Raises Conflict if the table has another owner.
        """
        stored = self.table.state.stored
        self.directory.note(stored)
        self.post(resumed)
        try:
            while True:
                await self._permit
                while waiting := self._next_input():
                    input, to_answer = waiting
                    stage, step = stored.stage, self.table.handle(input, time.time())
                    if step.write is not None:
                        if stored.lobby or stored.stage != stage or not isinstance(input, _PLAY):
                            self.directory.note(stored)
                        await self._store(step.write)
                    self.effects.perform(step.effects, stored, self, to_answer)
                    self._wake_at = step.wake_at
                if self._stopping or (stored.stage == "finished" and not self.mailbox):
                    return None
                sleeps_from = self.table.sleeps_from()
                if sleeps_from < math.inf and sleeps_from <= time.time() and self.lease.valid:
                    return stored.idle_until
                self._wait_until(min(self._wake_at, sleeps_from))
        finally:
            self._waiting = False
            self.work.leave(self._permit)
            self.alarms.set(self.wake, math.inf)
            self._drop_dealer_call()

    def post(self, signal: Signal) -> None:
        """Queues a signal, ahead of the requests and outside their limit."""
        self._signals.append(signal)
        self.wake()

    def post_result_of(self, dealer_call: Coroutine[Any, Any, Signal]) -> None:
        """Calls the dealer in the background, since that can take as long as it is away."""
        self._drop_dealer_call()
        self._dealer_call = asyncio.create_task(dealer_call)
        self._dealer_call.add_done_callback(lambda _: self.wake())

    def wake(self) -> None:
        """Has the actor look at its inputs, ahead of other tables if someone is waiting."""
        if self._waiting:
            self._waiting = False
            self.work.enter(self._permit)
        if self.mailbox or self._stopping:
            self.work.hurry(self._permit)

    def stop(self) -> None:
        """Ends `run`, once any write in flight is settled."""
        self._stopping = True
        self.wake()

    def waiting_on_us_since(self) -> float:
        """Since when a bot, the dealer or the store has kept the table waiting."""
        return min(self._writing_since, self.table.waiting_on_us_since())

    def _next_input(self) -> tuple[Input, list[Msg]] | None:
        """The input to handle now, if any, and the messages that it answers."""
        if self._stopping or not self.lease.valid:
            return None
        if self._signals:
            return self._signals.pop(0), []
        if (call := self._dealer_call) and call.done():
            self._dealer_call = None
            return call.result(), []
        if time.time() >= self._wake_at:
            return _TICK, []
        if not self.mailbox:
            return None
        if len(self.mailbox) > 1 and (together := arrivals(each for each, _ in self.mailbox)):
            return Together(together), [self.mailbox.pop(0)[1] for _ in together]
        request, message = self.mailbox.pop(0)
        return request, [message]

    def _wait_until(self, at: float) -> None:
        """Gives up our turn, and sets the alarm. Without a lease, `Resumed` will wake us."""
        self.work.leave(self._permit)
        self._permit, self._waiting = asyncio.Future(), True
        self.alarms.set(self.wake, at if self.lease.valid else math.inf)

    async def _store(self, data: bytes) -> None:
        stored, self._writing_since = self.table.state.stored, time.time()
        if stored.stage == "finished":
            await self.endings.finish(stored, data, self.revision)
        else:
            self.revision = await self.store.save(stored.id, data, self.revision)
        self._writing_since = math.inf

    def _drop_dealer_call(self) -> None:
        if self._dealer_call is not None and not self._dealer_call.cancel():
            self._dealer_call.exception()  # Nobody wants it now, and asyncio needn't report it.
