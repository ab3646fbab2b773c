import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich.progress import Progress as Bar

from emptyseat.bots.learned.levels import USUAL_FOLDER
from emptyseat.bots.registry import written_bots
from emptyseat.cli.inputs import Number, naming_file_errors, table_options
from emptyseat.cli.output import console, json_option, print_json, print_table
from emptyseat.cli.settings import setting
from emptyseat.errors import plain
from emptyseat.games import find_game
from emptyseat.training.report import Meeting, Report
from emptyseat.training.run import Course, Progress, Stopped, train
from emptyseat.worker.cpus import usable_cpus

_MAX_MINUTES = 7 * 24 * 60
_STOPPED = 130


@click.command("train", epilog="Example: emptyseat train hearts --minutes 10")
@click.argument("game")
@click.option(
    "--minutes",
    type=Number(0, _MAX_MINUTES, min_open=True),
    help=f"How long to take, by the clock. By default, {Course.minutes}.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 10**9),
    help="Hands or boards to learn from instead. A seed then gives the same file anywhere.",
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes. By default, one a core.")
@click.option("--seed", type=int, default=0, help="Seeds the deals and the first weights.")
@click.option(
    "--seats", type=int, multiple=True, help="May repeat. By default, all that the game takes."
)
@table_options
@setting(
    "--weights",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=USUAL_FOLDER,
    help="The folder to write to.",
)
@json_option
def command(
    game: str,
    minutes: float | None,
    rounds: int | None,
    jobs: int | None,
    seed: int,
    seats: tuple[int, ...],
    options: dict[str, Any],
    folder: Path,
    as_json: bool,
) -> None:
    """Learn a game by self-play, which gives it the levels easy to master, and rated:N.

    Ctrl-C stops it, and the same command goes on from there.
    """
    if minutes and rounds:
        raise click.UsageError("give --minutes or --rounds, not both")
    length = minutes or Course.minutes, rounds
    course = Course(find_game(game), folder, *length, jobs or usable_cpus(), seed, seats, options)
    try:
        with (
            _stop_signals() as must_stop,
            _shown_progress() as tell,
            naming_file_errors(str(folder)),
        ):
            report = train(course, tell, must_stop)
    except Stopped:
        click.echo("Stopped. The same command goes on from here.", err=True)
        raise SystemExit(_STOPPED) from None
    if as_json:
        print_json(report)
    else:
        _show(report, game)


@contextmanager
def _stop_signals() -> Iterator[Callable[[], bool]]:
    """Whether a signal has asked for a stop. A second Ctrl-C stops at once."""
    asked = []

    def ask(number: int, frame: object) -> None:
        asked.append(number)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    usual = {number: signal.signal(number, ask) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield lambda: bool(asked)
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


@contextmanager
def _shown_progress() -> Iterator[Callable[[Progress], None]]:
    with Bar(console=console(stderr=True), refresh_per_second=2, transient=True) as bar:
        task = bar.add_task("Watching random play", total=1)

        def tell(progress: Progress) -> None:
            bar.update(task, completed=progress.done, description=f"{progress.rounds:,} rounds")
            if progress.news:
                bar.console.print(progress.news)

        yield tell


def _show(report: Report, game: str) -> None:
    print_table(["Bot", "Against", "Lead a round", "Rounds"], map(_row, report.contests))
    click.echo()
    kinds = ((plain(m.kind), f"{m.offered:,}", f"{m.chosen / m.offered:.1%}") for m in report.moves)
    print_table(["Move", "Turns on offer", "Chosen"], kinds)
    click.echo()
    for path, reason in report.unused_fields.items():
        click.echo(f"Not used: view.{path}, as {reason}.")
    if kept := [level for level in report.levels if level in written_bots(game)]:
        click.echo(f"The game's own bots keep these names: {', '.join(kept)}.")
    click.echo(f"Master plays {'with' if report.master_searches else 'without'} a search.")
    click.echo(
        f"Wrote {plain(report.file)}, from {report.rounds:,} rounds "
        f"in {report.cpu_seconds:,.0f} CPU seconds."
    )


def _row(meeting: Meeting) -> list[str]:
    names, lead = [("the game's own " * meeting.own) + meeting.level, meeting.against], meeting.lead
    if lead is None:
        return [*names, "too slow to try, or can't play", ""]
    return [*names, f"{lead.mean:+.3f} ± {lead.ci95:.3f}", f"{lead.rounds:,}"]
