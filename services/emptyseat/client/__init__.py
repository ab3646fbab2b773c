"""A typed client for the gateway. docs/api.md has an example."""

from emptyseat.api.bots import BotAnswer, BotRequest
from emptyseat.api.feed import EndNote, MoveNote
from emptyseat.api.problems import Refused
from emptyseat.api.results import LiveTables, PlayerTables, Result, Results, SeatResult
from emptyseat.api.seat import Hint, Update
from emptyseat.api.tables import (
    NewTable,
    Player,
    QuickMatch,
    Seated,
    TableInfo,
    TableSettings,
    Ticket,
)
from emptyseat.client.seat import Seat
from emptyseat.client.studio import Client
from emptyseat.errors import Unavailable

__all__ = [
    "BotAnswer",
    "BotRequest",
    "Client",
    "EndNote",
    "Hint",
    "LiveTables",
    "MoveNote",
    "NewTable",
    "Player",
    "PlayerTables",
    "QuickMatch",
    "Refused",
    "Result",
    "Results",
    "Seat",
    "SeatResult",
    "Seated",
    "TableInfo",
    "TableSettings",
    "Ticket",
    "Unavailable",
    "Update",
]
