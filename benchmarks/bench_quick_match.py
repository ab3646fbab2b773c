"""How fast one pool seats a crowd, and whether a quick match costs more as the room fills.

Real processes on one machine. Every request is sent only once, so one that is refused stays
refused. Bodies are encoded and connections opened beforehand, since either would pad the times.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from statistics import median
from typing import Any

import aiohttp
import psutil
import uvloop

from benchmarks.figures import at_least, at_most, judged, show
from emptyseat.bus import subjects
from emptyseat.tools.stack.local import Plan, Stack

CROWD, ROUNDS = 1500, 3
FEW, MANY, SAMPLE = 1000, 10_000, 900
IDLE_POOLS, IDLE_SECONDS = 1000, 4
AT_A_TIME = 100


def search(player: str, pool: str, rating: int = 1000, **more: Any) -> bytes:
    """Nobody connects, so the hold must outlast the benchmark."""
    terms = {"game": "euchre", "pool": pool, "wait_seconds": 600, "settings": {"hold_seconds": 600}}
    return json.dumps(terms | {"player": {"id": player, "rating": rating}} | more).encode()


@dataclass
class Studio:
    session: aiohttp.ClientSession
    coordinator: psutil.Process
    refused: int = 0

    async def send(self, bodies: Iterable[bytes], at_a_time: int = AT_A_TIME) -> None:
        unsent = iter(bodies)

        async def keep_sending() -> None:
            for body in unsent:
                async with self.session.post("/v1/quick-match", data=body) as response:
                    await response.read()
                    self.refused += not response.ok

        await asyncio.gather(*(keep_sending() for _ in range(at_a_time)))

    async def open_connections(self, count: int) -> None:
        async def open_one() -> None:
            async with self.session.get("/v1/games") as response:
                await response.read()

        await asyncio.gather(*(open_one() for _ in range(count)))

    def cpu(self) -> float:
        return sum(self.coordinator.cpu_times()[:2])

    async def idle_cores(self) -> float:
        await asyncio.sleep(1)
        before = self.cpu()
        await asyncio.sleep(IDLE_SECONDS)
        return (self.cpu() - before) / IDLE_SECONDS


@asynccontextmanager
async def new_studio() -> AsyncIterator[Studio]:
    async with Stack(Plan(games=[], env={"EMPTYSEAT_MAX_TABLES": str(2 * MANY)})) as stack:
        headers = {"Authorization": f"Bearer {stack.api_key}", "Content-Type": "application/json"}
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=120)
        url = stack.gateway_urls[0]
        async with aiohttp.ClientSession(url, headers=headers, connector=connector) as session:
            yield (studio := Studio(session, psutil.Process(stack.all("coordinator")[0].pid)))
            at_most("  refused", studio.refused, 0)


async def crowds(studio: Studio) -> None:
    """Each player avoids the one before them, and 499 who never come."""
    await studio.open_connections(CROWD)
    rates, cpu = [], studio.cpu()
    for pool in map(str, range(ROUNDS)):
        ids = [f"player-{pool}-{number}" for number in range(CROWD)]
        bodies = [
            search(each, pool, avoid=[ids[n - 1], *(f"blocked-{n + m}" for m in range(499))])
            for n, each in enumerate(ids)
        ]
        began = time.monotonic()
        await studio.send(bodies, CROWD)
        rates.append(CROWD / (time.monotonic() - began))
    crowd = f"{CROWD:,} at once who each avoid 500, median of {ROUNDS}"
    at_least(f"One pool seats {crowd}", median(rates), 500, "a second")
    show("  the coordinator's CPU for each", 1000 * (studio.cpu() - cpu) / CROWD / ROUNDS, "ms")


async def a_filling_room(studio: Studio) -> None:
    """Each who waits has a rating, and so a table, of their own. A sample then joins them."""
    costs = []
    for waiting in (range(FEW), range(FEW, MANY)):
        await studio.send(search(f"w{n}", "", n, rating_window=[0, 0]) for n in waiting)
        before = studio.cpu()
        ratings = waiting[:: len(waiting) // SAMPLE][:SAMPLE]
        await studio.send(search(f"s{n}", "", n, rating_window=[0, 0]) for n in ratings)
        costs.append(1000 * (studio.cpu() - before) / SAMPLE)
        show(f"The coordinator's CPU a quick match, with {waiting.stop:,} waiting", costs[-1], "ms")
    at_most("  the one over the other", costs[1] / costs[0], 2, "×")


async def idle_pools(studio: Studio) -> None:
    pools, empty = [f"stake {number}" for number in range(IDLE_POOLS)], await studio.idle_cores()
    await studio.send(search(pool, pool) for pool in pools)
    extra = await studio.idle_cores() - empty
    at_most(f"{IDLE_POOLS:,} idle pools, each with someone waiting", extra, 0.01, "cores")
    shards = {subjects.shard_of(subjects.pool_key("euchre", pool)) for pool in pools}
    at_least("  shards that serve them", len(shards), subjects.SHARDS)


async def main() -> None:
    for measure in (crowds, a_filling_room, idle_pools):
        async with new_studio() as studio:
            await measure(studio)


if __name__ == "__main__":
    with judged():
        uvloop.run(main())
