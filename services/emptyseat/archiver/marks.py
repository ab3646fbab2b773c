"""The SQL of marks: named numbers that say how far the archivers have come with some job."""

from typing import Literal

from sqlalchemy import Connection, insert, select, update

from emptyseat.archiver.schema import marks

Name = Literal["forms_moved", "whole_through", "queued_through", "quiet_until"]


def get(connection: Connection, name: Name) -> int | None:
    value: int | None = connection.scalar(select(marks.c.value).where(marks.c.name == name))
    return value


def put(connection: Connection, name: Name, value: int) -> None:
    if not connection.execute(update(marks).where(marks.c.name == name), {"value": value}).rowcount:
        connection.execute(insert(marks), {"name": name, "value": value})
