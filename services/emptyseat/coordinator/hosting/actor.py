"""Drives one table: gives it one input at a time, stores each change, and only then shows it."""

import asyncio
import math
import time
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

from nats.aio.msg import Msg

from emptyseat.coordinator.cluster.lease import Lease
from emptyseat.coordinator.hosting.alarms import Alarms
from emptyseat.coordinator.hosting.effects import Effects
from emptyseat.coordinator.hosting.lifecycle import Lifecycle
from emptyseat.coordinator.hosting.work_queue import Permit, WorkQueue
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.messages import (
    Event,
    Input,
    Request,
    Resumed,
    Tick,
    Together,
)
from emptyseat.coordinator.table.requests import arrivals

Mailbox = list[tuple[Request, Msg]]
"""A table's waiting requests. The shard keeps them, so that they outlast a reload."""
_TICK = Tick()


@dataclass(eq=False, slots=True)
class Actor:
    table: Table
    revision: int
    """Of the table's key in the store."""
    mailbox: Mailbox
    lease: Lease
    work: WorkQueue
    alarms: Alarms
    lifecycle: Lifecycle
    effects: Effects
    _player_ids: set[str] | None = None
    _events: list[Event] = field(default_factory=lambda: [Resumed()])
    _dealer_call: asyncio.Task[Event] | None = None
    _wake_at: float = math.inf
    _permit: Permit = field(default_factory=asyncio.Future)
    """What the actor sleeps on. It is given when the actor has been woken, and it is its turn."""
    _asleep: bool = True
    _writing_since: float = math.inf
    _stopping: bool = False

    @property
    def player_ids(self) -> set[str]:
        """The table's, kept at hand so that searching thousands of tables is quick."""
        if self._player_ids is None:
            self._player_ids = self.table.state.stored.player_ids()
        return self._player_ids

    async def run(self) -> None:
        """Runs until the table is finished or stopped. Raises Conflict if it has another owner."""
        self.wake()
        try:
            while True:
                await self._permit
                while waiting := self._next_input():
                    input, to_answer = waiting
                    step = self.table.handle(input, time.time())
                    if step.write is not None:
                        if to_answer:  # Only a request seats anyone.
                            self._player_ids = None
                        await self._store(step.write)
                    self.effects.perform(step.effects, self.table.state.stored, self, to_answer)
                    self._wake_at = step.wake_at
                if self._stopping or (self._finished() and not self.mailbox):
                    return
                self._go_to_sleep()
        finally:
            self._asleep = False
            self.work.leave(self._permit)
            self.alarms.set(self.wake, math.inf)
            self._drop_dealer_call()

    def post(self, event: Event) -> None:
        """Queues an event, ahead of the requests and outside their limit."""
        self._events.append(event)
        self.wake()

    def post_result_of(self, dealer_call: Coroutine[Any, Any, Event]) -> None:
        """Calls the dealer in the background, since that can take as long as it is away."""
        self._drop_dealer_call()
        self._dealer_call = asyncio.create_task(dealer_call)
        self._dealer_call.add_done_callback(lambda _: self.wake())

    def wake(self) -> None:
        """Has the actor look at its inputs, ahead of other tables if someone is waiting."""
        if self._asleep:
            self._asleep = False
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

    def _finished(self) -> bool:
        return self.table.state.stored.stage == "finished"

    def _next_input(self) -> tuple[Input, list[Msg]] | None:
        """The input to handle now, if any, and the messages that it answers."""
        if self._stopping or not self.lease.valid:
            return None
        if self._events:
            return self._events.pop(0), []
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

    def _go_to_sleep(self) -> None:
        """Gives up our turn, and sets the alarm. Without a lease, `Resumed` will wake us."""
        self.work.leave(self._permit)
        self._permit, self._asleep = asyncio.Future(), True
        self.alarms.set(self.wake, self._wake_at if self.lease.valid else math.inf)

    async def _store(self, data: bytes) -> None:
        stored, self._writing_since = self.table.state.stored, time.time()
        if self._finished():
            await self.lifecycle.finish(stored, data, self.revision)
        else:
            self.revision = await self.lifecycle.store.save(stored.id, data, self.revision)
        self._writing_since = math.inf

    def _drop_dealer_call(self) -> None:
        if self._dealer_call is not None and not self._dealer_call.cancel():
            self._dealer_call.exception()  # Nobody wants it now, and asyncio needn't report it.
