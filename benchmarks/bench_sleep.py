"""What sleeping tables cost a coordinator: memory, CPU, a takeover's time, and a studio's calls.

The sleepers are copies of one correspondence match of four people in mid-hand, each with players
of its own. They are stored one move of the live tables before the takeover.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from statistics import median
from uuid import uuid4

import msgspec
import psutil
import uvloop

from benchmarks.bench_takeover import kill, tables_in_play, until
from benchmarks.figures import at_most, judged, show
from benchmarks.readings import read_metrics
from emptyseat.api.tables import DAY, NewPlayer
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Client, NewTable, TableSettings
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.stored.table import read_table
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import Process
from tests.faults.deployment import connected

SLEEPERS = 100_000
LIVE_TABLES = 1000
IDLE_SECONDS = 80
"""Longer than a shard goes between two listings of so many tables."""
_AT_ONCE = 1000
_CALLS = 300


async def store_sleepers(stack: Stack, client: Client, count: int) -> None:
    settings = TableSettings(correspondence=True, turn_seconds=7 * DAY)
    players = [NewPlayer(id=str(uuid4()), name="A player") for _ in range(4)]
    seated = await client.create_table(NewTable(game="euchre", players=players, settings=settings))
    for ticket in seated.tickets:
        async with client.seat(ticket.token) as seat:
            await seat.ready()

    async def dealt() -> bool:
        return (await client.table(seated.table.id)).to_move is not None

    await until(dealt)
    async with connected(stack, "coordinator") as bus:
        live = Bucket(bus, "tables")
        table = read_table((await live.get(live_key(seated.table.id))).value, seated.table.id)

        def copy() -> Awaitable[int]:
            table.id = f"fff{uuid4().hex[:21]}"  # So that a listing starts with another.
            for seat in table.people().values():
                seat.player.id = str(uuid4())
            return live.save(live_key(table.id), msgspec.json.encode(table), ABSENT)

        for stored in range(0, count, _AT_ONCE):
            await asyncio.gather(*(copy() for _ in range(min(_AT_ONCE, count - stored))))
    await client.close_table(seated.table.id)


async def asleep(coordinator: Process, count: int) -> None:
    async def all_listed() -> bool:
        return (await read_metrics(coordinator)).total("emptyseat_sleeping_tables") >= count

    await until(all_listed)


async def restart(stack: Stack, sleepers: int) -> psutil.Process:
    [coordinator] = stack.all("coordinator")
    await coordinator.stop()
    coordinator.start()
    await coordinator.ready()
    await asleep(coordinator, sleepers)
    return psutil.Process(coordinator.pid)


async def cores(process: psutil.Process, seconds: float) -> float:
    before = sum(process.cpu_times()[:2])
    await asyncio.sleep(seconds)
    return (sum(process.cpu_times()[:2]) - before) / seconds


async def milliseconds(call: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(_CALLS):
        began = time.perf_counter()
        await call()
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


async def call_times(client: Client) -> dict[str, float]:
    return {
        "a player's tables": await milliseconds(lambda: client.player_tables("nobody")),
        "a page of one live table": await milliseconds(lambda: client.live_tables(limit=1)),
    }


async def at_rest() -> None:
    async with (
        Stack(Plan(games=[], archivers=1)) as stack,
        Client(stack.gateway_urls, stack.api_key) as client,
    ):
        slow_bots = TableSettings(pace_ms=60_000)
        await client.create_table(NewTable(game="thulla", bots=["easy"] * 4, settings=slow_bots))
        empty = await restart(stack, 0)
        cores_before, bytes_before = await cores(empty, 10), empty.memory_info().rss
        await store_sleepers(stack, client, SLEEPERS // 10)
        await restart(stack, SLEEPERS // 10)
        with_a_tenth = await call_times(client)
        await store_sleepers(stack, client, SLEEPERS - SLEEPERS // 10)
        began = time.monotonic()
        full = await restart(stack, SLEEPERS)
        show(
            f"from a restart until {SLEEPERS:,} sleepers are listed", time.monotonic() - began, "s"
        )
        cores_after, bytes_after = await cores(full, IDLE_SECONDS), full.memory_info().rss
        at_most("memory for each", (bytes_after - bytes_before) / SLEEPERS, 1000, "bytes")
        at_most("CPU for them all, of a core", 100 * (cores_after - cores_before), 1, "%")
        show("  beyond an empty coordinator's", 100 * cores_before, "%")
        for call, taken in (await call_times(client)).items():
            show(call, taken, "ms")
            at_most("  against a tenth of the tables", taken / with_a_tenth[call], 2, "times")


async def takeover() -> None:
    async with tables_in_play(LIVE_TABLES) as (stack, client, watch):
        alone = await kill(stack, watch)
        await store_sleepers(stack, client, SLEEPERS)
        await watch.all_move_after(time.monotonic())
        at_most("the sleepers' delay to live tables", await kill(stack, watch) - alone, 2, "s")


if __name__ == "__main__":
    with judged():
        uvloop.run(takeover())
        uvloop.run(at_rest())
