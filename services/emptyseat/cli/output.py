"""Results go to stdout, as a table or as JSON. Progress goes to stderr."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click
import msgspec
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def console(*, stderr: bool = False) -> Console:
    # No markup: users' text stays text.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(result: object) -> None:
    click.echo(msgspec.json.encode(result))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar, and the function that moves it on."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console(stderr=True), refresh_per_second=4) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)
