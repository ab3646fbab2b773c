import math
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

from emptyseat.bots import find_bot
from emptyseat.bus.subjects import SHARDS
from emptyseat.cli import local_discovery
from emptyseat.cli.inputs import Number, naming_file_errors
from emptyseat.cli.output import console, json_option, print_json, print_table
from emptyseat.cli.running import run
from emptyseat.cli.settings import read_with, tuning_from_environment
from emptyseat.client import Client
from emptyseat.errors import BadInput
from emptyseat.games import find_game, game_names
from emptyseat.tools.load.limits import Limits
from emptyseat.tools.load.local import plan_for
from emptyseat.tools.load.report import report
from emptyseat.tools.load.results import Result, Sample
from emptyseat.tools.load.run import LoadTest
from emptyseat.tools.load.summary import headline, sections
from emptyseat.tools.load.workload import Workload, new_feed
from emptyseat.tools.stack.local import Stack

_MOST_TABLES = 100_000
_DAY_SECONDS = 24 * 3600
_FIRST_CONTACT_SECONDS = 1
_LOG_EVERY_SECONDS = 5


def _read_games(names: tuple[str, ...]) -> tuple[str, ...]:
    named = [find_game(name).name for name in names if name != "all"]
    every = game_names() if "all" in names else []
    return tuple(dict.fromkeys([*named, *every]))


@click.command(
    "load", epilog="Example: emptyseat load --game thulla --tables 500 --seconds 30 --people 1"
)
@click.option(
    "--game",
    "games",
    multiple=True,
    default=["all"],
    callback=read_with(_read_games),
    help="May repeat, or be `all`.",
)
@click.option("--tables", type=click.IntRange(1, _MOST_TABLES), required=True, help="At once.")
@click.option(
    "--seconds", type=Number(0, _DAY_SECONDS, min_open=True), required=True, help="After ramp-up."
)
@click.option("--level", "levels", multiple=True, help="Of the bots: hard, by default. May repeat.")
@click.option("--people", type=click.IntRange(0), default=0, help="WebSocket players a table.")
@click.option(
    "--drop-ins", type=click.IntRange(0), default=0, help="More, who join after the deal."
)
@click.option("--correspondence", is_flag=True, help="People connect only once a pause, to move.")
@click.option(
    "--pace-ms",
    type=click.IntRange(0, 60_000),
    default=1000,
    help="The mean pause before a move. 0 is flat out.",
)
@click.option("--ramp-seconds", type=Number(0, 3600), help="By default, 200 tables a second.")
@click.option(
    "--drop-chance",
    type=Number(0, 1),
    default=0.01,
    help="That a person drops out after a move, and returns.",
)
@click.option(
    "--stall-seconds",
    type=Number(1, 3600),
    default=30,
    help="The silence, beyond its pause, that makes a table stalled.",
)
@click.option("--faults", is_flag=True, help="Kill and restart the local stack's processes.")
@click.option(
    "--coordinators",
    type=click.IntRange(1, SHARDS),
    help="In the local stack: one by default, or two with --faults.",
)
@click.option("--connect", metavar="ADDR", help="A gateway to test, in place of a local stack.")
@local_discovery.api_key
@click.option("--max-p99-ms", type=Number(0), help="Fail if the 99th percentile is slower.")
@click.option("--max-fallbacks", type=click.IntRange(0), help="Fail past this many fallback moves.")
@click.option("--max-errors", type=click.IntRange(0), default=0, help="Fail past this many errors.")
@click.option("--min-moves-per-second", type=Number(0), help="Fail below this rate.")
@click.option(
    "--report",
    "report_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write an HTML page with plots.",
)
@json_option
def command(
    faults: bool,
    coordinators: int | None,
    connect: str | None,
    api_key: str | None,
    max_p99_ms: float | None,
    max_fallbacks: int | None,
    max_errors: int,
    min_moves_per_second: float | None,
    report_file: Path | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Keep simulated tables going, time their moves, and audit their records."""
    workload = Workload(**asked)
    if coordinators and connect is not None:
        raise BadInput("--coordinators sizes a stack of its own, so it can't go with --connect")
    _check(workload, faults, connect, report_file)
    if connect is None:
        result = run(_test_local(workload, faults, coordinators))
    else:
        result = run(_test(workload, connect, api_key))
    limits = Limits(max_p99_ms, max_fallbacks, max_errors, min_moves_per_second)
    failures = limits.broken_by(result)
    _print(result, failures, as_json)
    if report_file:
        _write(report_file, report(result, failures))
    if result.interrupted:
        raise click.exceptions.Exit(128 + signal.SIGINT)
    if failures:
        raise click.ClickException("; ".join(failures))


def _check(workload: Workload, faults: bool, connect: str | None, report_file: Path | None) -> None:
    """Refuses whatever can be seen to be wrong before anything starts."""
    if faults and connect is not None:
        raise BadInput("--faults kills only a stack of its own, so it can't go with --connect")
    if workload.tables < (kinds := len(workload.orders(new_feed()))):
        _say(f"Only {workload.tables} of the {kinds} games and levels will get a table.")
    if connect is None:  # A deployment may have outside bots, so it is the judge of levels.
        for game in workload.games:
            for level in workload.levels:
                find_bot(game, level)
    if report_file:
        _check_writable(report_file)


async def _test_local(workload: Workload, faults: bool, coordinators: int | None) -> Result:
    _say("Starting NATS and the services.")
    plan = plan_for(
        workload, faults=faults, env=tuning_from_environment(), coordinators=coordinators
    )
    async with Stack(plan) as stack, Client(stack.gateway_urls, stack.api_key) as client:
        return await LoadTest(client, workload, stack, faults).run(_progress(workload))


async def _test(workload: Workload, address: str, key: str | None) -> Result:
    async with local_discovery.gateway_client(address, key, _FIRST_CONTACT_SECONDS) as impatient:
        await impatient.games()
    async with local_discovery.gateway_client(address, key) as client:
        return await LoadTest(client, workload).run(_progress(workload))


def _progress(workload: Workload) -> Callable[[Sample], None]:
    """Shows progress: a line that rewrites itself in a terminal, or one now and then in a log."""
    _say(f"Ramping up to {workload.tables:,} tables.")
    in_terminal, logged_at = console(stderr=True).is_terminal, -math.inf

    def show(sample: Sample) -> None:
        nonlocal logged_at
        p99 = f"{sample.move_latency_ms.p99:,.1f} ms" if sample.move_latency_ms else "unknown"
        line = (
            f"{sample.second:.0f} of {workload.seconds:g} s: {sample.tables:,} tables, "
            f"{sample.moves_per_second:,.0f} moves a second, p99 {p99}"
        )
        if in_terminal:
            click.echo(f"{line}\x1b[K\r", nl=False, err=True)
        elif sample.second >= logged_at + _LOG_EVERY_SECONDS:
            logged_at = sample.second
            _say(line)
        if sample.second >= round(workload.seconds, 1):
            _say("\n" * in_terminal + "Waiting for each table to move again, and auditing it.")

    return show


def _print(result: Result, failures: list[str], as_json: bool) -> None:
    if as_json:
        print_json(msgspec.structs.asdict(result) | {"failures": failures})
    else:
        click.echo(f"\n{headline(result)}")
        for section in sections(result):
            click.echo()
            print_table(*section)
    for warning in result.warnings:
        _say(f"Warning: {warning}")


def _check_writable(path: Path) -> None:
    """Raises BadInput if the report can't be written. An earlier report is left as it is."""
    existed = path.exists()
    _write(path, "", mode="a")
    if not existed:
        path.unlink()


def _write(path: Path, text: str, mode: str = "w") -> None:
    failure = f"--report: can't write {path}"
    with naming_file_errors(failure), path.open(mode, encoding="utf-8") as file:
        file.write(text)


def _say(text: str) -> None:
    click.echo(text, err=True)
