"""A studio's feed: the public progress of its tables, in batches."""

import msgspec


class MoveNote(msgspec.Struct, tag="move", kw_only=True, omit_defaults=True):
    """A move was stored."""

    table: str
    turn: int
    move: str
    """As the whole table saw it: without a card that went face down."""
    level: str | None = None
    """Of the bot that was asked, unless a person moved."""
    latency_ms: float | None = None
    """For a bot's move: from the start of its turn until now, less its pause."""
    fallback: str | None = None
    """Why the coordinator moved in the bot's place."""


class EndNote(msgspec.Struct, tag="end", kw_only=True):
    """A table has finished, and its record can be read."""

    table: str
    turn: int
    scores: list[int] | None
    closed: str | None


Note = MoveNote | EndNote


class Notes(msgspec.Struct):
    version: int
    notes: list[Note]
