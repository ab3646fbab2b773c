from collections.abc import Sequence
from datetime import UTC, datetime

import click

from emptyseat.api.results import ListedTable
from emptyseat.api.tables import SeatInfo, TableInfo
from emptyseat.cli import local_discovery
from emptyseat.cli.output import json_option, print_json, print_table
from emptyseat.cli.running import run
from emptyseat.cli.settings import setting
from emptyseat.client import Client
from emptyseat.errors import BadInput, plain


@click.command("tables", epilog="Example: emptyseat tables --game thulla")
@click.argument("table", required=False)
@click.option("--game", help="List only this game's tables.")
@setting("--connect", metavar="ADDR", help="The gateway. By default, your own `emptyseat up`.")
@local_discovery.api_key
@json_option
def command(
    table: str | None, game: str | None, connect: str | None, api_key: str | None, as_json: bool
) -> None:
    """List the live tables, or show one: who sits where, whose turn it is, and since when."""

    async def fetch() -> Sequence[TableInfo]:
        async with local_discovery.gateway_client(connect, api_key, patience=0) as client:
            return [await client.table(table.strip())] if table else await _every(client, game)

    tables = run(fetch())
    if table and game not in (None, tables[0].game):
        raise BadInput(f"--game: that is a table of {plain(tables[0].game)}")
    if as_json:
        print_json({"tables": tables})
    elif table:
        _show_one(tables[0])
    elif tables:
        _show_all(tables)
    else:
        click.echo("No table is live.")


async def _every(client: Client, game: str | None) -> list[ListedTable]:
    page = await client.live_tables(game=game, limit=1000)
    tables = page.tables
    while page.next:
        page = await client.live_tables(game=game, after=page.next, limit=1000)
        tables += page.tables
    return tables


def _show_all(tables: Sequence[TableInfo]) -> None:
    rows = []
    for table in tables:
        people = sum(bool(seat and not seat.bot) for seat in table.seats)
        mover = "" if table.to_move is None else table.to_move
        waited = _since(table.moved_at)
        game = plain(table.game)
        rows.append([table.id, game, _stage(table), people, table.turn, mover, waited])
    print_table(["Table", "Game", "Stage", "People", "Turn", "Seat", "For"], rows)


def _show_one(table: TableInfo) -> None:
    closed = f" ({plain(table.closed)})" if table.closed else ""
    click.echo(f"{table.id}: {table.game}, {_stage(table)}{closed}, after {table.turn} moves.\n")
    scores = [*map(str, table.scores)] if table.scores else [""] * len(table.seats)
    rows = [[n, *_who(seat), scores[n]] for n, seat in enumerate(table.seats)]
    print_table(["Seat", "Name", "Player", "Status", "Score"], rows)
    if table.paused:
        click.echo(f"\nEvery person is away, and nobody has moved for {_since(table.moved_at)}.")
    elif table.to_move is not None:
        click.echo(f"\nSeat {table.to_move} has been to move for {_since(table.moved_at)}.")


def _stage(table: TableInfo) -> str:
    if isinstance(table, ListedTable) and table.set_aside:
        return "set aside"
    return "paused" if table.paused else table.stage


def _who(seat: SeatInfo | None) -> list[str]:
    if seat is None:
        return ["", "", "empty"]
    player = f"bot {seat.bot}" if seat.bot else seat.player_id or "(erased)"
    return [plain(seat.name), plain(player), seat.status]


def _since(moment: datetime | None) -> str:
    if moment is None:
        return "?"
    minutes, seconds = divmod(max(0, round((datetime.now(UTC) - moment).total_seconds())), 60)
    return f"{minutes}m{seconds:02}s" if minutes else f"{seconds}s"
