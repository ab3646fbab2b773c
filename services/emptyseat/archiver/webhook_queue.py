"""The SQL of webhooks that are still to be sent.

For a result, the queue holds only the match's number. The result is read at each try, so erasures
apply to it. A turn is held whole, until it is sent, its deadline passes or its player is erased.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, case, delete, func, insert, literal, select, update

from emptyseat.archiver import marks, numbering
from emptyseat.archiver.database import insert_all
from emptyseat.archiver.schema import matches, microseconds, player_key, webhooks
from emptyseat.bus.turns import StoredTurn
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


def add_turns(connection: Connection, turns: Collection[StoredTurn], now: float) -> None:
    """Queues those that aren't queued, unless no archiver has ever had a webhook."""
    if marks.get(connection, "queued_through") is None:
        return
    new = {turn.id: turn.event for turn in turns}
    for queued in connection.scalars(select(webhooks.c.id).where(webhooks.c.id.in_(list(new)))):
        del new[queued]
    at = microseconds(now)
    rows = [
        {
            "id": webhook_id,
            "since": at,
            "due": at,
            "tries": 0,
            "body": msgspec.json.encode(event).decode(),
            "player_key": player_key(event.data.player_id),
            "deadline": microseconds(event.data.deadline.timestamp()),
        }
        for webhook_id, event in new.items()
    ]
    insert_all(connection, webhooks, rows)


def has_overdue(connection: Connection, now: float) -> bool:
    first = connection.scalar(select(func.min(webhooks.c.deadline)))
    return first is not None and first < microseconds(now)


def drop_overdue(connection: Connection, now: float) -> None:
    connection.execute(delete(webhooks).where(webhooks.c.deadline < microseconds(now)))


def erase_turns(connection: Connection, key: str, before: int | None = None) -> None:
    """Drops all of a player's turns, or those queued before an erasure of that number."""
    theirs = delete(webhooks).where(webhooks.c.player_key == key)
    connection.execute(theirs if before is None else theirs.where(webhooks.c.since <= before))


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
        .outerjoin(matches)
        .where(webhooks.c.due <= microseconds(now))
        .order_by(webhooks.c.due, webhooks.c.since)
        .limit(limit)
    )
    claimed = [Post(row.id, row.tries, _body(row)) for row in connection.execute(query)]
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


def _body(row: Row[Any]) -> bytes:
    if row.body:
        return str(row.body).encode()
    at = msgspec.json.decode(row.result, type=_Ended).ended_at or as_time(row.since / 1e6)
    return msgspec.json.encode(
        {"type": "table.ended", "timestamp": at, "data": msgspec.Raw(row.result)}
    )
