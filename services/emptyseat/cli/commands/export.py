import click
import msgspec

from emptyseat.cli import local_discovery
from emptyseat.cli.output import json_option, print_json
from emptyseat.cli.running import run
from emptyseat.cli.settings import setting
from emptyseat.games import Record


@click.command("export", epilog="Example: emptyseat export 5f2c0e7d9a41b3c86d10ee42 > game.json")
@click.argument("table")
@click.option("--bots", is_flag=True, help="Add what `verify --bots` needs.")
@setting("--connect", metavar="ADDR", help="The gateway. By default, your own `emptyseat up`.")
@local_discovery.api_key
@json_option
def command(
    table: str, bots: bool, connect: str | None, api_key: str | None, as_json: bool
) -> None:
    """Print a finished table's record, with its seed."""

    async def fetch() -> Record:
        async with local_discovery.gateway_client(connect, api_key, patience=0) as client:
            return await client.record(table, bots=bots)

    record = run(fetch())
    if as_json:
        print_json(record)
    else:
        click.echo(msgspec.json.format(msgspec.json.encode(record)))
