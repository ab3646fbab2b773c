import click

from emptyseat.cli import settings
from emptyseat.games import game_names
from emptyseat.tools.stack.accounts import accounts_config, users


@click.command(
    "nats-config", epilog="Example: emptyseat nats-config --outside-bot thulla/mine > accounts.conf"
)
@settings.outside_bots
def command(outside_bots: list[tuple[str, str]]) -> None:
    """Print the NATS accounts: a user for each service, game's workers and outside bot."""
    click.echo(accounts_config(users(game_names(), outside_bots)), nl=False)
