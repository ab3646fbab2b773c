"""Results with ids, sides and places; forms; marks; and webhooks with ids of their own."""

from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from emptyseat.games import find_game
from emptyseat.stored.places import places

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # An older archiver that is still running can then add nothing: it would count no form.
    op.alter_column("matches", "match_key", new_column_name="result_id")
    _complete_results()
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
    op.execute("INSERT INTO marks SELECT 'whole_through', coalesce(max(number), 0) FROM matches")
    _give_webhooks_ids()


def _complete_results() -> None:
    matches = sa.table("matches", *map(sa.column, ("number", "result_id", "result")))
    connection, number = op.get_bind(), matches.c.number
    page = sa.select(matches).order_by(number).limit(1000)
    rewrite = sa.update(matches).where(number == sa.bindparam("at"))
    last = -1
    while rows := connection.execute(page.where(number > last)).all():
        connection.execute(rewrite, [_completed(*row) for row in rows])
        last = rows[-1].number


def _completed(number: int, match_key: str, text: str) -> dict[str, Any]:
    """Only adds keys, since the result may have been paid on. Its id is its webhook's."""
    result = {"id": f"msg_{match_key}", **msgspec.json.decode(text)}
    seats = result["seats"]
    ranked = places([seat["outcome"] for seat in seats], [seat["score"] or 0 for seat in seats])
    for seat, place in zip(seats, ranked, strict=True):
        seat |= {"side": None, "place": place}
        with suppress(Exception):  # A missing or faulty game mustn't keep the archive shut.
            seat["side"] = find_game(result["game"]).side(seat["seat"])
    return {"at": number, "result_id": result["id"], "result": msgspec.json.encode(result).decode()}


def _give_webhooks_ids() -> None:
    op.drop_index("ix_webhooks_due")
    op.rename_table("webhooks", "old_webhooks")
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text),
        sa.Column("number", sa.BigInteger, sa.ForeignKey("matches.number", ondelete="CASCADE")),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("body", sa.Text),
        sa.Column("player_key", sa.Text),
        sa.Column("deadline", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="webhooks_once"),
    )
    for column in ("number", "since", "due", "player_key", "deadline"):
        op.create_index(f"ix_webhooks_{column}", "webhooks", [column])
    op.execute(
        "INSERT INTO webhooks (id, number, since, due, tries) "
        "SELECT result_id, number, number, due, tries "
        "FROM old_webhooks JOIN matches USING (number)"
    )
    op.drop_table("old_webhooks")
