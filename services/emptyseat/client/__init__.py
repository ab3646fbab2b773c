"""A typed client for the gateway. docs/api.md has an example."""

from emptyseat.api.bots import BotAnswer, BotRequest
from emptyseat.api.feed import EndNote, MoveNote, SaidNote
from emptyseat.api.problems import Refused
from emptyseat.api.results import ListedTable, LiveTables, PlayerTables, Result, Results, SeatResult
from emptyseat.api.seat import Hint, MissedMove, Said
from emptyseat.api.tables import (
    NewBot,
    NewPlayer,
    NewTable,
    Player,
    QuickMatch,
    Removal,
    Seated,
    Spectating,
    TableInfo,
    TableSettings,
    Ticket,
)
from emptyseat.api.webhooks import TableEnded, TableTurn, TurnNotice
from emptyseat.client.fairness.evidence import Evidence
from emptyseat.client.fairness.verify import Fairness, verify_match
from emptyseat.client.messages import Update
from emptyseat.client.seat import Seat
from emptyseat.client.studio import Client
from emptyseat.errors import Unavailable

__all__ = [
    "BotAnswer",
    "BotRequest",
    "Client",
    "EndNote",
    "Evidence",
    "Fairness",
    "Hint",
    "ListedTable",
    "LiveTables",
    "MissedMove",
    "MoveNote",
    "NewBot",
    "NewPlayer",
    "NewTable",
    "Player",
    "PlayerTables",
    "QuickMatch",
    "Refused",
    "Removal",
    "Result",
    "Results",
    "Said",
    "SaidNote",
    "Seat",
    "SeatResult",
    "Seated",
    "Spectating",
    "TableEnded",
    "TableInfo",
    "TableSettings",
    "TableTurn",
    "Ticket",
    "TurnNotice",
    "Unavailable",
    "Update",
    "verify_match",
]
