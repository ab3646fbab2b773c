"""What tables cost to serve: about 25 minutes on two idle cores."""

import argparse
import asyncio
from dataclasses import replace
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.figures import at_most, judged, show
from benchmarks.load_limits import quiet, slow_disk, slow_endings
from benchmarks.load_rivals import generator, move_cost, paced, people, table_cost
from benchmarks.load_runs import Size, plan, run_alone, target
from benchmarks.load_workers import overload, second_worker, worker_memory
from benchmarks.nats_keys import KeyCounts
from emptyseat.games.registry import built_in_games
from emptyseat.runtime.tuning import tune_process
from emptyseat.tools.load.limits import Limits
from emptyseat.tools.load.report import report
from emptyseat.tools.load.results import Result
from emptyseat.tools.load.workload import Workload

REPORTS = Path(__file__).parent.parent / "build"
FLAT_PERCENT = 5


async def latency(size: Size) -> None:
    """Tables at a move a second. The ramp is long, so that they don't all finish together."""
    result = await run_alone(size.thulla(2000, 40, pace_ms=1000, ramp_seconds=size.seconds(25)))
    tables, percentiles = result.workload.tables, result.move_latency_ms
    show(f"{tables:,} tables of hard bots", result.moves_per_second, "moves a second")
    show("  move latency, p50", percentiles.p50, "ms")
    at_most("  move latency, p99", percentiles.p99, 35, "ms")
    show("  move latency, p99.9", percentiles.p999, "ms")
    at_most("  fallbacks", result.fallback_moves, 0)
    _show_cost("  a move", result)


async def latency_with_people(size: Size) -> None:
    """The same for 1,500 tables that each have a person."""
    workload = size.thulla(1500, 40, pace_ms=1000, people=1, ramp_seconds=size.seconds(25))
    result = await run_alone(workload)
    show(f"{workload.tables:,} tables with a person", result.moves_per_second, "moves a second")
    show("  move latency, p50", result.move_latency_ms.p50, "ms")
    at_most("  move latency, p99", result.move_latency_ms.p99, 50, "ms")
    at_most("  fallbacks", result.fallback_moves, 0)


async def ten_thousand(size: Size) -> None:
    """10,000 tables at a move a second for five minutes, ending and starting all the while."""
    workload = size.thulla(10_000, 300, pace_ms=1000, ramp_seconds=size.seconds(60))
    async with target(plan(workload, coordinators=2)) as local:
        result = await local.run(workload)
        lost = local.leases_lost()
    show(f"{workload.tables:,} tables of hard bots", result.moves_per_second, "moves a second")
    show("  tables that ended", result.tables_finished)
    show("  the services' CPU", sum(result.cpu_seconds.values()) / result.seconds, "cores")
    show("  the generator's", result.generator.cores, "cores")
    show("  move latency, p50", result.move_latency_ms.p50, "ms")
    show("  move latency, p99", result.move_latency_ms.p99, "ms")
    at_most("  fallbacks", result.fallback_moves, 0)
    at_most("  leases lost", lost, 0)
    _show_cost("  a move", result)


async def table_memory(size: Size) -> None:
    """What the coordinator grows by between a few tables and many, some twenty moves in."""
    few, many = size.thulla(200, 5, pace_ms=1000), size.thulla(2200, 15, pace_ms=1000)
    async with target(plan(many)) as local:
        before, after = [(await local.run(each)).timeline[-1] for each in (few, many)]
    grown_mb = after.rss_mb["coordinator"] - before.rss_mb["coordinator"]
    per_table = 1024 * grown_mb / (after.tables - before.tables)
    show("coordinator memory for a live Thulla table", per_table, "KiB")


async def many_tables(size: Size) -> None:
    """Ten times the tables at a tenth of the pace, over the same stretch of their matches."""
    few = size.thulla(1000, 3, pace_ms=1000, ramp_seconds=3)
    many = replace(
        few, tables=10 * few.tables, pace_ms=10_000, seconds=10 * few.seconds, ramp_seconds=30
    )
    async with target(plan(many)) as local:
        cost_of_few = median([_microseconds(await local.run(few)) for _ in range(3)])
        cost_of_many = _microseconds(await local.run(many))
    show(f"CPU a move with {few.tables:,} tables", cost_of_few, "µs")
    show(f"  with {many.tables:,}, at the same total rate", cost_of_many, "µs")
    show("  growth", 100 * (cost_of_many / cost_of_few - 1), "%")


async def soak(size: Size) -> None:
    """Twenty minutes of mixed games with faults, where no player comes twice."""
    await _long_run("soak", size, faults=True)


async def steady(size: Size) -> None:
    """The same without faults, since a restart would hide a leak."""
    await _long_run("steady", size, faults=False)


async def _long_run(name: str, size: Size, *, faults: bool) -> None:
    workload = Workload(
        games=tuple(built_in_games()),
        tables=size.tables(200),
        seconds=size.seconds(20 * 60),
        people=1,
        strangers=True,
        pace_ms=300,
    )
    # NATS levels off only once finished tables are leaving it, which by default takes ten minutes.
    # This is the shortest grace period in which a seed leaves with its table, as by default.
    grace = {"EMPTYSEAT_GRACE_SECONDS": "120"}
    async with target(plan(workload, faults=faults, archiver_env=grace)) as local:
        keys = KeyCounts(local.stack.all("nats")[0])
        counting = asyncio.create_task(keys.keep_counting())
        result = await local.run(workload, faults=faults)
        counting.cancel()
    show(f"{result.seconds:,.0f} s of mixed games", result.moves, "moves")
    show("  audited", result.audited_moves, "moves")
    show("  kills", result.kills)
    show("  fallbacks", result.fallback_moves)
    show("  move latency, p99", result.move_latency_ms.p99, "ms")
    at_most("  lost moves", result.lost_moves, 0)
    at_most("  stalled tables", result.stalled_tables, 0)
    at_most("  errors", result.errors, 0)
    show("  tables that ended", result.tables_finished)
    keys.judge(result.tables_finished)
    for service, growth in (result.rss_growth_mb or {}).items():
        peak = result.rss_mb[service]
        label = f"  {service}'s growth in the last third, of a peak of {peak:.0f} MB"
        if service == "nats":  # Its write caches are still filling after twenty minutes.
            show(label, 100 * growth / peak, "%")
        else:
            at_most(label, 100 * growth / peak, FLAT_PERCENT, "%")
    _save_report(REPORTS / f"{name}.html", result)


def _save_report(path: Path, result: Result) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(report(result, Limits().broken_by(result)), encoding="utf-8")
    print(f"  Its plots are in {path}")


def _microseconds(result: Result) -> float:
    return 1e6 / result.moves_per_cpu_second


def _show_cost(measure: str, result: Result) -> None:
    show(measure, _microseconds(result), "µs")
    for service, seconds in result.cpu_seconds.items():
        show(f"    {service}", 1e6 * seconds / result.moves, "µs")


USUAL = (people, table_cost, paced, move_cost, generator, latency, latency_with_people)
USUAL += (slow_disk, slow_endings, quiet, table_memory, many_tables)
USUAL += (overload, second_worker, worker_memory)
PARTS = {part.__name__.replace("_", "-"): part for part in (*USUAL, ten_thousand, soak, steady)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:<15}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", help="by default, all but the last three")
    parser.add_argument("--scale", type=float, default=1, help="such as 0.1, only to try it out")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    tune_process()
    for part in [PARTS[name] for name in arguments.parts] or USUAL:
        uvloop.run(part(Size(arguments.scale)))


if __name__ == "__main__":
    with judged():
        main()
