from collections.abc import Sequence

import click

from emptyseat import dealing
from emptyseat.analysis.bot_check import UNCHECKED, USUAL_CPU_SECONDS, BotCheck, check_bots
from emptyseat.cli.inputs import Number, record_file
from emptyseat.cli.output import json_option, print_json, print_table
from emptyseat.errors import BadInput, plain, quoted
from emptyseat.games import Record, replay
from emptyseat.games.bot_log import RecordedBots
from emptyseat.games.verify import mismatches


@click.command("verify", epilog="Example: emptyseat verify game.json --seat-salt 0=6c75636b79")
@click.argument("file")
@click.option("--commitment", metavar="HEX", help="The commitment that you saw before the deal.")
@click.option(
    "--seat-salt", "salts", metavar="SEAT=HEX", multiple=True, help="A salt that a seat gave."
)
@click.option("--bots", is_flag=True, help="Also make each bot's moves again, from its view alone.")
@click.option(
    "--cpu-seconds",
    type=Number(0, min_open=True),
    default=USUAL_CPU_SECONDS,
    help="With --bots, the CPU time after which it gives up.",
)
@json_option
def command(
    file: str,
    commitment: str | None,
    salts: Sequence[str],
    bots: bool,
    cpu_seconds: float,
    as_json: bool,
) -> None:
    """Check that a record was dealt from its committed seed, and played by the rules."""
    seen = None if commitment is None else dealing.read_digest(commitment, "--commitment")
    given = _read_salts(salts)
    with record_file(file) as record:
        found = mismatches(record, seen, given, ended=False)
        check = check_bots(record, cpu_seconds) if bots else None
    counts: dict[str, object] = {}
    if check:
        found += check.mismatches
        counts = {"bot_moves_checked": check.checked, "bot_moves_unchecked": check.unchecked}
        if named := sorted(check.releases - {""}):
            counts["check_with"] = named
    if as_json:
        print_json({"fair": not found, "mismatches": found, **counts})
    else:
        if found:
            click.echo("\n".join(["Not shown to be fair:", *(f"- {each}" for each in found)]))
        else:
            _show_fair(record, commitment_given=seen is not None)
        if check and record.bots:
            _show_bots(check, record.bots)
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


def _show_bots(check: BotCheck, bots: RecordedBots) -> None:
    if not check.by_seat:
        click.echo("No bot had a choice to make.")
        return
    rows = []
    for seat, outcomes in sorted(check.by_seat.items()):
        name = plain(bots.seats[seat] or f"{bots.stand_in}, standing in")
        if seat in bots.dropped_in:
            name += f", until turn {bots.dropped_in[seat]}"
        same, different = outcomes["same"], outcomes["differs"]
        rows.append([seat, name, same, different, outcomes.total() - same - different])
    click.echo("\nThe bots' moves, made again from each seat's view alone:")
    print_table(["Seat", "Bot", "The same", "Different", "Unchecked"], rows)
    for cause, count in check.unchecked.items():
        click.echo(f"Unchecked: {count} {UNCHECKED[cause]}.")
    for release in sorted(check.releases - {""}):
        click.echo(f"To check those of {plain(release)}, install that, with the weights it had.")
    if "" in check.releases:
        click.echo("Some name no release, so emptyseat 0.1.0 made or stored them.")
    click.echo("The bots' entropy and the work that they did are the server's word.")
