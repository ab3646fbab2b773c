"""The SQL that numbers matches and erasures, and knows whether the database has them all."""

from sqlalchemy import Connection, func, select

from emptyseat.archiver import marks
from emptyseat.archiver.schema import matches, microseconds


def whole_through(connection: Connection) -> int:
    """The number up to which nothing is missing. Writes were lost if the journal is past it."""
    return marks.get(connection, "whole_through") or 0


def last_match(connection: Connection) -> int:
    return connection.scalar(select(func.max(matches.c.number))) or 0


def take(connection: Connection, count: int, now: float, journal: int) -> range:
    """New numbers, above any that a reader can have passed. `journal` is its latest.

    Writers take turns, so numbers become visible in order and a cursor skips none. They keep up
    with the clock, so they also say about when something happened.
    """
    whole = whole_through(connection)
    first = max(microseconds(now), 1 + max(last_match(connection), whole, journal))
    numbers = range(first, first + count)
    if whole >= journal:
        marks.put(connection, "whole_through", numbers[-1])
    return numbers


def call_whole(connection: Connection, journal: int) -> None:
    """Says that what was lost up to the journal's number is back."""
    whole = max(journal, last_match(connection), whole_through(connection))
    marks.put(connection, "whole_through", whole)
