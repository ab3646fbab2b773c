"""What the archivers post to a studio's webhook."""

from datetime import datetime

import msgspec

from emptyseat.api.results import Result


class TurnNotice(msgspec.Struct, frozen=True, kw_only=True):
    """Whose move a correspondence table waits for."""

    table: str
    turn: int
    seat: int
    player_id: str
    deadline: datetime
    """When a stand-in moves for them."""


class TableTurn(msgspec.Struct, frozen=True, tag="table.turn"):
    """A person's turn has begun at a correspondence table."""

    timestamp: datetime
    data: TurnNotice


class TableEnded(msgspec.Struct, tag="table.ended"):
    """A table has ended."""

    timestamp: datetime
    data: Result


WebhookEvent = TableEnded | TableTurn
