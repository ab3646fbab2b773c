"""The SQL of finished tables that can't be archived. A copy of each outlasts NATS's retention."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, func, insert, select

from emptyseat.archiver.schema import set_aside


class SetAside(NamedTuple):
    table_id: str
    cause: str
    value: bytes


def add(connection: Connection, tables: Iterable[SetAside]) -> list[SetAside]:
    """Returns those that weren't there already."""
    new = []
    for table in tables:
        known = select(set_aside.c.table_id).where(set_aside.c.table_id == table.table_id)
        if connection.scalar(known) is None:
            connection.execute(insert(set_aside), table._asdict())
            new.append(table)
    return new


def remove(connection: Connection, table_ids: Collection[str]) -> None:
    connection.execute(delete(set_aside).where(set_aside.c.table_id.in_(table_ids)))


def among(connection: Connection, table_ids: Collection[str]) -> set[str]:
    query = select(set_aside.c.table_id).where(set_aside.c.table_id.in_(table_ids))
    return set(connection.scalars(query))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(set_aside)) or 0


def naming(connection: Connection, player_id: str) -> list[str]:
    """The tables whose bytes hold this id as a JSON string."""
    sought = msgspec.json.encode(player_id)
    return [row.table_id for row in connection.execute(select(set_aside)) if sought in row.value]
