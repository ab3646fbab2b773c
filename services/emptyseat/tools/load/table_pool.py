"""Keeps tables going: each is set, minded, ended and audited, and another takes its place."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

from emptyseat.client import Client, NewTable, Player, Refused, Seated, Unavailable
from emptyseat.games import Record, find_game
from emptyseat.tools.load.feed import Feed
from emptyseat.tools.load.person import Person
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.watch import Watch
from emptyseat.tools.load.workload import Workload

T = TypeVar("T")
_CALLS_AT_ONCE = 64
# Silence this far past a pause may only mean that notes were lost, so we ask the table.
_POLL_AFTER_SECONDS = 3
_ASK_AGAIN_SECONDS = 1
_LAST_ANSWER_SECONDS = 2
_OUR_OWN_MISTAKES = ("bad_request", "unauthorized")
_CLOSED_BY_US = "closed_by_studio"


class TablePool:
    def __init__(self, client: Client, feed: Feed, workload: Workload, tally: Tally) -> None:
        self.full = asyncio.Event()
        """Set once every place has had its first table, or been refused one."""
        self._client = client
        self._feed = feed
        self._workload = workload
        self._tally = tally
        self._unopened = set(range(workload.tables))
        self._calls = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._closing = asyncio.Event()
        self._hurried = False

    async def run_tables(self, place: int, order: NewTable) -> None:
        """Runs one table after another, until `close`. Raises Refused if the order is at fault."""
        await self._rest(self._workload.ramp * place / self._workload.tables)
        while not self._closing.is_set():
            await self.run_table(place, order)

    async def run_table(self, place: int, order: NewTable) -> None:
        """Sets one table, plays it and audits it."""
        seated = await self._set_table(place, order)
        self._unopened.discard(place)
        if not self._unopened:
            self.full.set()
        await (self._mind_table(place, order, seated) if seated else self._rest(_ASK_AGAIN_SECONDS))

    def close(self, *, hurry: bool) -> None:
        """Winds down. Unless we hurry, each table must move again to show it isn't stalled."""
        self._closing.set()
        self._hurried = hurry
        for watch in self._feed.watches.values():
            watch.wake()

    async def _set_table(self, place: int, order: NewTable) -> Seated | None:
        if self._workload.people:
            order = msgspec.structs.replace(order, host=self._workload.player(place, 0))
        try:
            async with self._calls:
                return None if self._closing.is_set() else await self._client.create_table(order)
        except (Refused, Unavailable) as error:
            if isinstance(error, Refused) and error.code in _OUR_OWN_MISTAKES:
                raise
            self._tally.count_error(f"creating a table: {error}")
            return None

    async def _mind_table(self, place: int, order: NewTable, seated: Seated) -> None:
        self._tally.tables_started += 1
        watch = Watch(seated.table, self._workload.longest_pause, self._tally)
        with self._feed.delivering_to(watch):
            with self._tally.counting_errors("seating people"):
                tokens, code = await self._tokens(place, seated), seated.table.code or ""
                late = range(self._workload.drop_ins if order.settings.drop_in else 0)
                newcomers = [self._workload.player(place, len(tokens) + each) for each in late]
                await self._play(watch, tokens, code, newcomers)
            watch.time_silence()
            with self._tally.counting_errors("auditing a table"):
                self._audit(watch, await self._final_record(watch))

    async def _tokens(self, place: int, seated: Seated) -> list[str]:
        tickets = list(seated.tickets)
        for seat in range(1, self._workload.people):
            guest = self._workload.player(place, seat)
            joined = await self._call(self._client.join, seated.table.code, guest)
            tickets += joined.tickets
        return [ticket.token for ticket in tickets]

    async def _play(
        self, watch: Watch, tokens: list[str], code: str, newcomers: list[Player]
    ) -> None:
        async with asyncio.TaskGroup() as group:
            people = [group.create_task(self._play_seat(watch, token)) for token in tokens]
            people += [group.create_task(self._drop_in(watch, code, each)) for each in newcomers]
            await self._wait_until_done(watch)
            if people and watch.finished:
                await asyncio.wait(people, timeout=_LAST_ANSWER_SECONDS)
            for person in people:
                person.cancel()

    async def _play_seat(self, watch: Watch, token: str) -> None:
        gateways = self._client._gateways  # People read their own sockets.
        await Person(token, watch, self._workload, self._tally).play(gateways)

    async def _drop_in(self, watch: Watch, code: str, player: Player) -> None:
        await watch.begun.wait()
        with self._tally.counting_errors("dropping in"):
            try:
                joined = await self._call(self._client.join, code, player)
            except Refused:
                watch.see(table := await self._call(self._client.table, watch.id))
                if table.stage in ("ending", "finished"):  # Flat out, a match can end first.
                    return
                raise
            self._tally.dropped_in += 1
            await self._play_seat(watch, joined.tickets[0].token)

    async def _wait_until_done(self, watch: Watch) -> None:
        """Waits until the table is done or has stalled, and polls it whenever it is silent."""
        stall_seconds = self._workload.stall_seconds
        while not (watch.done or self._hurried):
            overdue = watch.overdue
            if overdue >= stall_seconds:
                self._tally.stalled_tables += 1
                watch.restart_wait()
                return
            unproven = self._closing.is_set() and watch.last_turn == math.inf
            if unproven or overdue >= _POLL_AFTER_SECONDS:
                await self._poll(watch, patience=stall_seconds - overdue)
            if not watch.done:
                await watch.sleep(
                    max(min(_POLL_AFTER_SECONDS, stall_seconds) - overdue, _ASK_AGAIN_SECONDS)
                )

    async def _poll(self, watch: Watch, patience: float) -> None:
        closing = self._closing.is_set()
        with self._tally.counting_errors("asking after a table"), suppress(TimeoutError):
            async with asyncio.timeout(patience):
                watch.see(await self._call(self._client.table, watch.id))
            if closing:
                watch.last_turn = min(watch.last_turn, watch.turn + 1)

    async def _final_record(self, watch: Watch) -> Record | None:
        """Closes the table if need be, and gets its record. None if the target has lost it."""
        try:
            if not watch.finished:
                await self._call(self._client.close_table, watch.id)
            return await self._call(self._client.record, watch.id)
        except Refused as refused:
            if refused.code != "not_found":
                raise
            return None

    def _audit(self, watch: Watch, record: Record | None) -> None:
        tally, public = self._tally, find_game(watch.game).public_move
        tally.tables_audited += 1
        tally.audited_moves += watch.receipts.count()
        tally.lost_moves += watch.receipts.lost(record.moves if record else [], public)
        if record is None:
            tally.count_error("a table vanished")
        elif record.closed is None:
            tally.tables_finished += 1
        elif record.closed != _CLOSED_BY_US:
            tally.count_error(f"the target closed a table: {record.closed}")

    async def _call(self, method: Callable[..., Awaitable[T]], *arguments: object) -> T:
        async with self._calls:
            return await method(*arguments)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), seconds)
