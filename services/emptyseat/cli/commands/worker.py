import click

from emptyseat.bots import Bot, bots_of
from emptyseat.bots.registry import split_name
from emptyseat.bus.connection import BusSettings
from emptyseat.cli import settings
from emptyseat.cli.settings import read_with, setting
from emptyseat.errors import BadInput, unknown
from emptyseat.games import find_game, game_names
from emptyseat.runtime.service import ProcessSettings, run_service
from emptyseat.worker.cpus import usable_cpus
from emptyseat.worker.service import Worker


def _read_games(names: tuple[str, ...]) -> list[str]:
    return game_names() if "all" in names else [find_game(n).name for n in dict.fromkeys(names)]


@click.command(
    "worker", epilog="Example: emptyseat worker --game thulla --level hard --level expert"
)
@setting(
    "--game",
    "games",
    multiple=True,
    required=True,
    callback=read_with(_read_games),
    help="May repeat, or be `all`.",
)
@setting("--level", "levels", multiple=True, required=True, help="May repeat, or be `all`.")
@setting("--threads", type=click.IntRange(1, 256), help="For searches. By default, the CPU limit.")
@settings.service_settings(ops_port=9104)
def command(
    bus: BusSettings,
    process: ProcessSettings,
    games: list[str],
    levels: tuple[str, ...],
    threads: int | None,
) -> None:
    """Run a worker, which answers views with moves."""
    bots = _bots(games, levels)
    run_service(lambda: Worker(bus, bots, threads or usable_cpus()), Worker.name, process)


def _bots(games: list[str], names: tuple[str, ...]) -> list[Bot]:
    bots = [bot for game in games for bot in bots_of(game).values()]
    try:
        levels = [_level_of(name, bots) for name in names if name != "all"]
    except BadInput as error:
        raise click.BadParameter(str(error), param_hint="--level (EMPTYSEAT_LEVEL)") from None
    return [bot for bot in bots if bot.level in levels or "all" in names]


def _level_of(name: str, bots: list[Bot]) -> str:
    """The level that serves a bot such as `rated:1350`, along with all its other ratings."""
    level, character = split_name(name)
    serving = [bot for bot in bots if bot.level == level]
    if not serving:
        raise unknown("level", level, dict.fromkeys(bot.level for bot in bots))
    for bot in serving:
        bot.check_character(character)
    return level
