"""Whether an archiver keeps up, what it costs, and how quickly a large archive answers.

Real processes on one machine, with PostgreSQL. Nobody could play 500 matches a second on it, so
one real euchre match of four people is stored again and again, under new ids, where the
coordinator and the dealer would store it. The rest of the million is then loaded by SQL.

`python -m benchmarks.bench_archive 0.05` runs a twentieth of it. With `1 2000`, only 2,000 pass
through NATS before the million is loaded, enough to time the questions and nothing else.
"""

import asyncio
import random
import sys
import time
from collections.abc import Awaitable, Callable
from statistics import median

import msgspec
import psutil
import psycopg
import uvloop

from benchmarks.figures import at_most, judged, show
from emptyseat.api.seat import Ready
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Client
from emptyseat.tools.stack.local import Plan, Stack
from tests.coordinator.room import Room
from tests.faults.deployment import connected, metric
from tests.postgresql import postgresql
from tests.rig import eventually

SHARE = float(sys.argv[1]) if len(sys.argv) > 1 else 1.0
PASSING, ARCHIVED, PLAYERS = (round(SHARE * n) for n in (200_000, 1_000_000, 20_000))
PASSING = int(sys.argv[2]) if len(sys.argv) > 2 else PASSING
RATE = 505
GRACE_SECONDS = max(2, round(SHARE * 60))
ASKS = 300
_MB = 1 << 20
_LOAD_MATCHES = """
    INSERT INTO matches SELECT n, left(md5(n::text), 24), left(md5((-n)::text), 24), result, stored
    FROM generate_series(1, %(count)s) n, (SELECT result, stored FROM matches LIMIT 1) one
"""
_LOAD_SEATS = """
    INSERT INTO seats SELECT key, n, n FROM generate_series(1, %(count)s) n,
    generate_series(0, 3) s,
    unnest(%(keys)s::text[]) WITH ORDINALITY AS players(key, number)
    WHERE number = 1 + mod(4 * n + s, %(players)s)
"""


def a_match() -> bytes:
    room = Room.playing("euchre")
    while not room.stored.over:
        room.play_the_hand()
        for seat in room.claims:
            room.say(seat, Ready())
    return room.written


def player(number: int) -> str:
    return f"player-{number % PLAYERS:08}"


async def finish_tables(stack: Stack, template: bytes) -> list[tuple[int, float, float]]:
    """Stores them at `RATE`. Returns NATS's keys and megabytes, and the backlog, at each tenth."""
    nats, archiver = psutil.Process(stack.processes["nats-0"].pid), stack.processes["archiver-0"]
    seed = msgspec.json.encode({"version": 1, "seed": bytes(32), "salt": bytes(32)})
    async with connected(stack, "coordinator") as tables, connected(stack, "dealer") as seeds:
        finished, closed = Bucket(tables, "finished"), Bucket(seeds, "closed-seeds")

        async def finish(number: int) -> None:
            table_id = subjects.key_for(str(number))
            value = template.replace(b'"id":"t"', f'"id":"{table_id}"'.encode())
            for seat in range(4):
                value = value.replace(b'"p%d"' % seat, f'"{player(4 * number + seat)}"'.encode())
            await closed.save(table_id, seed, ABSENT)
            await finished.save(table_id, value, ABSENT)

        began, samples = time.monotonic(), []
        for first in range(0, PASSING, 50):
            await asyncio.sleep(began + first / RATE - time.monotonic())
            await asyncio.gather(*map(finish, range(first, first + 50)))
            if (first + 50) % (PASSING // 10) == 0:
                keys = (await finished.usage()).keys + (await closed.usage()).keys
                backlog = first + 50 - await metric("archived_tables_total", archiver)
                samples.append((keys, nats.memory_info().rss / _MB, backlog))
        usage = await finished.usage()
        show("NATS's disk for a finished table", usage.size / max(1, usage.keys), "bytes")
        return samples


async def pass_through(stack: Stack, template: bytes) -> None:
    archiver = stack.processes["archiver-0"]
    process, nats = psutil.Process(archiver.pid), psutil.Process(stack.processes["nats-0"].pid)
    show("NATS's memory, empty", nats.memory_info().rss / _MB, "MiB")

    async def all_are(counter: str) -> bool:
        await asyncio.sleep(0.25)
        return await metric(counter, archiver) >= PASSING

    cpu, began = sum(process.cpu_times()[:2]), time.monotonic()
    samples = await finish_tables(stack, template)
    await eventually(lambda: all_are("archived_tables_total"), 600)
    show(f"Tables archived, of {PASSING:,}", PASSING / (time.monotonic() - began), "/s")
    await eventually(lambda: all_are("archive_dropped_keys_total"), 600)
    cpu = sum(process.cpu_times()[:2]) - cpu
    show("The archiver's CPU a table, until its key is gone", 1000 * cpu / PASSING, "ms")
    show("The archiver's memory", process.memory_info().rss / _MB, "MiB")
    for tenth, (keys, megabytes, backlog) in enumerate(samples, 1):
        show(f"NATS's memory at {tenth}0%: {keys:,} keys, {backlog:.0f} waiting", megabytes, "MiB")
    for column, what in enumerate(("keys", "memory")):
        early, late = (max(each[column] for each in part) for part in (samples[2:5], samples[7:]))
        at_most(f"NATS's {what} in the last 30%, against 30 to 50%", late / early, 1.2, "times")


def fill(url: str) -> None:
    with psycopg.connect(url, autocommit=True) as database:
        [size] = database.execute(
            "SELECT pg_total_relation_size('matches') + pg_total_relation_size('seats')"
        ).fetchone()
        show("PostgreSQL's disk for a table, with indexes", size / PASSING, "bytes")
        keys = [subjects.key_for("player", player(number)) for number in range(PLAYERS)]
        values = {"count": ARCHIVED - PASSING, "keys": keys, "players": PLAYERS}
        database.execute(_LOAD_MATCHES, values)
        database.execute(_LOAD_SEATS, values)
        database.execute("CHECKPOINT")
        database.execute("ANALYZE")


async def time_asking(what: str, ask: Callable[[], Awaitable[int]]) -> None:
    times = []
    for _ in range(ASKS):
        began = time.perf_counter()
        assert await ask() == 100, "the page wasn't full"
        times.append(1000 * (time.perf_counter() - began))
    show(f"{what}, 100 of {ARCHIVED:,}, over HTTP: median", median(times), "ms")
    show("  p99", sorted(times)[ASKS * 99 // 100], "ms")


async def ask_the_archive(client: Client) -> None:
    cursor = None

    async def page() -> int:
        nonlocal cursor
        results = await client.results(cursor)
        cursor = results.next
        return len(results.results)

    async def history() -> int:
        return len((await client.player_tables(player(random.randrange(PLAYERS)))).results)

    await time_asking("A page of results", page)
    await time_asking("A player's history", history)


async def main(url: str) -> None:
    env = {"EMPTYSEAT_DATABASE": url, "EMPTYSEAT_GRACE_SECONDS": str(GRACE_SECONDS)}
    async with (
        Stack(Plan(games=[], archivers=1, archiver_env=env)) as stack,
        Client(stack.gateway_urls, stack.api_key) as client,
    ):
        await pass_through(stack, a_match())
        await asyncio.to_thread(fill, url)
        await ask_the_archive(client)


if __name__ == "__main__":
    with judged(), postgresql() as server:
        uvloop.run(main(server.new_database()))
