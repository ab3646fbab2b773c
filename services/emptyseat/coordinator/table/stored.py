"""A table as it is stored: who sits where, and the moves. Never a dealt card."""

from typing import Any

import msgspec

from emptyseat import dealing
from emptyseat.api.problems import Versioned
from emptyseat.api.tables import Player, Stage, Status, TableSettings
from emptyseat.games import Record
from emptyseat.games.record import RECORD_VERSION

TABLE_VERSION = 1


class Unreadable(Exception):
    """A stored table that this release can't play. The message holds nothing of the table."""


class _Whole(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Refuses a key that we don't know: it is a newer release's, and a write would lose it."""


class Seat(_Whole, kw_only=True):
    """A taken seat, which has either a `player` or a `bot`."""

    player: Player | None = None
    bot: str | None = None
    rating: int | None = None
    """A quick-match bot's."""
    stay: str = ""
    """Names this stay in the seat. Tokens carry it, and so die with it."""
    status: Status = "present"
    ready: bool = False
    salt: str = ""
    last_move: tuple[int, str] | None = None
    """The turn and the text of the person's latest move, to know a repeat of it."""
    added_by: str | None = None
    """The request that seated this bot, to know a repeat of it."""

    @property
    def gone(self) -> bool:
        return self.status in ("left", "forfeited")

    @property
    def awaited(self) -> bool:
        """Whether the table waits for this seat's person."""
        return self.player is not None and self.status in ("present", "held")


class StoredTable(_Whole, kw_only=True):
    version: int
    id: str
    revision: int = 0
    """Counts the writes, and goes out with every view."""
    order: str
    """A digest of the request that created it, to know a repeat of that."""
    game: str
    options: dict[str, Any]
    settings: TableSettings
    seats: list[Seat | None]
    host: int | None = None
    code: str | None = None
    bots_at: float | None = None
    """In a quick match, the Unix time when bots take the empty seats."""
    stage: Stage
    stepped_at: float
    """The Unix time of its creation, or of its latest move or shuffle."""
    commitment: str
    entropy: int
    """For the bots. It has nothing to do with the seed."""
    form: float | None = None
    moves: list[str] = []
    forced: list[int] = []
    shuffles: list[int] = []
    """The size of each, so that a new owner can ask for them all at once."""
    rounds: int = 0
    checkpoint: Any = None
    scores: list[int] | None = None
    closed: str | None = None
    seed: str | None = None

    @property
    def over(self) -> bool:
        return self.stage in ("ending", "finished")

    def seat(self, number: int) -> Seat:
        """A seat that is known to be taken."""
        seat = self.seats[number]
        assert seat is not None
        return seat

    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.player}

    def seat_salts(self) -> list[str]:
        return [seat.salt if seat else "" for seat in self.seats]

    def salt(self) -> bytes:
        return dealing.table_salt(map(bytes.fromhex, self.seat_salts()))

    def record(self) -> Record | None:
        """What the players may take away, once the seed is revealed."""
        if self.seed is None:
            return None
        return Record(
            version=RECORD_VERSION,
            game=self.game,
            seats=len(self.seats),
            options=self.options,
            seed=self.seed,
            seat_salts=self.seat_salts(),
            commitment=self.commitment,
            moves=self.moves,
            forced=self.forced,
            forfeits=[n for n, seat in self.people().items() if seat.status == "forfeited"],
            closed=self.closed,
        )


def read_table(value: bytes, table_id: str, *, finished: bool = False) -> StoredTable:
    try:
        version = msgspec.json.decode(value, type=Versioned).version
        if version != TABLE_VERSION:
            raise Unreadable(f"it is of version {version}, and this release reads {TABLE_VERSION}")
        stored = msgspec.json.decode(value, type=StoredTable)
        stored.salt()
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Unreadable("it is corrupt, or has a newer release's keys") from None
    if stored.id != table_id:
        raise Unreadable("it is stored under another table's key")
    if (stored.stage == "finished") != finished or not _seats_make_sense(stored):
        raise Unreadable("its stage and its seats don't agree")
    return stored


def _seats_make_sense(stored: StoredTable) -> bool:
    taken = [seat for seat in stored.seats if seat]
    may_have_room = stored.stage == "lobby" or stored.over
    return (may_have_room or len(taken) == len(stored.seats)) and all(
        bool(seat.stay) and not seat.bot if seat.player else bool(seat.bot) for seat in taken
    )
