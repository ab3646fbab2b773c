"""A table as it is stored: who sits where, and the moves. Never a dealt card."""

from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, Literal, overload

import msgspec

from emptyseat import dealing
from emptyseat.api.problems import Versioned
from emptyseat.api.tables import Outcome, Player, SeatInfo, Stage, Status, TableSettings
from emptyseat.bots.registry import usual_name
from emptyseat.errors import BadInput
from emptyseat.games import Record
from emptyseat.games.bot_log import BotLog, RecordedBots
from emptyseat.games.record import RECORD_VERSION
from emptyseat.stored.migration import migrate

TABLE_VERSION = 3
WaitFor = Literal["move", "ready", "return"]


class Unreadable(Exception):
    """A stored table that this release can't play. The message holds nothing of the table."""


class _Whole(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Refuses a key that we don't know: it is a newer release's, and a write would lose it."""


class DroppedIn(_Whole, kw_only=True):
    """How a person came by a bot's seat after play had begun."""

    bot: str
    turn: int
    """When they sat down, and once they are dealt in, the turn from which they play."""
    dealt_in: bool = False


class Sealed(_Whole, kw_only=True):
    """A move that was chosen ahead of its turn. Nobody else may learn it until it is played."""

    move: str
    forced: bool = False
    bot_log: BotLog | None = None
    """What the match's log gains when it is played, if a bot chose it."""


class Seat(_Whole, kw_only=True):
    """A taken seat, which has either a `player` or a `bot`."""

    player: Player | None = None
    bot: str | None = None
    rating: int | None = None
    """The rating that a quick match's bot shows, or the N of `rated:N`."""
    name: str | None = None
    """A bot's name, if it isn't the usual one."""
    stay: str = ""
    """Names this stay in the seat. Tokens carry it, and so die with it."""
    channel: int | None = None
    """Names the subject of the stay's updates, where the seat's number doesn't."""
    status: Status = "present"
    timeouts: int = 0
    """How many turns in a row the person has let run out. Counted only with `idle_turns`."""
    ready: bool = False
    salt: str = ""
    last_move: tuple[int, str] | None = None
    """The turn and the text of the person's latest move, to know a repeat of it."""
    arranged: list[str] = []
    """A digest of each of their latest requests that changed the seating, to know a repeat."""
    opened_in: int = 0
    """The revision in which they last opened the seat. No client from before that may reconnect."""
    last_spelling: str | None = None
    """The standard spelling of `last_move`, if it was typed otherwise."""
    party: str | None = None
    """In a quick match's lobby, names the party that the person came with."""
    dropped_in: DroppedIn | None = None
    own_moves: int | None = 0
    """How many moves the person has made. None if they weren't counted from the start."""
    forced_moves: int = 0
    excused_moves: int = 0
    """How many of the forced moves an outage of ours may have caused."""
    outcome: Outcome | None = None
    """How the match ended for this seat. Like `place`, it is set as soon as it is certain."""
    place: int | None = None
    side: int | None = None
    """The seat's side, set at the end so that the result can be read without the game."""
    erased: bool = False
    """Whether the person has been erased, which leaves a placeholder in `player`."""

    @property
    def gone(self) -> bool:
        return self.status in ("left", "forfeited")

    @property
    def awaited(self) -> bool:
        """Whether the table waits for this seat's person."""
        return self.player is not None and self.status in ("present", "held")

    @property
    def played_by(self) -> str | None:
        """The bot whose seat this is, which it stays until a person who drops in is dealt in."""
        return self.dropped_in.bot if self.dropped_in and not self.dropped_in.dealt_in else self.bot

    @property
    def moves_in_person(self) -> bool:
        """Whether the seat's moves are awaited from its person, and not made by a bot at once."""
        return self.awaited and not self.played_by

    @property
    def player_id(self) -> str | None:
        """None for a bot, and for a person who has been erased."""
        return self.player.id if self.player and not self.erased else None

    def info(self) -> SeatInfo:
        player, erased, dropped_in = self.player, self.erased, self.dropped_in
        return SeatInfo(
            name=player.name if player else self.name or usual_name(self.bot or ""),
            player_id=player.id if player and not erased else None,
            bot=self.bot,
            rating=player.rating if player and not erased else self.rating,
            status=self.status,
            ready=self.ready or not self.awaited,
            outcome=self.outcome,
            place=self.place,
            watching=dropped_in is not None and not dropped_in.dealt_in,
            joined_turn=dropped_in.turn if dropped_in and dropped_in.dealt_in else None,
        )


class Settings(TableSettings, kw_only=True, omit_defaults=False):
    """A table's settings, written out in full so that a later default can't change them."""


class Origin(_Whole, kw_only=True):
    """Where a table came from. A rematch has its first table's `kind`, `pool` and `rated_bots`."""

    kind: Literal["friends", "quick_match", "studio"]
    request: str = ""
    """A digest of the request that created it, to know a repeat of that."""
    pool: str | None = None
    rated_bots: bool = False
    """Whether the bots that fill a quick match are `rated:N`."""
    rematch_of: str | None = None


class Lobby(_Whole, kw_only=True):
    """What a table needs only until play begins."""

    closes_at: float
    """When the table is abandoned. Like every stored time, this is a Unix time."""
    bots_at: float | None = None
    """When bots take a quick match's empty seats."""
    min_people: int = 1
    """With fewer people at `bots_at`, the table closes."""
    bot_names: list[str] = []
    """The names that those bots draw from."""
    starts_at: float | None = None
    creator: str | None = None
    """The stay of the first host, who can't be removed, and is host whenever they are there."""


class Wait(_Whole, kw_only=True):
    """The time that a person has to move, to say ready, or to come back to a held seat."""

    seat: int
    what: WaitFor
    since: float
    until: float
    turn: int = 0
    """The table's turn when it began."""
    cut_off: bool = False
    """Whether an outage of ours is to blame. In a hold, that stops the seat's other waits."""
    announced: bool = False
    """Whether its `table.turn` webhook is safely on its way."""


class StoredTable(_Whole, kw_only=True):
    version: int
    id: str
    revision: int = 0
    """Counts the writes, and goes out with every view."""
    origin: Origin
    game: str
    rules_version: int = 1
    options: dict[str, Any]
    settings: Settings
    seats: list[Seat | None]
    host: int | None = None
    code: str | None = None
    barred: list[str] = []
    """A digest of each person whom the host has removed, for as long as seats can be taken."""
    sent_away: dict[str, str] = {}
    """Why each of these stays was ended for its person, as their socket is told."""
    seating: list[int] | None = None
    """The lobby seat of each seat's player. Empty while the dealer is asked for it."""
    watched: bool = False
    """Whether a spectator has ever come, and so whether public updates are sent."""
    metadata: dict[str, Any] | None = None
    """The studio's own data, for the result. Players never see it."""
    stage: Stage
    lobby: Lobby | None = None
    waits: list[Wait] = []
    idle_until: float | None = None
    """While nobody is present and nothing is under way, when the table next has to do anything."""
    created_at: float | None = None
    """When the table was created. None if the first release created it."""
    started_at: float | None = None
    ended_at: float | None = None
    stepped_at: float
    """When it was created, or had its latest move or shuffle."""
    showing: float = 0.0
    """For how many seconds after `stepped_at` that step is animated."""
    paused_at: float | None = None
    """Since when play has stood still, because every person is away."""
    paused_for: float = 0.0
    """How many seconds its earlier pauses lasted."""
    commitment: str
    entropy: int
    """The bots' randomness. It has nothing to do with the seed, but is as secret."""
    form: float | None = None
    moves: list[str] = []
    sealed: dict[int, Sealed] = {}
    """The moves that were chosen early, by the turn at which each will be played."""
    forced: list[int] = []
    bot_log: BotLog | None = None
    shuffles: list[int] = []
    """The size of each shuffle, so that a new owner can ask for them all at once."""
    shuffled_at: list[int] = []
    """The turn of each shuffle. A table that began before version 3 lacks some."""
    rounds: int = 0
    checkpoint: Any = None
    scores: list[int] | None = None
    closed: str | None = None
    seed: str | None = None

    @property
    def over(self) -> bool:
        return self.stage in ("ending", "finished")

    @property
    def steps(self) -> int:
        """How many moves and shuffles the match has had."""
        return len(self.moves) + len(self.shuffles)

    @property
    def match_key(self) -> str:
        """Names the match. An id doesn't: one that nobody remembers can be used again."""
        return sha256(f"{self.id} {self.commitment} {self.created_at}".encode()).hexdigest()[:24]

    @property
    def result_id(self) -> str:
        """The `id` of its result, and of the webhook that posts it."""
        return f"msg_{self.match_key}"

    def follows(self, other: "StoredTable") -> bool:
        """Whether this is a later match than another of the same id."""
        return (self.created_at or 0) > (other.created_at or 0)

    @property
    def quick_match(self) -> bool:
        return self.origin.kind == "quick_match"

    def channel(self, number: int) -> int:
        """Names the subject of a taken seat's updates. It stays with a person who moves."""
        channel = self.seat(number).channel
        return number if channel is None else channel

    def channels(self) -> dict[int, int]:
        """The seat that each channel's updates are for. Every seat with a ticket has one."""
        return {self.channel(n): n for n, seat in enumerate(self.seats) if seat and seat.stay}

    def seat(self, number: int) -> Seat:
        """A seat that is known to be taken."""
        seat = self.seats[number]
        assert seat is not None
        return seat

    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.player}

    def seat_of(self, player_id: str) -> int | None:
        return next((n for n, seat in self.people().items() if seat.player_id == player_id), None)

    def seat_of_stay(self, stay: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat and seat.stay and seat.stay == stay:
                return number
        return None

    def sitting(self, player_id: str) -> int | None:
        """The player's seat, unless they have left it or the table is over."""
        number = self.seat_of(player_id)
        return None if number is None or self.seat(number).gone or self.over else number

    def player_ids(self) -> set[str]:
        """Everyone whose id is stored here."""
        return {seat.player_id for seat in self.people().values() if seat.player_id}

    def erase(self, player_id: str) -> bool:
        """Removes every trace of a person. False if there was none."""
        found = player_id in self.player_ids()
        for seat in self.people().values():
            if seat.player_id == player_id:
                seat.player, seat.erased = Player(id=seat.stay), True
        if found:
            self.origin.request = ""  # It could confirm a guess at the host's id and name.
        return found

    def seat_salts(self) -> list[str]:
        return [seat.salt if seat else "" for seat in self.seats]

    def salt(self) -> bytes:
        return dealing.table_salt(map(bytes.fromhex, self.seat_salts()))

    def record(self, *, bots: bool = False) -> Record | None:
        """What the players may take away, once the seed is revealed."""
        if self.seed is None:
            return None
        shuffles = list(zip(self.shuffled_at, self.shuffles, strict=False))
        return Record(
            version=RECORD_VERSION,
            game=self.game,
            rules_version=self.rules_version,
            seats=len(self.seats),
            options=self.options,
            seed=self.seed,
            seat_salts=self.seat_salts(),
            commitment=self.commitment,
            seating=self.seating or None,
            moves=self.moves,
            turns=len(self.moves),
            scores=self.scores,
            shuffles=shuffles if len(shuffles) == len(self.shuffles) else None,
            forced=self.forced,
            forfeits=[n for n, seat in self.people().items() if seat.status == "forfeited"],
            closed=self.closed,
            bots=self._recorded_bots() if bots else None,
        )

    def _recorded_bots(self) -> RecordedBots:
        taken = {n: seat.dropped_in for n, seat in self.people().items() if seat.dropped_in}
        return RecordedBots(
            **msgspec.structs.asdict(self.bot_log or BotLog()),
            seats=[
                taken[n].bot if n in taken else s.bot if s else None
                for n, s in enumerate(self.seats)
            ],
            dropped_in={n: each.turn for n, each in taken.items() if each.dealt_in},
            stand_in=self.settings.stand_in,
            entropy=f"{self.entropy:016x}",
        )


@overload
def as_time(unix: float) -> datetime: ...
@overload
def as_time(unix: None) -> None: ...
def as_time(unix: float | None) -> datetime | None:
    return None if unix is None else datetime.fromtimestamp(unix, UTC)


def read_table(
    value: bytes, table_id: str, *, finished: bool = False, result: str | None = None
) -> StoredTable:
    """Reads a table of any version. With its archived `result`, an old one needs no game."""
    try:
        version = msgspec.json.decode(value, type=Versioned).version
        if not 1 <= version <= TABLE_VERSION:
            raise Unreadable(f"it is of version {version}, and we read up to {TABLE_VERSION}")
        if version < TABLE_VERSION:
            reported = msgspec.json.decode(result) if result else None
            value = msgspec.json.encode(migrate(msgspec.json.decode(value), reported))
        stored = msgspec.json.decode(value, type=StoredTable)
        stored.salt()
    except BadInput:
        raise Unreadable("its game isn't installed") from None
    except (
        msgspec.DecodeError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        raise Unreadable("it is corrupt, or has a newer release's keys") from None
    if stored.id != table_id:
        raise Unreadable("it is stored under another table's key")
    if (stored.stage == "finished") != finished or not _seats_make_sense(stored):
        raise Unreadable("its stage and its seats don't agree")
    return stored


def _seats_make_sense(stored: StoredTable) -> bool:
    taken = [seat for seat in stored.seats if seat]
    may_have_room = stored.stage == "lobby" or stored.over
    if (stored.stage == "lobby") != (stored.lobby is not None):
        return False
    if not stored.people().keys() >= {wait.seat for wait in stored.waits}:
        return False
    return (may_have_room or len(taken) == len(stored.seats)) and all(
        bool(seat.stay) and not seat.bot if seat.player else bool(seat.bot) for seat in taken
    )
