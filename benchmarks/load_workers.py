"""The parts of the load benchmark that are about workers."""

import asyncio

from benchmarks.figures import at_most, show
from benchmarks.load_runs import Size, Target, target
from benchmarks.readings import read_metrics
from emptyseat.games.registry import built_in_games
from emptyseat.tools.load.results import Result
from emptyseat.tools.load.usage import rss_mb
from emptyseat.tools.load.workload import Workload
from emptyseat.tools.stack.local import Plan

# Short enough that a run covers whole matches, and long enough to keep the offered rate steady.
PACE_MS = 300
OVERLOAD = 3


async def overload(size: Size) -> None:
    """One expert thread is offered three times its capacity, beside a worker for hard."""
    async with target(Plan(games=[])) as local:
        await local.add_worker("thulla", "expert")
        await local.add_worker("thulla", "hard")
        capacity = await _capacity(local, size)
        hard = size.thulla(50, 15, pace_ms=PACE_MS)
        alone = await local.run(hard)
        experts, beside = await asyncio.gather(
            local.run(_experts(OVERLOAD * capacity, size)), local.run(hard)
        )
    show("one expert thread at its full budget", capacity, "moves a second")
    show("  overloaded, it served", experts.moves_per_second / capacity, "times that")
    at_most("  fallbacks", 100 * experts.fallback_moves / experts.moves, 1, "%")
    show("  move latency, p99", experts.move_latency_ms.p99, "ms")
    show("hard bots alone: move latency, p99", alone.move_latency_ms.p99, "ms")
    show("  beside the overloaded experts", beside.move_latency_ms.p99, "ms")
    at_most("  their fallbacks", beside.fallback_moves, 0)


async def second_worker(size: Size) -> None:
    """The same overload, on one expert worker and then on two."""
    async with target(Plan(games=[])) as local:
        await local.add_worker("thulla", "expert")
        workload = _experts(OVERLOAD * await _capacity(local, size), size)
        one, thought_by_one = await _run_thinking(local, workload)
        await local.add_worker("thulla", "expert")
        two, thought_by_two = await _run_thinking(local, workload)
    for name, result, thought in (("one", one, thought_by_one), ("two", two, thought_by_two)):
        show(f"overloaded experts on {name}: thinking a move", 1000 * thought, "ms")
        show("  move latency, p50", result.move_latency_ms.p50, "ms")
        show("  move latency, p99", result.move_latency_ms.p99, "ms")
    show("the second worker multiplies thinking time by", thought_by_two / thought_by_one)


async def worker_memory(size: Size) -> None:
    """Each game's worker, serving all of its levels."""
    async with target(Plan(games=built_in_games())) as local:
        for game in built_in_games():
            [worker] = local.stack.all(f"worker-{game}")
            show(f"a {game} worker, idle", rss_mb(worker.pid), "MB")
            seconds = size.seconds(5)
            await local.run(
                Workload(games=(game,), levels=("expert",), tables=16, seconds=seconds, pace_ms=0)
            )
            show("  after expert work", rss_mb(worker.pid), "MB")


async def _capacity(local: Target, size: Size) -> float:
    """Moves a second of thinking. A lone table never queues, so each search has its budget."""
    lone = size.thulla(1, 6, levels=("expert",), pace_ms=0)
    _, thought = await _run_thinking(local, lone)
    return 1 / thought


def _experts(moves_per_second: float, size: Size) -> Workload:
    """A little over, since a table's turn is its pause and then the storing of its move."""
    tables = round(1.05 * moves_per_second * PACE_MS / 1000)
    return Workload(
        games=("thulla",),
        levels=("expert",),
        tables=tables,
        seconds=size.seconds(15),
        pace_ms=PACE_MS,
        ramp_seconds=size.seconds(5),
    )


async def _run_thinking(local: Target, workload: Workload) -> tuple[Result, float]:
    """The result, and the seconds that experts thought for each move."""

    async def thought() -> float:
        readings = await read_metrics(*local.stack.all("worker"))
        return readings.total("emptyseat_worker_busy_seconds_total", level="expert")

    before = await thought()
    result = await local.run(workload)
    return result, (await thought() - before) / result.audited_moves
