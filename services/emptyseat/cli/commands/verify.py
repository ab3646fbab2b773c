from collections.abc import Sequence

import click

from emptyseat import dealing
from emptyseat.cli.inputs import record_file
from emptyseat.cli.output import json_option, print_json
from emptyseat.errors import BadInput, quoted
from emptyseat.games import Record, replay
from emptyseat.games.verify import mismatches


@click.command("verify", epilog="Example: emptyseat verify game.json --seat-salt 0=6c75636b79")
@click.argument("file")
@click.option("--commitment", metavar="HEX", help="The commitment that you saw before the deal.")
@click.option(
    "--seat-salt", "salts", metavar="SEAT=HEX", multiple=True, help="A salt that a seat gave."
)
@json_option
def command(file: str, commitment: str | None, salts: Sequence[str], as_json: bool) -> None:
    """Check that a record was dealt from its committed seed, and played by the rules."""
    seen = None if commitment is None else dealing.read_digest(commitment, "--commitment")
    given = _read_salts(salts)
    with record_file(file) as record:
        found = mismatches(record, seen, given, ended=False)
    if as_json:
        print_json({"fair": not found, "mismatches": found})
    elif found:
        click.echo("\n".join(["Not shown to be fair:", *(f"- {each}" for each in found)]))
    else:
        _show_fair(record, commitment_given=seen is not None)
    if found:
        raise SystemExit(1)


def _read_salts(pairs: Sequence[str]) -> dict[int, bytes]:
    salts = {}
    for pair in pairs:
        number, equals, text = pair.partition("=")
        try:
            seat = int(number if equals else "")
        except ValueError:
            raise BadInput(f"--seat-salt {quoted(pair)} is not SEAT=HEX, such as 0=00ff") from None
        if seat in salts:
            raise BadInput(f"--seat-salt gives seat {seat} twice")
        salts[seat] = dealing.read_seat_salt(text, f"--seat-salt {seat}")
    return salts


def _show_fair(record: Record, *, commitment_given: bool) -> None:
    click.echo(f"Fair: the seed matches its commitment, and {len(record.moves)} moves are legal.")
    if record.closed is not None:
        click.echo(f"The table was closed early: {quoted(record.closed)}.")
    elif not replay(record).state.finished:
        click.echo("The moves stop before the match ends, which an exported record's never do.")
    if not commitment_given:
        click.echo("That is the record's own commitment. Pass the one you saw as --commitment.")
