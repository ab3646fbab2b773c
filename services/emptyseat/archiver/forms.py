"""Adaptive form, and its SQL: how each player has lately done against bots, by game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, or_, select

from emptyseat.api.results import Result, SeatResult
from emptyseat.api.tables import Outcome
from emptyseat.archiver.database import insert_all
from emptyseat.archiver.schema import forms, player_key
from emptyseat.bus import subjects

_STEPS: dict[Outcome, float] = {"won": 0.25, "lost": -0.25, "left": -0.25, "forfeited": -0.25}


class Change(NamedTuple):
    """What one match does to one player's form."""

    form_key: str
    player_key: str
    step: float
    table_id: str
    ended: int


class Counted(msgspec.Struct):
    """The matches that a form already held when it came from NATS."""

    tables: list[str]
    ended_before: int

    def has(self, change: Change) -> bool:
        return change.table_id in self.tables or change.ended < self.ended_before


def form_key(player_id: str, game: str) -> str:
    return subjects.key_for("form", player_id, game)


def changes(result: Result, ended: int) -> list[Change]:
    return [
        Change(form_key(player, result.game), player_key(player), step, result.table, ended)
        for seat in result.seats
        if (player := seat.player_id) and (step := _step(result, seat))
    ]


def _step(result: Result, seat: SeatResult) -> float:
    if seat.score is None:  # Play never began.
        return 0
    faced_a_bot = any(
        other.bot and (seat.side is None or other.side != seat.side) for other in result.seats
    )
    return _STEPS.get(seat.outcome, 0) if faced_a_bot or seat.outcome == "forfeited" else 0


def apply(connection: Connection, new: Sequence[Change]) -> None:
    """Counts matches. Call it in the transaction that archives them, so that each counts once."""
    if not new:
        return
    theirs = forms.c.form_key.in_({change.form_key for change in new})
    before = connection.execute(delete(forms).where(theirs).returning(forms))
    rows = {row.form_key: row._asdict() for row in before}
    for change in sorted(new, key=lambda change: change.ended):
        key = change.form_key
        row = rows.setdefault(key, {"form_key": key, "form": 0.0, "counted": None})
        row["player_key"] = change.player_key
        if not (row["counted"] and msgspec.json.decode(row["counted"], type=Counted).has(change)):
            row["form"] = max(-1.0, min(1.0, row["form"] + change.step))
    insert_all(connection, forms, list(rows.values()))


def inherit(connection: Connection, old: dict[str, tuple[float, Counted]]) -> None:
    """Adds forms from NATS, by key. One that is here already stays as it is."""
    here = _by_key(connection, old)
    rows = [
        {"form_key": key, "form": form, "counted": msgspec.json.encode(counted).decode()}
        for key, (form, counted) in old.items()
        if key not in here
    ]
    insert_all(connection, forms, rows)


def of_players(connection: Connection, player_ids: Sequence[str], game: str) -> list[float]:
    keys = [form_key(player_id, game) for player_id in player_ids]
    found = _by_key(connection, keys)
    return [found.get(key, 0.0) for key in keys]


def erase(connection: Connection, key: str, form_keys: Collection[str]) -> None:
    """Takes both kinds of key, since a form from NATS has no `player_key` until it next changes."""
    theirs = or_(forms.c.player_key == key, forms.c.form_key.in_(form_keys))
    connection.execute(delete(forms).where(theirs))


def _by_key(connection: Connection, keys: Collection[str]) -> dict[str, float]:
    query = select(forms.c.form_key, forms.c.form).where(forms.c.form_key.in_(list(keys)))
    return {row.form_key: row.form for row in connection.execute(query)}
