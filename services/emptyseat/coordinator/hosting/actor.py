"""Drives one table. Every change is stored first, and only then answered or shown."""

import asyncio
import math
import time
from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

import msgspec
import structlog
from nats.aio.msg import Msg

from emptyseat.api.feed import MoveNote
from emptyseat.api.problems import Refused
from emptyseat.bus import subjects
from emptyseat.bus.requests import Create, TableRequest, result_reply
from emptyseat.coordinator.hosting.lifecycle import announce_end, close_match, next_shuffle
from emptyseat.coordinator.hosting.replies import TRY_AGAIN, refusal, run_errand
from emptyseat.coordinator.hosting.write_queue import Permit
from emptyseat.coordinator.house import House
from emptyseat.coordinator.table import requests as actions
from emptyseat.coordinator.table.bot_play import BotPlay
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.rebuild import revealed_match
from emptyseat.coordinator.table.referee import RulesCrashed
from emptyseat.coordinator.table.stages import Table
from emptyseat.coordinator.table.updates import updates
from emptyseat.dealer_api.client import DealerRefused
from emptyseat.errors import BadInput

log = structlog.get_logger()
T = TypeVar("T")
Letter = tuple[TableRequest | Create, Msg]


class Runner:
    __slots__ = (
        "_alarm",
        "_bots",
        "_dealing",
        "_house",
        "_permit",
        "_revealing",
        "_revision",
        "mail",
        "stopping",
        "table",
        "waiting_on_us_since",
    )

    def __init__(self, house: House, table: Table, revision: int, mail: list[Letter]) -> None:
        self.table = table
        self.mail = mail
        self.stopping = False
        self.waiting_on_us_since = time.time()
        """When the present wait for a bot, the dealer or the store became our fault."""
        self._house = house
        self._revision = revision
        self._bots = BotPlay(house.bots, table, self.wake)
        self._dealing: asyncio.Task[list[int]] | None = None
        self._revealing: asyncio.Task[str | None] | None = None
        self._alarm: asyncio.Future[None] | None = None
        self._permit: Permit | None = None

    def wake(self) -> None:
        if self._alarm is not None and not self._alarm.done():
            self._alarm.set_result(None)
        if self.mail or self.stopping:
            self._house.writes.hurry(self._permit)

    def resume(self) -> None:
        """After a takeover or an outage: people get fresh clocks, and their views again."""
        # An answer in hand still stands. Asking for them all again could cost the lease again.
        if self._bots.turn and self._bots.turn.move is None:
            self._bots.end_turn()
        self.table.restart_clocks(time.time())
        self.table.changed |= bool(self.table.links)
        self.wake()

    def lose_gateways(self, last_heard: Mapping[str, float]) -> None:
        for seat, link in list(self.table.links.items()):
            if link.gateway is not None and link.gateway in last_heard:
                self.table.drop(seat, last_heard[link.gateway], our_fault=True)
                self.wake()

    async def run(self) -> None:
        """Until the table is finished or handed over. Raises Conflict if it has another owner."""
        try:
            while not self.stopping and self.table.stored.stage != "finished":
                try:
                    await self._step()
                except RulesCrashed as error:
                    self._crash(error)
        finally:
            self._bots.end_turn()
            for task in (self._dealing, self._revealing):
                if task is not None and not task.cancel():
                    task.exception()  # Nobody wants it now, and asyncio needn't report it.

    async def _step(self) -> None:
        table = self.table
        if not self._house.in_charge():
            await self._sleep(math.inf)
            return
        now, revision = time.time(), self._revision
        table.advance(now)
        if not table.changed:
            await self._work(now)
        if table.changed:
            await self._commit()
        if self.mail:
            if self._house.in_charge() and table.stored.stage != "finished":
                await self._serve(*self.mail.pop(0))
        elif self._revision == revision and self._idle(now):  # A write can make more due.
            await self._sleep(min(table.next_alarm(now), self._bots.next_alarm()))

    def _idle(self, now: float) -> bool:
        """Whether all that the table wants has been asked for."""
        table = self.table
        if table.changed or table.stored.stage == "finished":
            return False
        if table.chance or table.stored.over:
            task = self._revealing if table.stored.over else self._dealing
            return task is not None and not task.done()
        return self._bots.turn is not None or table.bot_to_move(now) is None

    async def _work(self, now: float) -> None:
        table = self.table
        if bot := table.bot_to_move(now):
            if played := self._bots.mind(bot, now):
                await self._commit(played)
            elif turn := self._bots.turn:
                self.waiting_on_us_since = max(turn.began, turn.due)
            return
        self._bots.end_turn()
        if table.stored.over:
            await self._mind_ending()
        elif table.chance:
            self._mind_shuffle(now)
        else:
            self.waiting_on_us_since = math.inf

    async def _sleep(self, until: float) -> None:
        if self.stopping:
            return
        loop = asyncio.get_running_loop()
        self._alarm = loop.create_future()
        # The loop's timers count whole milliseconds, and one that fires early would spin.
        timer = until < math.inf and loop.call_later(until - time.time() + 0.001, self.wake)
        try:
            await self._alarm
        finally:
            if timer:
                timer.cancel()

    def _crash(self, error: RulesCrashed) -> None:
        stored = self.table.stored
        log.error(
            "rules_crashed", table=stored.id, turn=len(stored.moves), exc_info=error.__cause__
        )
        self.table.match = None
        self.table.close("rules_error")

    # Storing and showing.

    async def _commit(self, turn: BotTurn | None = None, *, urgent: bool = False) -> None:
        table, house = self.table, self._house
        stored, stepped = table.stored, table.stepped
        table.changed = table.stepped = False
        self.waiting_on_us_since = began = time.time()
        self._permit = permit = house.writes.enter()
        try:
            if permit is not None:
                if urgent or self.mail:
                    house.writes.hurry(permit)
                await permit
            stored.revision += 1
            data = msgspec.json.encode(stored)
            self._revision = await house.store.write(stored.id, data, self._revision)
        finally:
            house.writes.leave(permit)
        if stepped and table.last_move:
            note = MoveNote(table=stored.id, turn=len(stored.moves) - 1, move=table.last_move.move)
            if turn is None:
                house.metrics.people_moves.labels(stored.game).inc()
            else:
                note.latency_ms = round(1000 * turn.measure(began, time.time()), 3)
                note.level, note.fallback = turn.level.name, turn.fallback
            if stored.settings.feed:
                house.feeds.tell(stored.settings.feed, note)
        if table.links or table.freed:
            self._show(with_news=stepped)
        if len(data) > house.store.largest_table:
            table.close("too_large")

    def _show(self, *, with_news: bool) -> None:
        table, bus = self.table, self._house.bus
        if self._house.in_charge():
            seats, table.freed = [*table.links, *table.freed], []
            for seat, update in updates(table, seats, with_news=with_news).items():
                bus.publish(subjects.view(table.stored.id, seat), update)

    # Requests.

    async def _serve(self, request: TableRequest | Create, message: Msg) -> None:
        table, house = self.table, self._house
        try:
            pending = actions.act(table, request, house.levels, time.time())
        except (Refused, BadInput) as error:
            house.bus.respond(message, refusal(error))
            return
        if table.changed:
            if table.stepped:
                self._bots.end_turn()
            table.advance(time.time())
            await self._commit(urgent=True)
        result = pending()
        if isinstance(result, actions.HintWanted):
            run_errand(house, message, self._bots.hint(result.seat, result.id))
        else:
            house.bus.respond(message, result_reply(result) if house.in_charge() else TRY_AGAIN)

    # The dealer. These waits can be long, so the table answers its mail meanwhile.

    def _mind_shuffle(self, now: float) -> None:
        if self._dealing is None:
            self._dealing = self._in_background(next_shuffle(self._house, self.table))
        elif self._dealing.done():
            dealing, self._dealing = self._dealing, None
            try:
                self.table.shuffled(dealing.result(), now)
            except DealerRefused as refused:
                log.error("dealer_refused", table=self.table.stored.id, cause=str(refused))
                self.table.close("dealer_refused")

    async def _mind_ending(self) -> None:
        table, stored, house = self.table, self.table.stored, self._house
        if self._revealing is None:
            self._revealing = self._in_background(close_match(house, stored))
        elif self._revealing.done():
            # Copied only now, so that its revision is above that of every update so far.
            seed = self._revealing.result()
            finished = msgspec.structs.replace(stored, stage="finished", seed=seed)
            await house.store.archive(finished)
            announce_end(house, finished)
            await house.store.remove_live(stored.id, self._revision)
            table.stored, table.changed = finished, False
            table.match = table.match or revealed_match(finished)
            self._show(with_news=False)

    def _in_background(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self.wake())
        return task
