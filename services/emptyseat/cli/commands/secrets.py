import json

import click

from emptyseat.cli import settings
from emptyseat.games import game_names
from emptyseat.tools.stack.accounts import users
from emptyseat.tools.stack.secret_files import new_secret

_OUR_OWN = ("EMPTYSEAT_API_KEY", "EMPTYSEAT_TOKEN_SECRET", "EMPTYSEAT_DEALER_TOKEN")
_OF_THE_SHIPPED_DATABASE = "POSTGRES_PASSWORD"
_BETWEEN_NATS_NODES = "NATS_PASSWORD_ROUTES"


@click.command(
    "secrets", epilog="Example: emptyseat secrets --kubernetes | kubectl create -n emptyseat -f -"
)
@click.option("--kubernetes", is_flag=True, help="As Secret objects, in place of NAME=value lines.")
@settings.outside_bots
def command(kubernetes: bool, outside_bots: list[tuple[str, str]]) -> None:
    """Print a new, random value for every secret that a deployment needs."""
    passwords = [user.password_variable for user in users(game_names(), outside_bots)]
    # Two Secrets, so that NATS can take all of one and learn nothing of the other.
    groups = {
        "emptyseat": (*_OUR_OWN, _OF_THE_SHIPPED_DATABASE),
        "nats-passwords": (*passwords, _BETWEEN_NATS_NODES),
    }
    made = {group: {name: new_secret() for name in names} for group, names in groups.items()}
    if kubernetes:
        items = [
            {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": group}, "stringData": data}
            for group, data in made.items()
        ]
        click.echo(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, indent=2))
    else:
        for data in made.values():
            click.echo("\n".join(f"{name}={value}" for name, value in data.items()))
