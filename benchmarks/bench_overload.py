"""What people feel while two coordinators have far more bot tables than they can serve.

An overloaded coordinator refuses new tables, so the bots' are made with a long pause, which is
then taken out of their stored records. The coordinators start to find them all flat out.
"""

import asyncio
import time
from collections import Counter
from statistics import median

import uvloop

from benchmarks.figures import at_least, at_most, judged, show
from benchmarks.readings import read_metrics
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.connection import Bus
from emptyseat.client import Client, NewTable, Player, Refused, TableSettings
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import fetch

BOT_TABLES, PEOPLE_TABLES, SECONDS = 7000, 20, 40
_AT_ONCE = 100
_THINKING_SECONDS = 0.25
_MOVES = "emptyseat_move_latency_seconds_count"
# Euchre to 10 lasts about 250 moves, so no table ends while we measure.
_BOTS = NewTable(game="euchre", bots=["medium"] * 4, settings=TableSettings(pace_ms=60_000))
_UNHURRIED = TableSettings(turn_seconds=3600, ready_seconds=3600, hold_seconds=3600)


async def seat_people(client: Client) -> list[str]:
    """Their tokens."""
    hosted = await client.create_table(NewTable(game="euchre", settings=_UNHURRIED))
    seated = [await client.join(hosted.table.code, Player(id=f"p{n}")) for n in range(4)]
    return [each.tickets[0].token for each in seated]


async def take_out_the_pauses(stack: Stack) -> None:
    bus = Bus(stack.bus("coordinator"), "coordinator")
    await bus.connect()
    tables = Bucket(bus, "tables")
    for key in await tables.keys():
        value, revision = await tables.get(key)
        await tables.put(key, value.replace(b'"pace_ms":60000', b'"pace_ms":0'), revision)
    await bus.close()


async def play(client: Client, token: str, waits: list[float]) -> None:
    async with client.seat(token) as seat:
        played = -1
        async for update in seat:
            table = update.table
            if table.stage != "playing" and not table.seats[update.seat].ready:
                await seat.ready()
            elif update.view and update.view["legal"] and table.turn > played:
                await asyncio.sleep(_THINKING_SECONDS)
                played, asked_at = table.turn, time.monotonic()
                await seat.move(played, update.view["legal"][0])
                waits.append(time.monotonic() - asked_at)


async def watch(stack: Stack, client: Client) -> Counter[str]:
    """Twice a second, tries a new table and asks each coordinator whether it has its lease."""
    seen: Counter[str] = Counter()
    until = time.monotonic() + SECONDS
    while time.monotonic() < until:
        for each in stack.all("coordinator"):
            seen["not ready"] += await fetch(f"{each.ops_url}/readyz") is None
        try:
            await client.create_table(_BOTS)
            seen["created"] += 1
        except Refused as refused:
            seen[refused.code] += 1
        await asyncio.sleep(0.5)
    return seen


async def main() -> None:
    async with (
        Stack(Plan(games=["euchre"], coordinators=2)) as stack,
        Client(stack.gateway_urls, stack.api_key) as client,
    ):
        coordinators, waits = stack.all("coordinator"), []
        tokens = [token for _ in range(PEOPLE_TABLES) for token in await seat_people(client)]
        for _ in range(BOT_TABLES // _AT_ONCE):
            await asyncio.gather(*(client.create_table(_BOTS) for _ in range(_AT_ONCE)))
        await asyncio.gather(*(each.stop() for each in coordinators))
        await take_out_the_pauses(stack)
        for each in coordinators:
            each.start()
        for each in coordinators:
            await each.ready()
        people = [asyncio.create_task(play(client, token, waits)) for token in tokens]
        before = (await read_metrics(*coordinators)).total(_MOVES)
        seen = await watch(stack, client)
        readings = await read_metrics(*coordinators)
        for person in people:
            person.cancel()
        await asyncio.wait(people)
        logs = "".join(each.log.read_text() for each in (*coordinators, *stack.all("nats")))

    moves = readings.total(_MOVES) - before
    show(f"{BOT_TABLES:,} bot tables flat out", moves / SECONDS, "moves a second")
    show("  fallbacks", readings.total("emptyseat_fallback_moves_total"))
    show(f"people's {len(waits):,} moves: the median wait", median(waits), "s")
    show("  the longest wait", max(waits), "s")
    at_most("probes that found a coordinator not ready", seen["not ready"], 0)
    at_most("coordinators taken for dead", logs.count("coordinator_lost"), 0)
    at_most("publish violations", logs.count("Publish Violation"), 0)
    at_least("new tables refused", seen["at_capacity"], 1)
    show("  and accepted", seen["created"])


if __name__ == "__main__":
    with judged():
        uvloop.run(main())
