"""The SQL of marks: named numbers that say how far the archivers have come with some job."""

from typing import Literal

from sqlalchemy import Connection, insert, select, update

from emptyseat.archiver.schema import marks

Name = Literal["forms_moved"]


def get(connection: Connection, name: Name) -> int | None:
    return connection.scalar(select(marks.c.value).where(marks.c.name == name))


def put(connection: Connection, name: Name, value: int) -> None:
    if not connection.execute(update(marks).where(marks.c.name == name), {"value": value}).rowcount:
        connection.execute(insert(marks), {"name": name, "value": value})
