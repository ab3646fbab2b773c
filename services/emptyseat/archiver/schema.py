"""The database's tables, as `migrations/` leaves them. Times are Unix microseconds."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from emptyseat.bus import subjects

metadata = MetaData()


def microseconds(seconds: float) -> int:
    return round(seconds * 1e6)


def player_key(player_id: str) -> str:
    return subjects.key_for("player", player_id)


def _of_a_match() -> ForeignKey:
    return ForeignKey("matches.number", ondelete="CASCADE")


# Users' text is only ever inside JSON or a digest, so no NUL reaches a column.
matches = Table(
    "matches",
    metadata,
    # The order of the listing, and about when the match was archived: see `numbering.take`.
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", Text, nullable=False),
    Column("result_id", Text, nullable=False),
    Column("result", Text, nullable=False),
    Column("stored", Text, nullable=False),
    UniqueConstraint("table_id", "result_id", name="matches_once"),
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
    Column("id", Text, primary_key=True),
    # The match whose result it carries.
    Column("number", BigInteger, _of_a_match(), index=True),
    Column("since", BigInteger, nullable=False, index=True),
    Column("due", BigInteger, nullable=False, index=True),
    Column("tries", Integer, nullable=False),
    # A `table.turn` has these in place of a match.
    Column("body", Text),
    Column("player_key", Text, index=True),
    Column("deadline", BigInteger, index=True),
)
forms = Table(
    "forms",
    metadata,
    Column("form_key", Text, primary_key=True),
    Column("player_key", Text, index=True),
    Column("form", Double, nullable=False),
    # Only in a form that came from NATS: see `forms.Counted`.
    Column("counted", Text),
    sqlite_with_rowid=False,
)
marks = Table(
    "marks",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
)
set_aside = Table(
    "set_aside",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("cause", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
)
