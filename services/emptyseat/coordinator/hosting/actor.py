"""Drives one table: gives it one input at a time, stores each change, and only then shows it."""

import asyncio
import math
import time
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

from nats.aio.msg import Msg

from emptyseat.coordinator.cluster.lease import Lease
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
    lifecycle: Lifecycle
    effects: Effects
    _player_ids: set[str] | None = None
    _events: list[Event] = field(default_factory=lambda: [Resumed()])
    _dealer_call: asyncio.Task[Event] | None = None
    _wake_at: float = math.inf
    _timer: asyncio.TimerHandle | None = None
    _timer_at: float = math.inf
    _sleeper: asyncio.Future[None] | None = None
    _permit: Permit | None = None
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
        try:
            while not self._stopping and (self.mailbox or not self._finished()):
                if not self._has_input():
                    await self._sleep()
                    continue
                self._permit = permit = self.work.enter()
                try:
                    if permit is not None:
                        self.wake()
                        await permit
                    await self._handle_inputs()
                finally:
                    self.work.leave(permit)
        finally:
            self._cancel_timer()
            self._drop_dealer_call()

    async def _handle_inputs(self) -> None:
        while not self._stopping and self._has_input():
            input, to_answer = self._next_input()
            step = self.table.handle(input, time.time())
            if step.write is not None:
                if to_answer:  # Only a request seats anyone.
                    self._player_ids = None
                await self._store(step.write)
            self.effects.perform(step.effects, self.table.state.stored, self, to_answer)
            self._wake_at = step.wake_at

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
        if self._sleeper is not None and not self._sleeper.done():
            self._sleeper.set_result(None)
        elif self.mailbox or self._stopping:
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

    def _has_input(self) -> bool:
        answered = self._dealer_call is not None and self._dealer_call.done()
        waiting = self._events or self.mailbox or answered or time.time() >= self._wake_at
        return bool(waiting) and self.lease.valid

    def _next_input(self) -> tuple[Input, list[Msg]]:
        """The input to handle now, and the messages that it answers."""
        if self._events:
            return self._events.pop(0), []
        if (call := self._dealer_call) and call.done():
            self._dealer_call = None
            return call.result(), []
        if not self.mailbox or time.time() >= self._wake_at:
            return _TICK, []
        if len(self.mailbox) > 1 and (together := arrivals(each for each, _ in self.mailbox)):
            return Together(together), [self.mailbox.pop(0)[1] for _ in together]
        request, message = self.mailbox.pop(0)
        return request, [message]

    async def _sleep(self) -> None:
        """Waits for an input. A timer that is set too early is kept: most turns end before it."""
        loop = asyncio.get_running_loop()
        if self._wake_at < self._timer_at and self.lease.valid:  # If it isn't, `Resumed` wakes us.
            self._cancel_timer()
            self._timer_at = self._wake_at
            # The loop's timers count whole milliseconds, and one that fires early would spin.
            self._timer = loop.call_later(self._wake_at - time.time() + 0.001, self._on_timer)
        self._sleeper = loop.create_future()
        await self._sleeper

    def _on_timer(self) -> None:
        self._timer_at = math.inf
        self.wake()

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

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
