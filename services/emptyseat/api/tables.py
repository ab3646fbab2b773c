"""What a studio's backend sends and gets over HTTP."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from emptyseat.errors import BadInput
from emptyseat.games.abilities import Abilities
from emptyseat.games.chance import Dealing

Id = Annotated[str, Meta(min_length=1, max_length=128)]
Name = Annotated[str, Meta(min_length=1, max_length=65)]
"""The name of a game, or of a bot, such as `hard`, `hard:vikram` or `rated:1350`."""
Seconds = Annotated[float, Meta(ge=0.05, le=3600)]
Seats = Annotated[int, Meta(ge=1, le=16)]
SeatNumber = Annotated[int, Meta(ge=0, le=1 << 16)]
BotName = Annotated[str, Meta(min_length=1, max_length=64)]
"""What players see a bot called."""
Rating = Annotated[int, Meta(ge=0, le=10_000)]
GameOptions = Annotated[dict[str, Any], Meta(max_length=32)]
FEED_NAME = r"^[a-z0-9-]{1,32}$(?!\n)"
MAX_METADATA_BYTES = 2048
DAY = 24 * 3600
LONGEST_LIVE_TURN, LONGEST_TURN, LONGEST_NOTICE = 3600, 14 * DAY, 30 * DAY
PACE_SPREAD = 0.3
"""How far a pause may be from `pace_ms`, as a share of it."""

Stage = Literal["lobby", "playing", "between_hands", "ending", "finished"]
Status = Literal["present", "held", "away", "left", "forfeited"]
Outcome = Literal["won", "lost", "drawn", "void", "left", "forfeited"]


class Body(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every request body. An unknown key is refused, since it is likely a slip."""


class Player(Body, kw_only=True):
    """A person, as the studio knows them."""

    id: Id
    name: Annotated[str, Meta(max_length=64)] = ""
    rating: Rating = 1000


class TableSettings(Body, kw_only=True):
    """How a table is run, whatever its game."""

    turn_seconds: Annotated[float, Meta(ge=0.05, le=LONGEST_TURN)] = 30.0
    """Up to an hour, or with `correspondence` 14 days."""
    ready_seconds: Seconds = 20.0
    hold_seconds: Seconds = 25.0
    pace_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    """A bot's mean pause before a move. 0 for none, and the game's own if absent."""
    stand_in: Name | None = None
    """The bot that plays and hints for people. Hard, if absent."""
    hints: bool = False
    adaptive_form: bool = True
    feed: Annotated[str, Meta(pattern=FEED_NAME)] | None = None
    """The feed that hears of this table's moves and its end."""
    idle_turns: Annotated[int, Meta(ge=0, le=1000)] | None = None
    """After this many timeouts in a row, a person is away. Never, or 2 by `correspondence`."""
    pause_seconds: Annotated[float, Meta(ge=0, le=7 * 24 * 3600)] = 0.0
    """How long in all the match stands still while every person is away."""
    wait_for_host: bool = False
    """Whether play may begin only while the host is connected."""
    chat: bool = False
    correspondence: bool = False
    """Whether the match is played over days, by people who are mostly not connected."""
    drop_in: bool = False
    """Whether a person may take a bot's seat after play has begun."""


class TableOrder(Body, kw_only=True):
    game: Name
    seats: Seats | None = None
    options: GameOptions = {}
    settings: TableSettings = msgspec.field(default_factory=TableSettings)
    request_id: Id | None = None
    """Your own unique name for this request. Repeating it then has one effect."""
    fresh_id: bool = False
    """Whether `request_id` was made up for this call, so that no archiver need know of it."""


class NewBot(Body, kw_only=True):
    """A bot with a seat or a name of your choosing."""

    bot: Name
    seat: SeatNumber | None = None
    name: BotName | None = None


class NewPlayer(Player, kw_only=True):
    """A person whom you seat yourself."""

    seat: SeatNumber | None = None


class NewTable(TableOrder, kw_only=True):
    """A table for friends, for players of your choosing, or for bots alone."""

    host: Player | None = None
    players: Annotated[Sequence[NewPlayer], Meta(max_length=16)] = []
    """In place of `host`: everyone who plays. With `bots` they fill the table."""
    starts_at: Annotated[datetime, Meta(tz=True)] | None = None
    """With `players`: the time of the first deal, whoever is there. Up to 30 days ahead."""
    bots: Annotated[Sequence[Name | NewBot], Meta(max_length=16)] = []
    """The bots to seat. Those that name no seat take the last ones."""
    watch: bool = False
    """Whether to give a ticket to each seat's views. Only at a table of bots alone."""
    metadata: dict[str, Any] | None = None
    """Your own, up to 2 KiB. It comes back in the result, and players never see it."""


def check_metadata(metadata: dict[str, Any] | None) -> None:
    if (size := len(msgspec.json.encode(metadata))) > MAX_METADATA_BYTES:
        raise BadInput(f"metadata: {size} bytes of JSON are over the limit of {MAX_METADATA_BYTES}")


class QuickMatch(TableOrder, kw_only=True):
    """A seat among people of near rating who asked for the same table."""

    player: Player
    wait_seconds: Annotated[float, Meta(ge=0, le=600)] = 10.0
    """How long before bots take the empty seats."""
    pool: Annotated[str, Meta(max_length=64)] | None = None
    """Such as a stake or a region. Only equal pools meet."""
    party: Annotated[list[Player], Meta(max_length=16)] = []
    """More players, who come with `player` and sit at the same table."""
    rating_window: tuple[Rating, Rating] = (100, 100)
    """How far apart ratings may be, at once and by the end of the wait."""
    bot_names: Annotated[list[BotName], Meta(max_length=500)] = []
    """Names for a new table to draw its bots' from."""
    rated_bots: bool = False
    """Whether each bot plays at the rating that it shows. Only players who agree on this meet."""
    min_people: Seats = 1
    """With fewer people when the wait ends, the table closes as `no_match`."""
    avoid: Annotated[list[Id], Meta(max_length=500)] = []
    """The ids of players whom nobody in this search is to meet. Nobody learns of it."""

    @property
    def players(self) -> list[Player]:
        return [self.player, *self.party]


class Rematch(Body, kw_only=True):
    """Asks for a finished table's one rematch. Every such request gets the same table."""

    request_id: Id | None = None
    metadata: dict[str, Any] | None = None
    """For the rematch's result. The old table's is not carried over."""


class Invitation(Body, kw_only=True):
    """Seats a player by a table's invite code."""

    code: Annotated[str, Meta(min_length=1, max_length=32)]
    player: Player
    seat: SeatNumber | None = None
    """The first empty one, if absent."""


class Whom(Body, kw_only=True):
    player_id: Id


class FormQuery(Body, kw_only=True):
    """Asks for a player's form in a game. It is a body, since proxies log URLs."""

    player_id: Id
    game: Name


class RecordQuery(msgspec.Struct, kw_only=True):
    bots: bool = False
    """Whether to add what `verify --bots` needs."""


class SeatInfo(msgspec.Struct, kw_only=True):
    """Who sits in a seat."""

    name: str
    player_id: str | None
    bot: str | None
    """The bot's level and character, or null for a person."""
    rating: int | None
    status: Status
    ready: bool
    outcome: Outcome | None = None
    """As the result will give it, like `place`. Null until it is certain."""
    place: int | None = None
    watching: bool = False
    """Whether this person has dropped in, and a bot plays their seat until the next deal."""
    joined_turn: int | None = None
    """The turn from which a person who dropped in has played."""


class TableInfo(msgspec.Struct, kw_only=True):
    """What everyone at a table may know of it."""

    id: str
    game: str
    stage: Stage
    turn: int
    """How many moves have been stored, which is also the number of the next."""
    seats: list[SeatInfo | None]
    host: int | None
    code: str | None
    """The invite code, while seats can be taken or dropped in to."""
    commitment: str
    hints: bool
    scores: list[int] | None
    closed: str | None
    """Why the table ended early."""
    options: dict[str, Any] = {}
    """The game's options, with their defaults written out."""
    to_move: int | None = None
    created_at: datetime | None = None
    moved_at: datetime | None = None
    """The time of the latest move or deal. Before any, that of the table's creation."""
    paused: bool = False
    """Whether play stands still because every person is away."""
    bots_at: datetime | None = None
    """While a quick match waits, when bots will take the empty seats."""
    chat: bool = False
    rematch_of: str | None = None
    """The table that this is the rematch of."""
    rematch: str | None = None
    """This table's rematch, once someone has asked for it."""
    starts_at: datetime | None = None
    """Until play begins, the time that is set for the first deal."""
    correspondence: bool = False
    drop_in: bool = False
    """Whether a newcomer could take a bot's seat here now."""
    seating: list[int] | None = None
    """Once a quick match's seats have been shuffled, the lobby seat of each seat's player."""
    dealing: Dealing | None = None
    """How the game uses its shuffles, if it says. Only in the lobby, and in a hello's answer."""


class Removal(TableInfo, kw_only=True):
    """A table after a request to remove a player."""

    removed: bool = False
    """False if the player wasn't there, had left already, or the table was over."""


class Ticket(msgspec.Struct, kw_only=True):
    """A seat, and the token that opens it. Give it to that player alone."""

    seat: int
    token: str
    player_id: str | None = None
    """Null for a bot's seat."""


class Seated(msgspec.Struct, kw_only=True):
    table: TableInfo
    tickets: list[Ticket]
    """One for each player asked about. A table of bots gives none, or with `watch` one a seat."""


class Spectating(msgspec.Struct, kw_only=True):
    table: TableInfo
    token: str
    """Opens a read-only socket, for any number of spectators."""


class Form(msgspec.Struct):
    """How a player has lately done against bots, from -1 to 1."""

    form: float


class GameInfo(msgspec.Struct, kw_only=True):
    name: str
    seats: list[int]
    usual_seats: int
    options: dict[str, Any]
    """Each option, with its default."""
    levels: list[str]
    characters: list[str]
    abilities: Abilities


class Games(msgspec.Struct):
    games: list[GameInfo]
