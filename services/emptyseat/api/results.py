"""How tables ended: what a studio pays coins and moves ratings on."""

from datetime import datetime
from typing import Any, Literal

import msgspec

from emptyseat.api.tables import Status

Outcome = Literal["won", "lost", "drawn", "void", "left", "forfeited"]


class SeatResult(msgspec.Struct, kw_only=True):
    """How the match ended for one seat."""

    seat: int
    player_id: str | None
    """Null for a bot, and for a person who has been erased."""
    name: str
    bot: str | None
    rating: int | None
    score: int | None
    """Null if play never began."""
    forced_moves: int
    """How many of its moves were made on its behalf."""
    status: Status
    outcome: Outcome


class Result(msgspec.Struct, kw_only=True):
    """How a table ended. A time is null if the release that ran the table didn't store it."""

    table: str
    game: str
    options: dict[str, Any]
    closed: str | None
    """Why the table ended early."""
    pool: str | None
    metadata: dict[str, Any] | None
    created_at: datetime | None
    started_at: datetime | None
    """Null if play never began."""
    ended_at: datetime | None
    seats: list[SeatResult]
    """The seats that were taken."""
