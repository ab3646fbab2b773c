"""How tables ended: what a studio pays coins and moves ratings on."""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from emptyseat.api.tables import Body, Id, Name, Outcome, Status, TableInfo

LiveStage = Literal["lobby", "playing", "between_hands", "ending"]


class SeatResult(msgspec.Struct, kw_only=True):
    """How the match ended for one seat."""

    seat: int
    side: int | None
    """0 or 1 in a game with sides."""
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
    place: int | None
    """1 for the best. Equals share a place. Null unless the seat won, drew or lost."""
    joined_turn: int | None = None
    """For a person who dropped in, the turn from which they played, or else sat down."""


class Result(msgspec.Struct, kw_only=True):
    """How a table ended. A time is null if the release that ran the table didn't store it."""

    id: str
    """Names the match, whatever is restored or fails over. Pay once for each."""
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


class ListedTable(TableInfo, kw_only=True):
    """A table that hasn't finished."""

    set_aside: str | None = None
    """Why it can't be played, if it can't. The rest is then what can still be read of it."""


class PageQuery(Body, kw_only=True):
    after: Annotated[str, Meta(max_length=128)] | None = None
    """The `next` of the page before. Leave it out for the first."""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    """The most that a page may hold. It can hold fewer, and still not be the last."""


class Results(msgspec.Struct, kw_only=True):
    results: list[Result]
    next: str
    """Keep it. It stays good when there is nothing new."""


class PlayerQuery(PageQuery, kw_only=True):
    """Asks for a player's tables. It is a body, since proxies log URLs."""

    player_id: Id


class History(msgspec.Struct, kw_only=True):
    results: list[Result]
    next: str | None
    """Null on the last page."""


class PlayerTables(History, kw_only=True):
    live: list[ListedTable]
    """The tables where they sit now, on every page."""


class Erased(msgspec.Struct):
    erased: int
    """How many results this request changed."""


class TablesQuery(PageQuery, kw_only=True):
    game: Name | None = None
    stage: LiveStage | None = None
    set_aside: bool = False
    """Whether to list only the tables that can't be played."""


class LiveTables(msgspec.Struct, kw_only=True):
    tables: list[ListedTable]
    next: str | None
    """Null on the last page."""
