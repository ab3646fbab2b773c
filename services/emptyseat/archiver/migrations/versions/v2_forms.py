"""Players' forms, and the marks that archivers share."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # An older archiver that is still running can then add nothing: it would count no form.
    op.alter_column("matches", "match_key", new_column_name="result_id")
    op.create_table(
        "forms",
        sa.Column("form_key", sa.Text, primary_key=True),
        sa.Column("player_key", sa.Text),
        sa.Column("form", sa.Double, nullable=False),
        sa.Column("counted", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_forms_player_key", "forms", ["player_key"])
    op.create_table(
        "marks",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.BigInteger, nullable=False),
    )
