"""The SQL of archived matches. Each function takes a connection from `Database`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, select, tuple_, update

from emptyseat.archiver import forms, numbering
from emptyseat.archiver.database import insert_all
from emptyseat.archiver.schema import matches, microseconds, player_key, seats
from emptyseat.stored.result import result_of
from emptyseat.stored.table import StoredTable, Unreadable, as_time, read_table

Place = tuple[int, ...]


class Row(NamedTuple):
    """A match, ready to insert."""

    table_id: str
    result_id: str
    result: str
    stored: str
    ended: int
    player_keys: list[str]
    form_changes: list[forms.Change]


class Listed(NamedTuple):
    place: Place
    result: str


def row_of(stored: StoredTable) -> Row:
    ended_at = as_time(stored.ended_at or stored.stepped_at)
    assert ended_at is not None
    result, ended = result_of(stored), microseconds(max(0, ended_at.timestamp()))
    return Row(
        stored.id,
        stored.result_id,
        _as_json(result),
        _as_json(stored),
        ended,
        [player_key(player_id) for player_id in stored.player_ids()],
        forms.changes(result, ended) if stored.settings.adaptive_form else [],
    )


def add(connection: Connection, rows: Sequence[Row], now: float, journal: int = 0) -> list[int]:
    """Inserts the matches that are new, counts them in forms, and returns their numbers."""
    known = archived(connection, {row.table_id for row in rows})
    new = {row.result_id: row for row in rows if row.result_id not in known}.values()
    if not new:
        return []
    numbered = dict(zip(numbering.take(connection, len(new), now, journal), new, strict=True))
    insert_all(
        connection,
        matches,
        [
            {
                "number": number,
                "table_id": row.table_id,
                "result_id": row.result_id,
                "result": row.result,
                "stored": row.stored,
            }
            for number, row in numbered.items()
        ],
    )
    taken = [
        {"player_key": key, "ended": row.ended, "number": number}
        for number, row in numbered.items()
        for key in row.player_keys
    ]
    insert_all(connection, seats, taken)
    forms.apply(connection, [change for row in new for change in row.form_changes])
    return list(numbered)


def archived(connection: Connection, table_ids: Collection[str]) -> dict[str, str]:
    """The matches that were played under these ids: each one's result's id, with its table's id."""
    query = select(matches.c.result_id, matches.c.table_id).where(matches.c.table_id.in_(table_ids))
    return {row.result_id: row.table_id for row in connection.execute(query)}


def archived_within(
    connection: Connection, table_ids: Collection[str], seconds: float, now: float
) -> set[str]:
    """Those of the tables that were archived that near to now. A wrong clock can put one ahead."""
    near = matches.c.number.between(microseconds(now - seconds), microseconds(now + seconds))
    query = select(matches.c.table_id).where(matches.c.table_id.in_(table_ids), near)
    return set(connection.scalars(query))


def latest_stored(connection: Connection, table_id: str) -> str:
    """The last match under an id, in today's version if it can be read, or else as it is stored."""
    rows = connection.execute(select(matches).where(matches.c.table_id == table_id)).all()
    if not rows:
        return ""
    row = max(rows, key=lambda each: each.number)
    try:
        return _as_json(read_table(row.stored.encode(), table_id, finished=True, result=row.result))
    except Unreadable:
        return str(row.stored)


def results(connection: Connection, after: Place, limit: int) -> list[Listed]:
    """Oldest first."""
    number = matches.c.number
    query = select(number, matches.c.result).where(number > after[0]).order_by(number).limit(limit)
    return [Listed((row.number,), row.result) for row in connection.execute(query)]


def history(
    connection: Connection, player_id: str, after: Place | None, limit: int
) -> list[Listed]:
    """A player's results, newest first."""
    query = (
        select(seats.c.ended, seats.c.number, matches.c.result)
        .join(matches)
        .where(seats.c.player_key == player_key(player_id))
        .order_by(seats.c.ended.desc(), seats.c.number.desc())
        .limit(limit)
    )
    if after:
        query = query.where(tuple_(seats.c.ended, seats.c.number) < after)
    return [Listed((row.ended, row.number), row.result) for row in connection.execute(query)]


def played_by(connection: Connection, key: str, before: int | None, limit: int) -> dict[int, str]:
    """Some of the matches that hold a player's key: each one's number, with its table's id."""
    query = (
        select(matches.c.number, matches.c.table_id)
        .join(seats)
        .where(seats.c.player_key == key)
        .limit(limit)
    )
    if before:
        query = query.where(seats.c.number < before)
    return {row.number: row.table_id for row in connection.execute(query)}


def erase_from(stored: StoredTable, key: str) -> bool:
    """Erases the player who has this key. False if there was none."""
    return any(stored.erase(each) for each in stored.player_ids() if player_key(each) == key)


def erase(connection: Connection, key: str, numbers: Collection[int]) -> int:
    """Rewrites these matches without a player, and returns how many results that changed."""
    changed = 0
    for row in connection.execute(select(matches).where(matches.c.number.in_(numbers))).all():
        stored = read_table(row.stored.encode(), row.table_id, finished=True, result=row.result)
        erase_from(stored, key)
        result = msgspec.json.decode(row.result)
        for seat in result["seats"]:
            if seat["player_id"] and player_key(seat["player_id"]) == key:
                seat |= {"player_id": None, "name": "", "rating": None}
                changed += 1
        this_match = update(matches).where(matches.c.number == row.number)
        connection.execute(this_match.values(stored=_as_json(stored), result=_as_json(result)))
    theirs = seats.c.player_key == key
    connection.execute(delete(seats).where(theirs, seats.c.number.in_(numbers)))
    return changed


def expire(connection: Connection, before: float, limit: int) -> int:
    """Deletes some of the matches that were archived before a time, and returns how many."""
    number = matches.c.number
    oldest = select(number).where(number < microseconds(before)).order_by(number).limit(limit)
    return connection.execute(delete(matches).where(number.in_(oldest))).rowcount


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
