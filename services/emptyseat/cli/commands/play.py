import getpass
import secrets
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from emptyseat.api.tables import DAY, LONGEST_LIVE_TURN, LONGEST_TURN
from emptyseat.bots import bots_of
from emptyseat.cli import local_discovery
from emptyseat.cli.inputs import Number, table_options
from emptyseat.cli.output import console
from emptyseat.cli.running import run
from emptyseat.errors import BadInput, plain
from emptyseat.games import find_game
from emptyseat.tools.terminal.play_session import PlaySession, WayIn
from emptyseat.tools.terminal.screen import Screen

_LONGEST_NAME = 64
_USUAL_TURN_SECONDS = 90


@click.command(
    "play",
    epilog="\b\nExamples:\n  emptyseat play euchre --bot hard\n"
    "  emptyseat play thulla --connect 127.0.0.1:8080 --code KMT4XA",
)
@click.argument("game")
@click.option("--bot", default="medium", help="Such as hard, hard:vikram or rated:1350.")
@click.option("--seats", type=int, help="By default, the game's usual number.")
@table_options
@click.option("--name", help="Yours. At a served table, it also gets you back to your seat.")
@click.option("--connect", metavar="ADDR", help="Host a table at this gateway.")
@click.option("--code", help="Join a served table by its invite code.")
@click.option("--quick-match", is_flag=True, help="Be seated with whoever else is waiting.")
@click.option("--min-people", type=click.IntRange(1, 16), help="With fewer, a search ends.")
@click.option("--avoid", metavar="NAME", multiple=True, help="Whom a search mustn't meet.")
@click.option("--table", metavar="TABLE", help="Take the seat that your --name has there.")
@click.option("--seat", type=click.IntRange(0, 15), help="Yours, at a friends' table.")
@click.option("--rematch", metavar="TABLE", help="Play a finished table again, with its --name.")
@click.option("--watch", metavar="TABLE", help="Watch a served table.")
@local_discovery.api_key
@click.option("--pace-ms", type=click.IntRange(0, 60_000), help="The bots' pause before a move.")
@click.option("--turn-seconds", type=Number(1, LONGEST_TURN), help="At a served table: 90.")
@click.option("--correspondence", is_flag=True, help="Play over days. A turn then lasts a day.")
@click.option("--drop-in", is_flag=True, help="Let people take bots' seats after play has begun.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the record to this file at the end.",
)
def command(
    game: str,
    seats: int | None,
    name: str | None,
    connect: str | None,
    code: str | None,
    quick_match: bool,
    min_people: int | None,
    avoid: tuple[str, ...],
    table: str | None,
    seat: int | None,
    rematch: str | None,
    watch: str | None,
    api_key: str | None,
    save: Path | None,
    **wishes: Any,
) -> None:
    """Play in the terminal: offline against bots, or at a served table.

    Without --connect, the flags for served tables use your own `emptyseat up`.
    """
    ways = {
        "--code": code,
        "--quick-match": quick_match or None,
        "--rematch": rematch,
        "--table": table,
        "--watch": watch,
    }
    given = [flag for flag, value in ways.items() if value is not None]
    served = connect is not None or bool(given) or wishes["correspondence"] or wishes["drop_in"]
    if len(given) > 1:
        raise BadInput(f"give {given[0]} or {given[1]}, not both")
    if seat is not None and (not served or given not in ([], ["--code"])):
        raise BadInput("--seat is for hosting with --connect, or joining with --code")
    if (min_people or avoid) and not quick_match:
        raise BadInput("--min-people and --avoid are for --quick-match")
    if table is not None and name is None:
        raise BadInput("--table needs the --name that has a seat there")
    wishes["turn_seconds"] = wishes["turn_seconds"] or (
        DAY if wishes["correspondence"] else _USUAL_TURN_SECONDS
    )
    if wishes["turn_seconds"] > LONGEST_LIVE_TURN and not wishes["correspondence"]:
        raise BadInput(f"--turn-seconds: over {LONGEST_LIVE_TURN} needs --correspondence")
    if name is not None and not 0 < len(name.strip()) <= _LONGEST_NAME:
        raise BadInput(f"--name takes 1 to {_LONGEST_NAME} characters")
    if save and not save.parent.is_dir():
        raise BadInput(f"--save {plain(str(save))}: there is no such folder")
    rules = find_game(game.strip().lower())
    unnamed = click.get_current_context().get_parameter_source("bot") is ParameterSource.DEFAULT
    if unnamed and wishes["bot"] not in bots_of(rules.name):  # A plug-in may have other levels.
        *_, wishes["bot"] = bots_of(rules.name)
    session = PlaySession(
        game=rules,
        seats=rules.read_seats(seats),
        name=plain(name.strip()) if name else _usual_name(unique=served),
        save=save,
        screen=Screen(console()),
        **wishes,
    )

    async def play_served() -> bool:
        async with local_discovery.gateway_client(connect, api_key, patience=0) as client:
            if watch is not None:
                await session.watch(client, watch)
                return True
            way_in = WayIn(
                code=code,
                quick_match=quick_match,
                rematch=rematch,
                table=table,
                seat=seat,
                min_people=min_people or 1,
                avoid=avoid,
            )
            return await session.play_served(client, way_in)

    if not served:
        run(session.practise())
    elif not run(play_served()):
        raise click.exceptions.Exit(1)


def _usual_name(*, unique: bool) -> str:
    """The login name, with a `unique` suffix for a server, which knows players by name."""
    try:
        user = plain(getpass.getuser()).capitalize()[: _LONGEST_NAME // 2]
    except (KeyError, OSError):
        user = "Player"
    return f"{user}-{secrets.token_hex(2)}" if unique else user
