from pathlib import Path

import click

from emptyseat.bots import Ask, find_bot
from emptyseat.bots.bot import mix
from emptyseat.cli.inputs import budget_option, record_file
from emptyseat.cli.output import json_option, print_json, print_table
from emptyseat.cli.pictures import save_picture, svg_option
from emptyseat.errors import BadInput
from emptyseat.games import replay

_CANDIDATES_LISTED = 20


@click.command("suggest", epilog="Example: emptyseat suggest game.json --bot expert")
@click.argument("file")
@click.option("--bot", "name", default="expert", help="Such as hard, hard:vikram or rated:1350.")
@click.option("--seed", type=int, default=0, help="Seeds the bot's own chance.")
@budget_option
@svg_option
@json_option
def command(
    file: str, name: str, seed: int, budget_ms: float | None, svg: Path | None, as_json: bool
) -> None:
    """The move that a bot makes in a record's last position, and why."""
    with record_file(file) as record:
        match = replay(record)
        seat = match.state.to_move
        if seat is None:
            why = "the match is over" if match.state.finished else "the next hand has no deal"
            raise BadInput(f"nobody is to move: {why}")
    bot, character = find_bot(match.game.name, name)
    ask = Ask(entropy=mix(seed), turn=len(match.moves), budget_ms=budget_ms, character=character)
    view = match.state.view(seat)
    decision = bot.choose(view, ask)
    if svg:
        weighed = [candidate.move for candidate in decision.candidates]
        save_picture(match.game.draw_choice(view, decision.move, weighed), svg, file)
    if as_json:
        print_json(decision)
        return
    click.echo(f"Seat {seat} plays {decision.move}: {decision.reason.replace('_', ' ')}")
    if decision.candidates:
        click.echo()
        listed = decision.candidates[:_CANDIDATES_LISTED]
        print_table(["Move", "Value"], [(c.move, f"{c.value:.3f}") for c in listed])
        if more := len(decision.candidates) - len(listed):
            click.echo(f"and {more} more, which --json lists")
