"""The SQL of webhooks that are still to be sent.

The queue holds only a match's number. The result is read at each try, so erasures apply to it.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, case, delete, func, select, update

from emptyseat.archiver.database import insert_all
from emptyseat.archiver.schema import matches, microseconds, webhooks


class Unsent(NamedTuple):
    number: int
    tries: int
    """How many have failed."""
    result_id: str
    result: str


def add(connection: Connection, numbers: Collection[int], now: float) -> None:
    rows = [{"number": number, "due": microseconds(now), "tries": 0} for number in numbers]
    insert_all(connection, webhooks, rows)


def any_due(connection: Connection, now: float) -> bool:
    first = connection.scalar(select(func.min(webhooks.c.due)))
    return first is not None and first <= microseconds(now)


def claim(connection: Connection, now: float, until: float, limit: int) -> list[Unsent]:
    """Takes those that are due. If they aren't settled, they come due again at `until`."""
    query = (
        select(webhooks.c.number, webhooks.c.tries, matches.c.result_id, matches.c.result)
        .join(matches)
        .where(webhooks.c.due <= microseconds(now))
        .order_by(webhooks.c.due)
        .limit(limit)
    )
    claimed = [Unsent(*row) for row in connection.execute(query)]
    theirs = webhooks.c.number.in_([each.number for each in claimed])
    connection.execute(update(webhooks).where(theirs).values(due=microseconds(until)))
    return claimed


def settle(connection: Connection, sent: Collection[int], retry_at: Mapping[int, float]) -> None:
    connection.execute(delete(webhooks).where(webhooks.c.number.in_(sent)))
    if retry_at:
        due = case({n: microseconds(at) for n, at in retry_at.items()}, value=webhooks.c.number)
        failed = update(webhooks).where(webhooks.c.number.in_(list(retry_at)))
        connection.execute(failed.values(due=due, tries=webhooks.c.tries + 1))


def longest_wait(connection: Connection, now: float) -> float:
    """The seconds since the oldest unsent result was archived."""
    oldest = connection.scalar(select(func.min(webhooks.c.number)))
    return 0 if oldest is None else max(0, now - oldest / 1e6)
