"""Matches, their players, unsent webhooks, and tables that can't be archived."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("match_key", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("stored", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "match_key", name="matches_once"),
    )
    op.create_table(
        "seats",
        sa.Column("player_key", sa.Text, primary_key=True),
        sa.Column("ended", sa.BigInteger, primary_key=True),
        _match_number(),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_seats_number", "seats", ["number"])
    op.create_table(
        "webhooks",
        _match_number(),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_index("ix_webhooks_due", "webhooks", ["due"])
    op.create_table(
        "set_aside",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )


def _match_number() -> sa.Column[int]:
    match = sa.ForeignKey("matches.number", ondelete="CASCADE")
    return sa.Column("number", sa.BigInteger, match, primary_key=True, autoincrement=False)
