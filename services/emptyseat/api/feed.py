"""A studio's feed: the public progress of its tables, in batches."""

import msgspec

from emptyseat.api.results import Result


class MoveNote(msgspec.Struct, tag="move", kw_only=True, omit_defaults=True):
    """A move was stored."""

    table: str
    turn: int
    move: str
    """The move as the whole table saw it: without a card that went face down."""
    level: str | None = None
    """The level of the bot that was asked. Absent if a person moved."""
    latency_ms: float | None = None
    """How long a bot's move took, from the start of its turn, less its pause."""
    shown_ms: int | None = None
    """How long a bot also waited for the move before it to be animated."""
    fallback: str | None = None
    """Why the coordinator moved in the bot's place."""


class EndNote(msgspec.Struct, tag="end", kw_only=True):
    """A table has finished, and its record can be read."""

    table: str
    turn: int
    scores: list[int] | None
    closed: str | None
    result: Result | None = None


class SaidNote(msgspec.Struct, tag="said", kw_only=True):
    """A player said something. Only a reader that connected with `?chat=true` is told."""

    table: str
    seat: int
    player_id: str | None
    text: str


Note = MoveNote | EndNote | SaidNote


class Notes(msgspec.Struct):
    version: int
    notes: list[Note]
