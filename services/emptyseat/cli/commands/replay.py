from collections import deque
from pathlib import Path
from typing import Any

import click

from emptyseat.cli import telling
from emptyseat.cli.inputs import check_seat, record_file
from emptyseat.cli.output import json_option, print_json, print_table
from emptyseat.cli.pictures import save_picture, svg_option
from emptyseat.games import Event, replay
from emptyseat.games.match import Match

# A picture plays only the end of a longer match, which keeps it to a few megabytes.
_EVENTS_DRAWN = 1500


@click.command("replay", epilog="Example: emptyseat replay game.json --seat 0")
@click.argument("file")
@click.option("--seat", type=int, help="Also show what this seat sees.")
@click.option("--moves", "tell", is_flag=True, help="Tell the match move by move.")
@click.option("--until", type=int, metavar="N", help="Stop once N moves have been made.")
@svg_option
@json_option
def command(
    file: str, seat: int | None, tell: bool, until: int | None, svg: Path | None, as_json: bool
) -> None:
    """Referee a record and report its last position. FILE may be - for standard input."""
    events: deque[Event] = deque(maxlen=_EVENTS_DRAWN)

    def watch(match: Match) -> None:
        if svg:
            events.extend(match.state.events())
        if teller:
            teller.watch(match)

    with record_file(file) as whole:
        record = whole if until is None else telling.until(whole, until)
        teller = telling.Teller(record) if tell else None
        match = replay(record, watch)
    check_seat(seat, match.seats)
    state = match.state
    if svg:
        save_picture(match.game.draw_replay(state.view(0), events), svg, file)
    result: dict[str, Any] = {
        "finished": state.finished,
        "to_move": state.to_move,
        "legal": state.legal(),
        "scores": state.scores(),
        **state.report(),
    }
    if seat is not None:
        result["view"] = state.view(seat)
    if teller:
        result["moves"] = teller.moves
    if as_json:
        print_json(result)
    else:
        if teller:
            click.echo("\n".join([*teller.lines(), ""]))
        _show(match, result)


def _show(match: Match, result: dict[str, Any]) -> None:
    hands = result.get("hands")
    rows = [[seat, score] for seat, score in enumerate(result["scores"])]
    if hands:
        rows = [[*row, " ".join(hand)] for row, hand in zip(rows, hands, strict=True)]
    print_table(["Seat", "Score", "Hand"] if hands else ["Seat", "Score"], rows)
    view = result.get("view") or (None if any(hands or ()) else match.state.view(0))
    if view is not None:
        click.echo("\n".join(["", f"As seat {view.seat} sees it:", *match.game.sketch(view)]))
    click.echo(f"\nAfter {len(match.moves)} moves, {_standing(match)}")


def _standing(match: Match) -> str:
    state = match.state
    if state.finished:
        return "the match is over."
    if state.to_move is None:
        return "the next hand needs a deal that the record doesn't have."
    return f"seat {state.to_move} is to move: {', '.join(state.legal()) or match.game.move_help}"
