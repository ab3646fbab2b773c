import shlex
from collections.abc import Mapping, Sequence

import click

from emptyseat.analysis.choices import Choice, choices
from emptyseat.analysis.review import Reviewed, Reviewer, costliest_first
from emptyseat.cli.inputs import budget_option, check_seat, record_file
from emptyseat.cli.output import json_option, print_json, print_table, progress
from emptyseat.errors import plain
from emptyseat.games.game import AnyGame
from emptyseat.games.replay import seats_of

_MOVES_LISTED = 15
_POSITIONS_SHOWN = 3


@click.command("review", epilog="Example: emptyseat review game.json --seat 0")
@click.argument("file")
@click.option("--seat", type=int, help="Only this seat's choices.")
@click.option("--bot", "name", default="expert", help="Such as hard, hard:vikram or rated:1350.")
@click.option("--seed", type=int, default=0, help="Seeds the bot's own chance.")
@budget_option
@json_option
def command(
    file: str, seat: int | None, name: str, seed: int, budget_ms: float | None, as_json: bool
) -> None:
    """What a bot would have done at each choice, why, and what the difference is worth."""
    with record_file(file) as record:
        by_turn = {each.turn: each for each in choices(record) if seat in (None, each.seat)}
    check_seat(seat, seats_of(record))
    reviewer, reviewed = Reviewer(record.game, name, seed, budget_ms), []
    with progress("Choices", len(by_turn)) as advance:
        for choice in by_turn.values():
            reviewed.append(reviewer.review(choice))
            advance(1)
    moves, judge = costliest_first(reviewed), reviewer.judge
    if as_json:
        print_json({"bot": name, "judge": judge.level, "unit": judge.unit, "moves": moves})
        return
    if not moves:
        click.echo("There is no choice to review.")
        return
    _show_seats(moves)
    click.echo(f"\nA loss is how much {judge.level} prefers the best move, from the mover's view.")
    click.echo(f"It is measured in {judge.unit or 'a scale of its own'}.")
    if costly := [each for each in moves if each.clear]:
        _show_costly(costly, by_turn, name)
        position = f"--until {costly[0].turn} --seat {costly[0].seat}"
        click.echo(f"\nTo see a turn: emptyseat replay {plain(shlex.quote(file))} {position}")


def _show_seats(moves: Sequence[Reviewed]) -> None:
    rows = []
    for seat in sorted({each.seat for each in moves}):
        own = [each for each in moves if each.seat == seat]
        forced, costly = sum(each.forced for each in own), sum(each.clear for each in own)
        loss = sum(each.loss for each in own)
        rows.append([seat, len(own), forced, costly, f"{loss:.3f}", f"{loss / len(own):.3f}"])
    print_table(["Seat", "Choices", "Made for it", "Clearly worse", "Loss", "Mean loss"], rows)


def _show_costly(costly: Sequence[Reviewed], by_turn: Mapping[int, Choice], name: str) -> None:
    game = by_turn[costly[0].turn].game
    click.echo()
    rows = [
        [m.turn, m.seat, _played(m, game), game.as_typed(m.best), f"{m.loss:.3f}", _why(m)]
        for m in costly[:_MOVES_LISTED]
    ]
    print_table(["Turn", "Seat", "Played", "Best", "Loss", "Why"], rows)
    if more := len(costly) - len(rows):
        click.echo(f"and {more} more, which --json lists")
    for each in costly[:_POSITIONS_SHOWN]:
        view = by_turn[each.turn].view
        click.echo(f"\nTurn {each.turn}, as seat {each.seat} saw it:")
        click.echo("\n".join(game.sketch(view)))
        if hand := getattr(view, "hand", ()):
            click.echo(f"Hand: {' '.join(sorted(hand, key=game.deck.index))}")
        best = game.as_typed(each.best)
        click.echo(f"Played {_played(each, game)}, where {name} plays {best}: {_why(each)}.")


def _played(move: Reviewed, game: AnyGame) -> str:
    return game.as_typed(move.played) + (" (made for the seat)" if move.forced else "")


def _why(move: Reviewed) -> str:
    return (move.habit or move.reason).replace("_", " ")
