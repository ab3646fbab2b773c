"""How long tables pause when their coordinator is killed, or hands them over.

Real processes on one machine. Every table is in mid-game with four bots, which would each move
after a pause. The time until a table moves again is read from the feed.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import pairwise

import uvloop

from benchmarks.figures import show
from benchmarks.readings import read_metrics
from emptyseat.bus.subjects import shard_of
from emptyseat.client import Client, MoveNote, NewTable, TableSettings
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import Process

TABLES = 5000
FEWER_TABLES = (1250, 2500)
PACE_SECONDS = 3.0
LONGEST_PACE_SECONDS = 1.3 * PACE_SECONDS
"""A bot's pause is up to 30% either side of the pace."""
_CREATES_AT_ONCE = 50
_FEED = "takeover"
_ORDER = NewTable(
    game="thulla",
    bots=["easy"] * 4,
    settings=TableSettings(pace_ms=int(1000 * PACE_SECONDS), feed=_FEED),
)


class Watch:
    """When each table's moves were heard of."""

    def __init__(self) -> None:
        self.moves: defaultdict[str, list[float]] = defaultdict(list)
        self.ended: set[str] = set()

    async def listen(self, feed: AsyncIterator[list]) -> None:
        async for notes in feed:
            for note in notes:
                if isinstance(note, MoveNote):
                    self.moves[note.table].append(time.monotonic())
                else:
                    self.ended.add(note.table)

    async def all_move_after(self, moment: float) -> float:
        """Seconds from `moment` until the last table had moved."""

        async def all_have() -> bool:
            return all(self.moves[each][-1] > moment for each in self.moves.keys() - self.ended)

        await until(all_have)
        firsts = (next((at for at in ats if at > moment), moment) for ats in self.moves.values())
        return max(firsts) - moment

    def longest_gap(self, since: float) -> float:
        gaps = (pair for times in self.moves.values() for pair in pairwise(times))
        return max(later - earlier for earlier, later in gaps if later > since)


async def until(condition: Callable[[], Awaitable[bool]]) -> None:
    async with asyncio.timeout(120):
        while not await condition():  # noqa: ASYNC110  # Other processes have no event to give.
            await asyncio.sleep(0.25)


async def cpu_seconds(process: Process) -> float:
    return (await read_metrics(process)).total("process_cpu_seconds_total")


@asynccontextmanager
async def tables_in_play(count: int) -> AsyncIterator[tuple[Stack, Client, Watch]]:
    """All on one coordinator."""
    watch = Watch()
    async with (
        Stack(Plan(games=["thulla"])) as stack,
        Client(stack.gateway_urls, stack.api_key) as client,
        client.feed(_FEED) as feed,
    ):
        listening = asyncio.create_task(watch.listen(feed))

        async def all_have_begun() -> bool:
            return len(watch.moves) == count

        for _ in range(count // _CREATES_AT_ONCE):
            await asyncio.gather(*(client.create_table(_ORDER) for _ in range(_CREATES_AT_ONCE)))
        await until(all_have_begun)
        yield stack, client, watch
        listening.cancel()


async def kill(stack: Stack, watch: Watch) -> float:
    """Seconds until every table has moved again.

    A running replica would have taken half of the tables, so the heir starts only at the kill,
    and its start-up counts.
    """
    [owner] = [each for each in stack.all("coordinator") if each.running]
    owner.kill()
    killed_at = time.monotonic()
    heir = stack.add_coordinator()
    await heir.ready()
    ready_at = time.monotonic()  # By now, the owner's last notes have been heard.
    cpu_before = await cpu_seconds(heir)
    seconds = ready_at - killed_at + await watch.all_move_after(ready_at)
    cpu = await cpu_seconds(heir) - cpu_before
    show(f"kill -9: until all {len(watch.moves):,} tables have moved again", seconds, "s")
    show("  of which the heir's start-up", ready_at - killed_at, "s")
    show("  the heir's CPU after that, for each table", 1000 * cpu / len(watch.moves), "ms")
    return seconds


async def hand_over(stack: Stack, client: Client, watch: Watch) -> None:
    """A deploy: a new coordinator joins, and the old one gets SIGTERM."""
    [owner] = [each for each in stack.all("coordinator") if each.running]
    began = time.monotonic()
    waits: list[float] = []
    by_shard = {shard_of(table): table for table in watch.moves.keys() - watch.ended}
    asking = [asyncio.create_task(keep_asking(client, each, waits)) for each in by_shard.values()]
    await stack.add_coordinator().ready()
    stopped_at = time.monotonic()
    await owner.stop()
    show("Handover: from SIGTERM to exit", time.monotonic() - stopped_at, "s")
    await watch.all_move_after(time.monotonic())
    for task in asking:
        task.cancel()
    show("Handover: longest wait for an answer, asking a table a shard", max(waits), "s")
    beyond = max(0, watch.longest_gap(since=began) - LONGEST_PACE_SECONDS)
    show("Handover: longest gap between moves, less the longest bot's pause", beyond, "s")


async def keep_asking(client: Client, table: str, waits: list[float]) -> None:
    """A bot's pause can hide a table's. A question can't."""
    while True:
        asked_at = time.monotonic()
        await client.table(table)
        waits.append(time.monotonic() - asked_at)
        await asyncio.sleep(0.25)


async def main() -> None:
    seconds = {}
    for count in (*FEWER_TABLES, TABLES):
        async with tables_in_play(count) as (stack, client, watch):
            seconds[count] = await kill(stack, watch)
            if count == TABLES:
                await hand_over(stack, client, watch)
    fewest = FEWER_TABLES[0]
    growth = f"kill -9: time for {TABLES:,} tables over time for {fewest:,}"
    show(growth, seconds[TABLES] / seconds[fewest], "×")


if __name__ == "__main__":
    uvloop.run(main())
