"""The SQL of webhooks that are still to be sent.

The queue holds only a match's number. The result is read at each try, so erasures apply to it.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, case, delete, func, insert, literal, select, update

from emptyseat.archiver import marks, numbering
from emptyseat.archiver.schema import matches, microseconds, webhooks
from emptyseat.stored.table import as_time


class Post(NamedTuple):
    id: str
    tries: int
    """How many have failed."""
    body: bytes


class _Ended(msgspec.Struct):
    ended_at: str | None


def add_new_results(connection: Connection) -> None:
    """Queues the results since the last call, whoever archived them. The first call queues none."""
    through, last = marks.get(connection, "queued_through"), numbering.last_match(connection)
    if through is not None:
        number = matches.c.number
        new = select(matches.c.result_id, number, number, literal(0), literal(0))
        columns = ["id", "number", "since", "due", "tries"]
        connection.execute(insert(webhooks).from_select(columns, new.where(number > through)))
    marks.put(connection, "queued_through", max(last, through or 0))


def has_work(connection: Connection, now: float) -> bool:
    """Whether `claim` would do anything. Asking takes no turn at writing."""
    through = marks.get(connection, "queued_through")
    if through is None or through < numbering.last_match(connection):
        return True
    first = connection.scalar(select(func.min(webhooks.c.due)))
    return first is not None and first <= microseconds(now) and not _paused(connection, now)


def claim(connection: Connection, now: float, until: float, limit: int) -> list[Post]:
    """Takes those that are due. If they aren't settled, they come due again at `until`."""
    add_new_results(connection)
    if _paused(connection, now):
        return []
    query = (
        select(webhooks, matches.c.result)
        .join(matches)
        .where(webhooks.c.due <= microseconds(now))
        .order_by(webhooks.c.due, webhooks.c.since)
        .limit(limit)
    )
    claimed = [
        Post(row.id, row.tries, _table_ended(row.result, row.since))
        for row in connection.execute(query)
    ]
    theirs = webhooks.c.id.in_([post.id for post in claimed])
    connection.execute(update(webhooks).where(theirs).values(due=microseconds(until)))
    return claimed


def settle(
    connection: Connection, sent: Collection[str], retry_at: Mapping[str, float], quiet_until: float
) -> None:
    """Records how posts went. No archiver claims any more before `quiet_until`."""
    connection.execute(delete(webhooks).where(webhooks.c.id.in_(sent)))
    if retry_at:
        due = case({post: microseconds(at) for post, at in retry_at.items()}, value=webhooks.c.id)
        failed = update(webhooks).where(webhooks.c.id.in_(list(retry_at)))
        connection.execute(failed.values(due=due, tries=webhooks.c.tries + 1))
    if quiet_until and not _paused(connection, quiet_until):
        marks.put(connection, "quiet_until", microseconds(quiet_until))


def longest_wait(connection: Connection, now: float) -> float:
    """The seconds for which the oldest unsent post has waited."""
    oldest = connection.scalar(select(func.min(webhooks.c.since)))
    return 0 if oldest is None else max(0, now - oldest / 1e6)


def _paused(connection: Connection, at: float) -> bool:
    return (marks.get(connection, "quiet_until") or 0) > microseconds(at)


def _table_ended(result: str, archived: int) -> bytes:
    at = msgspec.json.decode(result, type=_Ended).ended_at or as_time(archived / 1e6)
    return msgspec.json.encode(
        {"type": "table.ended", "timestamp": at, "data": msgspec.Raw(result)}
    )
