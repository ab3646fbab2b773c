import click

from emptyseat import dealing
from emptyseat.cli.output import json_option, print_json


@click.command(
    "shuffle", epilog="Example: emptyseat shuffle --seed $SEED --salt $SALT --number 0 --size 52"
)
@click.option("--seed", metavar="HEX", required=True, help="The match's seed, 32 bytes.")
@click.option(
    "--salt", metavar="HEX", required=True, help="The hash of all the seats' salts, 32 bytes."
)
@click.option(
    "--number",
    type=click.IntRange(0, dealing.MAX_SHUFFLE_NUMBER),
    default=0,
    help="Which of the match's shuffles.",
)
@click.option(
    "--size", type=click.IntRange(1, dealing.MAX_SHUFFLE_SIZE), default=52, help="How many items."
)
@json_option
def command(seed: str, salt: str, number: int, size: int, as_json: bool) -> None:
    """Print one shuffle exactly as the dealer makes it, and the seed's commitment."""
    secret = dealing.read_digest(seed, "--seed")
    order = dealing.shuffle(secret, dealing.read_digest(salt, "--salt"), number, size)
    commitment = dealing.commitment(secret).hex()
    if as_json:
        print_json({"order": order, "commitment": commitment})
    else:
        click.echo(f"Commitment  {commitment}\nOrder       {' '.join(map(str, order))}")
