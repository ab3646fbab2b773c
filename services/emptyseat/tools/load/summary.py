"""A result as small tables of text, for the terminal and the report alike."""

from typing import NamedTuple

from emptyseat.tools.load.latencies import Percentiles
from emptyseat.tools.load.results import Result


class Section(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def headline(result: Result) -> str:
    workload = result.workload
    people = f", with people in {workload.people} of each one's seats" if workload.people else ""
    pace = f"pausing {workload.pace_ms:,} ms a move" if workload.pace_ms else "flat out"
    if workload.correspondence:
        pace = f"by correspondence, with a visit every {workload.mean_pause:g} s"
    ending = ", when it was interrupted" if result.interrupted else ""
    return (
        f"{workload.tables:,} tables of {', '.join(workload.games)}{people}, {pace}, "
        f"for {result.seconds:,.0f} s{ending}."
    )


def sections(result: Result) -> list[Section]:
    every = (_totals(result), _movers(result), _services(result), _troubles(result))
    return [section for section in every if section.rows]


def _totals(result: Result) -> Section:
    figures = {
        "Moves": result.moves,
        "Moves a second": result.moves_per_second,
        "Moves a CPU second": result.moves_per_cpu_second,
        "Tables finished": result.tables_finished,
        "Fallback moves": result.fallback_moves,
        "Moves audited": result.audited_moves,
        "Lost moves": result.lost_moves,
        "Stalled tables": result.stalled_tables,
        "Tables not audited": result.unaudited_tables or None,
        "Dropped and returned": result.drops if result.workload.people else None,
        "Dropped in": result.dropped_in if result.workload.drop_ins else None,
        "Kills": result.kills or None,
        "Errors": result.errors,
    }
    rows = [[name, f"{value:,.0f}"] for name, value in figures.items() if value is not None]
    return Section(["Measure", "Result"], rows)


def _movers(result: Result) -> Section:
    def row(name: str, moves: int, fallbacks: int, ms: Percentiles) -> list[str]:
        latencies = (f"{each:,.1f}" for each in (ms.p50, ms.p99, ms.p999, ms.max))
        return [name, f"{moves:,}", f"{fallbacks:,}", *latencies]

    movers = result.movers
    rows = [row(name, m.moves, m.fallback_moves, m.move_latency_ms) for name, m in movers.items()]
    if len(rows) > 1:
        timed = sum(mover.moves for mover in movers.values())
        rows.append(row("all", timed, result.fallback_moves, result.move_latency_ms))
    return Section(["Mover", "Timed", "Fallbacks", "p50, ms", "p99", "p99.9", "Slowest"], rows)


def _services(result: Result) -> Section:
    cpu, growth, own = result.cpu_seconds or {}, result.rss_growth_mb or {}, result.generator
    rows = [
        [name, f"{cpu.get(name, 0):,.1f}", f"{mb:,.0f}", f"{growth[name]:+.1f}" if growth else ""]
        for name, mb in (result.rss_mb or {}).items()
    ]
    rows.append(["(generator)", f"{own.cores * result.seconds:,.1f}", f"{own.rss_mb:,.0f}", ""])
    return Section(["Service", "CPU, s", "Memory, MB", "Growth, MB"], rows)


def _troubles(result: Result) -> Section:
    fallbacks = {f"fallback: {cause}": count for cause, count in result.fallback_causes.items()}
    causes = fallbacks | result.error_causes
    return Section(["Trouble", "Times"], [[cause, f"{n:,}"] for cause, n in causes.items()])
