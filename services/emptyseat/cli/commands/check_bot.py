from collections import defaultdict

import click
import msgspec

from emptyseat.bots import bots_of, find_bot
from emptyseat.bots.bot import MAX_BUDGET_MS
from emptyseat.bots.registry import split_name
from emptyseat.bus.bot_call import calling
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.questions import NoResponders
from emptyseat.cli import local_discovery, settings
from emptyseat.cli.inputs import Number
from emptyseat.cli.output import json_option, print_json, progress
from emptyseat.cli.running import run
from emptyseat.coordinator.table.levels import ANY, Levels
from emptyseat.errors import Unavailable, unknown
from emptyseat.games import find_game
from emptyseat.games.registry import NAME
from emptyseat.testing.examination import Examination, Report
from emptyseat.testing.situations import situations

_MOST_POSITIONS = 2000
_LONGEST_DEADLINE_MS = 60_000


@click.command("check-bot", epilog="Example: emptyseat check-bot --game thulla --level mine")
@click.option("--game", required=True)
@click.option("--level", "name", required=True, help="Such as mine, hard:vikram or rated:1350.")
@click.option("--positions", type=click.IntRange(1, _MOST_POSITIONS), default=200)
@click.option("--seed", type=int, default=0, help="Chooses the positions.")
@click.option("--budget-ms", type=Number(0, MAX_BUDGET_MS), help="By default, as at a table.")
@click.option(
    "--deadline-ms",
    type=Number(1, _LONGEST_DEADLINE_MS),
    help="An answer after this is late. By default, a second beyond the budget.",
)
@settings.bus_settings
@json_option
def command(
    bus: BusSettings,
    game: str,
    name: str,
    positions: int,
    seed: int,
    budget_ms: float | None,
    deadline_ms: float | None,
    as_json: bool,
) -> None:
    """Send positions from every phase of a game to whoever serves a level, and mark the answers.

    With no NATS settings, it asks through your own `emptyseat up`.
    """
    level, character = split_name(name)
    times = Levels(budgets_ms={} if budget_ms is None else {(ANY, ANY): budget_ms})
    if level in bots_of(game):
        find_bot(game, name)
    elif not NAME.fullmatch(level):
        raise unknown(f"{game} level", level, [*bots_of(game), f"your own, as {NAME.pattern}"])
    budget, deadline = times.budget_ms(game, level), deadline_ms or times.deadline_ms(game, level)
    chosen = situations(find_game(game), positions, seed)

    async def examine() -> Report:
        async with calling(local_discovery.caller_bus(bus)) as caller:
            examination = Examination(caller, game, level, budget, deadline, character)
            with progress("Positions", len(chosen)) as advance:
                return await examination.run(chosen, lambda: advance(1))

    try:
        report = run(examine())
    except NoResponders as error:
        installed = ", ".join(bots_of(game))
        raise Unavailable(f"{error}: is it running? Installed levels: {installed}") from None
    (print_json if as_json else _show)(report)
    if report.faults:
        raise click.exceptions.Exit(1)


def _show(report: Report) -> None:
    alike = defaultdict(list)
    for fault in report.faults:
        alike[fault.mark, fault.situation].append(fault.problem)
    for (mark, situation), problems in alike.items():
        click.echo(f"{len(problems)} {mark} ({situation}): {problems[0]}")
    if report.faults:
        first = msgspec.json.encode(report.faults[0].request).decode()
        click.echo(f"\nThe first of those requests (--json lists them all):\n{first}\n")
    click.echo(
        f"{report.asked} asked, {report.illegal} illegal, {report.late} late. "
        f"The slowest took {report.slowest_ms:g} ms."
    )
