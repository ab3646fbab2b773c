"""Arguments that several commands share."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from emptyseat.bots.bot import MAX_BUDGET_MS
from emptyseat.errors import BadInput, plain, quoted
from emptyseat.games import Record, read_record
from emptyseat.games.record import MAX_RECORD_BYTES


class Number(click.FloatRange):
    """A range that refuses NaN too, which click's own lets through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{number} is not a finite number.", param, ctx)
        return number


budget_option = click.option(
    "--budget-ms",
    type=Number(0, MAX_BUDGET_MS, min_open=True),
    help="Thinking time a move. Without it, a search does a fixed amount of work.",
)


def _read_options(
    ctx: click.Context, param: click.Parameter, pairs: Sequence[str]
) -> dict[str, Any]:
    options = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(pair)} is not name=value")
        try:
            options[name.strip()] = json.loads(text.lower() if text.isalpha() else text)
        except (ValueError, RecursionError):
            options[name.strip()] = text.strip()
    return options


table_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_options,
    help="A table option of the game. May repeat.",
)


def check_seat(seat: int | None, seats: int) -> None:
    if seat is not None and not 0 <= seat < seats:
        raise BadInput(f"--seat {seat}: this table's seats are 0 to {seats - 1}")


@contextmanager
def naming_file_errors(name: str) -> Iterator[None]:
    """Turns an OSError into BadInput that begins with `name`."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{plain(name)}: {error.strerror}") from None


@contextmanager
def record_file(path: str) -> Iterator[Record]:
    """The record in a file, or on stdin for `-`. Any BadInput within gets the file's name."""
    name = "standard input" if path == "-" else plain(path)
    with naming_file_errors(name), click.open_file(path, "rb") as file:
        data = file.read(MAX_RECORD_BYTES + 1)
    try:
        yield read_record(data)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
