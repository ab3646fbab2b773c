"""What passes over a player's WebSocket. Each message is one JSON object with a `type`."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from emptyseat.api.problems import Problem
from emptyseat.api.tables import BotName, Name, SeatInfo, SeatNumber, TableInfo
from emptyseat.games import Event, Record

MAX_FRAME_BYTES = 64 << 10
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100
SAYS_A_SECOND, SAY_BURST = 2, 10
HINTS_A_SECOND, HINT_BURST = 1, 20
HELLOS_A_SECOND, HELLO_BURST = 1, 20
CHAT = "chat"
"""The feature that brings `said` messages."""
LINGER_SECONDS = 60
"""How long a finished table's sockets stay open, for chat and for news of a rematch."""

Turn = Annotated[int, Meta(ge=0, le=1 << 32)]


class FromPlayer(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: Annotated[int, Meta(ge=0, lt=1 << 53)] | None = None
    """Your own number for this message, which its answer repeats."""


class Request(FromPlayer, kw_only=True, forbid_unknown_fields=True):
    """Something that a player asks of the table. It is always safe to send again."""

    request_id: Annotated[str, Meta(min_length=1, max_length=128)] | None = None
    """Any text that you never use again. Repeats with the same one have a single effect."""


class Hello(FromPlayer, tag="hello", kw_only=True):
    """Opens a seat, and must come first. Its answer is the seat's latest update."""

    token: Annotated[str, Meta(max_length=512)]
    features: Annotated[list[str], Meta(max_length=32)] = []
    """The optional types of message that you want. So far there is only `chat`."""
    since_turn: Turn | None = None
    """The last `table.turn` that you saw. The first update then has `missed`."""
    resume: Annotated[int, Meta(ge=0, lt=1 << 53)] | None = None
    """When reconnecting, the last `revision` that you saw. It is then refused as `replaced` if the
    player has since opened the seat elsewhere, and it doesn't bring back a player who is idle."""


class Ping(FromPlayer, tag="ping", forbid_unknown_fields=True):
    """Asks the gateway for a `pong`. The table never hears of it."""


class Move(Request, tag="move", kw_only=True):
    turn: Turn
    move: Annotated[str, Meta(max_length=200)]


class Salt(Request, tag="salt", kw_only=True):
    """Stirs up to 64 bytes, as hex, into every shuffle. Only before the first deal."""

    salt: Annotated[str, Meta(max_length=128)]


class Ready(Request, tag="ready"):
    """Says that the player is ready for the first deal, or for the next."""


class AddBot(Request, tag="add_bot", kw_only=True):
    """The host seats a bot, by default in the first empty seat."""

    bot: Name
    seat: SeatNumber | None = None
    name: BotName | None = None


class Sit(Request, tag="sit", kw_only=True):
    """In the lobby, moves to an empty seat or changes places with a bot."""

    seat: SeatNumber


class Swap(Request, tag="swap", kw_only=True):
    """In the lobby, the host has two seats change places."""

    seats: tuple[SeatNumber, SeatNumber]


class Remove(Request, tag="remove", kw_only=True):
    """In the lobby, the host empties a seat."""

    seat: SeatNumber


class Say(Request, tag="say", kw_only=True):
    """Chat for everyone at the table."""

    text: Annotated[str, Meta(min_length=1, max_length=280)]


class AskHint(Request, tag="hint"):
    """Asks what a bot would play from this seat's view."""


class Leave(Request, tag="leave"):
    """Leaves the table for good. In the lobby this frees the seat, and so cancels a quick match."""


class GiveUp(Request, tag="give_up"):
    """Leaves, and forfeits."""


DEPARTURES = (Leave, GiveUp)
Action = Move | Salt | Ready | AddBot | Sit | Swap | Remove | Say | AskHint | Leave | GiveUp


class NumberedEvent(Event, frozen=True, kw_only=True):
    """Something that happened in front of the whole table."""

    number: int
    """Rises through the match, by any amount. An event that is sent again has the same one."""


class LastMove(msgspec.Struct):
    seat: int
    move: str
    """The move as the table saw it, without a card that went face down."""
    forced: bool
    """Whether the move was made on the seat's behalf."""


class MissedMove(msgspec.Struct, kw_only=True):
    """An earlier move, as the whole table saw it."""

    turn: int
    seat: int
    move: str
    events: list[NumberedEvent]
    """What it did, and then what any deal or draw that followed did."""
    forced: bool = False
    """Whether the move was made on the seat's behalf."""


class Update(msgspec.Struct, tag="update", kw_only=True, omit_defaults=True):
    """The table as one seat, or a spectator, may know it."""

    version: int
    revision: int
    """Orders updates. It rises with every change, by any amount, so a lower one is stale."""
    connection: str | None
    """The connection that holds the seat, as far as the table knows."""
    seat: int | None
    """Null for a spectator."""
    table: TableInfo
    view: Any
    """The game's view, with the legal moves. Null before the first deal."""
    last_move: LastMove | None
    events: list[NumberedEvent]
    events_from: int | None = None
    """The turn of the first move that `events` tell of, if sealed moves make that several."""
    next_event: int = 0
    """Every event so far has a lower `number` than this, and no later one will."""
    deadline: float | None
    """Unix time, in seconds, when the table stops waiting for this seat, or else for people."""
    time_left_ms: int | None = None
    """The same, from when this update was sent. A device's own clock may be wrong, so show this."""
    record: Record | None
    """The match's record, with its seed, once the table is finished."""
    turn: int | None = None
    """The number of your next move, while you may choose it ahead of `table.turn`."""
    missed: list[MissedMove] | None = None
    """The moves since the hello's `since_turn`, or the last of them. Only in the first update."""
    missed_from: int | None = None
    """The turn that `missed` starts at."""
    before_missed: list[NumberedEvent] = []
    """The events that led up to that turn, such as its deal."""

    @property
    def own(self) -> SeatInfo | None:
        """Your own entry in `table.seats`. None for a spectator."""
        return None if self.seat is None else self.table.seats[self.seat]


class Said(msgspec.Struct, tag="said"):
    """Chat, for a socket with the feature `chat`. Show it as text, never as HTML."""

    seat: int
    text: str


class Done(msgspec.Struct, tag="ok"):
    """The message had its effect, and that effect is stored."""

    id: int | None


class Hint(msgspec.Struct, tag="hint", kw_only=True):
    id: int | None
    turn: int
    move: str
    reason: str


class Pong(msgspec.Struct, tag="pong"):
    id: int | None
    time: float
    """The server's Unix time, in seconds."""


class NotDone(msgspec.Struct, tag="refused"):
    id: int | None
    error: Problem


ToPlayer = Update | Said | Done | Hint | Pong | NotDone
