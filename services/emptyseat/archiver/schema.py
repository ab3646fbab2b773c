"""The database's tables, as `migrations/` leaves them. Times are Unix microseconds."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()


def microseconds(seconds: float) -> int:
    return round(seconds * 1e6)


def _of_a_match() -> ForeignKey:
    return ForeignKey("matches.number", ondelete="CASCADE")


# Users' text is only ever inside JSON or a digest, so no NUL reaches a column.
matches = Table(
    "matches",
    metadata,
    # The order of the listing, and about when the match was archived: see `matches.add`.
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", Text, nullable=False),
    Column("match_key", Text, nullable=False),
    Column("result", Text, nullable=False),
    Column("stored", Text, nullable=False),
    UniqueConstraint("table_id", "match_key", name="matches_once"),
)
seats = Table(
    "seats",
    metadata,
    Column("player_key", Text, primary_key=True),
    Column("ended", BigInteger, primary_key=True),
    Column("number", BigInteger, _of_a_match(), primary_key=True, index=True),
    sqlite_with_rowid=False,
)
webhooks = Table(
    "webhooks",
    metadata,
    Column("number", BigInteger, _of_a_match(), primary_key=True, autoincrement=False),
    Column("due", BigInteger, nullable=False, index=True),
    Column("tries", Integer, nullable=False),
)
set_aside = Table(
    "set_aside",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("cause", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
)
