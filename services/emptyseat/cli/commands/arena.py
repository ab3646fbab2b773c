from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from emptyseat.arena import Arena, Result, Standing, run
from emptyseat.arena.outside import OutsideBots
from emptyseat.bus.connection import BusSettings
from emptyseat.cli import local_discovery, settings
from emptyseat.cli.inputs import budget_option, table_options
from emptyseat.cli.output import json_option, print_json, print_table, progress
from emptyseat.games import find_game

_MAX_ROUNDS = 10**9
_MAX_JOBS = 256


@click.command("arena", epilog="Example: emptyseat arena thulla hard easy easy easy --rounds 2000")
@click.argument("game")
@click.argument("bots", nargs=-1, required=True)
@click.option(
    "--rounds",
    type=click.IntRange(1, _MAX_ROUNDS),
    default=1000,
    help="Hands or boards to play, replays included.",
)
@click.option("--seed", type=int, default=0, help="Seeds the deals and the bots' own chance.")
@budget_option
@click.option("--jobs", type=click.IntRange(1, _MAX_JOBS), default=1, help="Processes to use.")
@table_options
@settings.bus_settings
@json_option
def command(
    bus: BusSettings,
    game: str,
    bots: tuple[str, ...],
    rounds: int,
    seed: int,
    budget_ms: float | None,
    jobs: int,
    options: dict[str, Any],
    as_json: bool,
) -> None:
    """Play bots against each other, one a seat, replaying each deal with the seats rotated.

    A level that isn't installed is asked over NATS: the one named, or your own `emptyseat up`.
    """
    with closing(OutsideBots(local_discovery.some_bus(bus))) as on_bus:
        players = [on_bus.player(game, name) for name in bots]
        arena = Arena(find_game(game), players, rounds, seed, options, budget_ms)
        if on_bus.seated:
            run(replace(arena, rounds=1))  # Finds a level that nobody serves.
            on_bus.close()  # Each job makes a connection of its own.
        with progress("Rounds", rounds) as advance:
            result = run(arena, jobs, advance)
    if as_json:
        print_json(result)
    else:
        _show(result)


def _show(result: Result) -> None:
    print_table(["Bot", "Mean score", "Lost", "Won", "Think p99"], map(_row, result.bots))
    kernels = "compiled" if result.compiled else "NOT compiled"
    click.echo(
        f"\n{result.rounds:,} rounds in {result.cpu_seconds:.1f} CPU seconds; kernels {kernels}."
    )


def _row(bot: Standing) -> list[str]:
    interval = "" if bot.mean_score_ci95 is None else f" ± {bot.mean_score_ci95:.3f}"
    return [
        bot.bot,
        f"{bot.mean_score:+.3f}{interval}",
        f"{bot.loss_rate:.2%}",
        f"{bot.win_rate:.2%}",
        f"{bot.think_ms_p99:.3f} ms",
    ]
