"""What a stack spends on whole tables, from the first request until the archiver has done."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from benchmarks.figures import show
from benchmarks.load_runs import Target, plan
from benchmarks.readings import read_metrics
from emptyseat.client import Client, NewTable, Seat
from emptyseat.runtime.service import until_first
from emptyseat.tools.load.feed import Feed
from emptyseat.tools.load.table_pool import TablePool
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.usage import Meter
from emptyseat.tools.load.workload import Workload, new_feed
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import fetch

_SWEEP_SECONDS = 60


@dataclass(frozen=True)
class Cost:
    cpu_seconds: dict[str, float]
    """By service."""
    tables: int
    moves: int = 0
    messages: int = 0
    """Those that the services sent to NATS."""

    def __add__(self, other: "Cost") -> "Cost":
        cpu_seconds = Counter(self.cpu_seconds)
        cpu_seconds.update(other.cpu_seconds)
        counts = self.tables + other.tables, self.moves + other.moves
        return Cost(cpu_seconds, *counts, self.messages + other.messages)

    @property
    def microseconds_a_move(self) -> float:
        return 1e6 * sum(self.cpu_seconds.values()) / self.moves

    @property
    def milliseconds_a_table(self) -> float:
        return 1e3 * sum(self.cpu_seconds.values()) / self.tables

    def show_a_move(self, measure: str) -> None:
        show(measure, self.microseconds_a_move, "µs")
        for service, seconds in self.cpu_seconds.items():
            show(f"    {service}", 1e6 * seconds / self.moves, "µs")

    def show_a_table(self, measure: str) -> None:
        show(measure, self.milliseconds_a_table, "ms")
        for service, seconds in self.cpu_seconds.items():
            show(f"    {service}", 1e3 * seconds / self.tables, "ms")


async def alternate(*sides: Callable[[], Awaitable[Cost]], rounds: int = 3) -> list[Cost]:
    """Each side's total, taking turns so that all meet the same spells of the machine."""
    costs = [[await side() for side in sides] for _ in range(rounds)]
    return [sum(each[1:], each[0]) for each in zip(*costs, strict=True)]


def sweeping_plan(workload: Workload) -> Plan:
    """A stack whose archiver clears NATS at once, so that a short run pays for that too."""
    return plan(workload, archiver_env={"EMPTYSEAT_GRACE_SECONDS": "1"})


async def play_matches(target: Target, workload: Workload, matches: int) -> Cost:
    """Plays and audits whole matches with the load generator, `workload.tables` at a time."""
    tally, name = Tally(), new_feed()
    feed, [order] = Feed(target.client, name), workload.orders(name)
    pool = TablePool(target.client, feed, workload, tally)

    async def play_all() -> None:
        await feed.connected.wait()
        await _repeat(partial(pool.run_table, order=order), matches, workload)

    tally.open_window()
    cost = await _measure(target.stack, matches, lambda: until_first(play_all(), feed.listen()))
    if tally.errors or tally.lost_moves or tally.fallbacks_by_cause:
        raise SystemExit(f"The run went wrong: {tally.errors} {tally.fallbacks_by_cause}")
    assert tally.tables_finished == matches
    return replace(cost, moves=tally.moves)


async def set_tables(target: Target, workload: Workload, tables: int) -> Cost:
    """Creates tables of four people, who join, connect and say ready. Each is dealt, and closed."""
    set_one = partial(_set_and_clear, target.client, workload)
    return await _measure(target.stack, tables, partial(_repeat, set_one, tables, workload))


async def _set_and_clear(client: Client, workload: Workload, place: int) -> None:
    order = NewTable(game=workload.games[0], seats=4, host=workload.player(place, 0))
    seated = await client.create_table(order)
    tickets, dealt = list(seated.tickets), asyncio.Barrier(4)
    for seat in range(1, 4):
        tickets += (await client.join(seated.table.code, workload.player(place, seat))).tickets

    async def sit(seat: Seat) -> None:
        async with seat:
            await seat.ready()
            updates = aiter(seat)
            while (await anext(updates)).view is None:
                pass
            if await dealt.wait() == 0:
                await client.close_table(seated.table.id)
            async for _ in updates:
                pass

    await asyncio.gather(*(sit(client.seat(ticket.token)) for ticket in tickets))


async def _repeat(work: Callable[[int], Awaitable[None]], times: int, workload: Workload) -> None:
    turns = iter(range(times))

    async def keep_going(place: int) -> None:
        await asyncio.sleep(workload.ramp * place / workload.tables)
        for _ in turns:
            await work(place)

    await asyncio.gather(*map(keep_going, range(workload.tables)))


async def _measure(stack: Stack, tables: int, work: Callable[[], Awaitable[None]]) -> Cost:
    meter = Meter(stack.processes)
    swept, messages, cpu = await _swept(stack), await nats_messages(stack), meter.cpu_seconds()
    await work()
    give_up_at = time.monotonic() + _SWEEP_SECONDS
    while await _swept(stack) < swept + tables:
        if time.monotonic() > give_up_at:
            raise SystemExit("The archiver didn't clear the finished tables.")
        await asyncio.sleep(0.5)
    spent = {service: seconds - cpu[service] for service, seconds in meter.cpu_seconds().items()}
    return Cost(spent, tables, messages=await nats_messages(stack) - messages)


async def _swept(stack: Stack) -> float:
    return (await read_metrics(*stack.all("archiver"))).total(
        "emptyseat_archive_dropped_keys_total"
    )


async def nats_messages(stack: Stack) -> int:
    return json.loads(await fetch(f"{stack.all('nats')[0].ops_url}/varz"))["in_msgs"]
