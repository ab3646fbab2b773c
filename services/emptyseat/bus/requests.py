"""What gateways ask of coordinators. Every request is safe to repeat."""

import msgspec

from emptyseat.api.problems import Problem
from emptyseat.api.seat import Action
from emptyseat.api.tables import NewTable, Player, QuickMatch, TableInfo

BUS_VERSION = 1


class Create(msgspec.Struct, tag="create"):
    order: NewTable
    bots_after: float | None = None
    """A quick match's wait, in seconds."""


class CreateMatch(Create, tag="create_match", kw_only=True):
    """Creates a quick match's table. The order's host is its first player."""

    pool: str | None = None
    party: list[Player] = []
    bot_names: list[str] = []
    rated_bots: bool = False
    min_people: int | msgspec.UnsetType = msgspec.UNSET
    """Left out if it is 1, since tables store a digest of this request."""


class Sitter(msgspec.Struct, kw_only=True, omit_defaults=True):
    """Who takes a seat again in a rematch: a `player`, or a `bot` with its name and rating."""

    player: Player | None = None
    bot: str | None = None
    name: str | None = None
    rating: int | None = None


class CreateRematch(Create, tag="create_rematch", kw_only=True):
    previous: str
    sitters: list[Sitter | None]
    host: int | None
    pool: str | None
    rated_bots: bool = False
    seated_by_studio: bool = False


class PlanRematch(msgspec.Struct, tag="plan_rematch"):
    """Asks a finished table for the `CreateRematch` that sets it again."""


class Rematched(msgspec.Struct, tag="rematched"):
    """Tells a finished table that its rematch has been set, so that it tells its sockets."""


class FindMatch(msgspec.Struct, tag="find_match"):
    order: QuickMatch
    table_id: str
    """For a new table, if no waiting one will do."""


class TableChanged(msgspec.Struct, tag="table_changed"):
    """Tells a pool that one of its tables may have more room, or none. It gets no answer."""

    table_id: str


class FindInvite(msgspec.Struct, tag="find_invite"):
    code: str


class Shown(msgspec.Struct, array_like=True):
    """The latest update that a connection has had."""

    table: str
    stay: str
    connection: str
    revision: int


class WhichAreBehind(msgspec.Struct, tag="which_are_behind"):
    """Asks a shard for the indexes of those connections that should ask their tables again."""

    connections: list[Shown]


class FindTables(msgspec.Struct, tag="find_tables"):
    """Searches every shard of the coordinator that gets it."""

    game: str | None = None
    stage: str | None = None
    player_id: str | None = None
    after: str = ""
    limit: int | None = None
    set_aside: bool = False
    """Whether to find only those that are set aside."""
    pools_in: int | None = None
    """A shard. It finds only the tables that take people from that shard's pools."""


class FoundTables(msgspec.Struct):
    shards: list[int]
    """Those that were searched."""
    tables: list[str]
    """The lowest ids that match, or may: ask each table."""


class Erase(msgspec.Struct, tag="erase"):
    """Erases someone who has gone from a live table. A finished one is the archiver's."""

    player_id: str


class EraseVoided(msgspec.Struct, tag="erase_voided"):
    """Erases someone's last search, and the copies of tables closed while set aside."""

    player_id: str


class Join(msgspec.Struct, tag="join"):
    player: Player
    seat: int | None = None


class JoinMatch(msgspec.Struct, tag="join_match"):
    """Seats all of a party at a quick match's table, or none."""

    players: list[Player]
    reserved: list[int] = []
    """The seats to take if they are empty, so that the order of arrival doesn't matter."""
    fresh: bool = False
    """Whether the table is too new to need an archiver's word that it is gone."""
    company: list[str] | None = None
    """The people whom they may meet. With anyone else there, they are refused."""


class EndSearch(msgspec.Struct, tag="end_search"):
    """Takes out a player who has searched again, if they are still waiting to be dealt in."""

    player_id: str


class FindSeat(msgspec.Struct, tag="find_seat"):
    player_id: str
    party: tuple[str, ...] = ()
    """Others to admit too, if they are still there."""
    fresh: bool = False
    """Whether the quick match that asks has a `fresh_id`."""


class Remove(msgspec.Struct, tag="remove"):
    player_id: str


class Describe(msgspec.Struct, tag="describe"):
    listing: bool = False
    """Whether a table that is set aside should answer too, as a `ListedTable`."""
    fresh: bool = False
    """Whether the quick match that asks has a `fresh_id`."""


class Close(msgspec.Struct, tag="close"):
    pass


class ReadRecord(msgspec.Struct, tag="read_record"):
    bots: bool = False


class Watch(msgspec.Struct, tag="watch"):
    """Asks for the spectators' update, and has the table publish the later ones."""

    since_turn: int | None = None


class Connect(msgspec.Struct, tag="connect"):
    gateway: str
    resuming: bool
    """An open connection is catching up, so it must not replace a newer one."""
    opened_at: float = 0.0
    """The Unix time of its hello. Retries can arrive out of order, and the later hello wins."""
    since_turn: int | None = None
    stirred: bool = False
    """The person has sent something unreadable, which still shows that they aren't idle."""
    seen: int | None = None
    """The last revision that the client was shown, unless this is the player's own opening."""


class Drop(msgspec.Struct, tag="drop"):
    our_fault: bool


class Claim(msgspec.Struct, frozen=True):
    """What a seat's token holds. Whoever has the channel later gets another `stay`."""

    channel: int
    """Names the subject of their updates, for the whole stay."""
    stay: str


class AtSeat(msgspec.Struct, tag="at_seat"):
    claim: Claim
    connection: str
    serial: int
    """Counts a connection's requests, which tells a retry from a second request."""
    action: Action | Connect | Drop


Creation = Create | CreateMatch | CreateRematch
Seating = Join | JoinMatch | EndSearch | FindSeat | Remove | AtSeat
TableRequest = (
    Creation | Seating | Describe | Watch | Close | ReadRecord | PlanRematch | Rematched | Erase
)
CoordinatorRequest = (
    FindMatch | TableChanged | FindInvite | WhichAreBehind | FindTables | EraseVoided | TableRequest
)


def is_fresh(request: CoordinatorRequest) -> bool:
    """Whether it comes of a `request_id` that is too new to mean a table in the archive."""
    if isinstance(request, Create):
        return request.order.fresh_id
    if isinstance(request, JoinMatch | FindSeat | Describe):
        return request.fresh
    return isinstance(request, EndSearch)


class Envelope(msgspec.Struct):
    version: int
    request: CoordinatorRequest


class Beat(msgspec.Struct):
    """A gateway's sign of life."""

    version: int
    gateway: str
    sent_at: float
    """The Unix time by the gateway's clock, which shows how far off that is."""


BEAT = msgspec.json.Decoder(Beat)


class Admission(msgspec.Struct):
    """The result of taking seats. The gateway turns its claims into tokens."""

    table: TableInfo
    claims: list[Claim]
    seats: list[int]
    """Each claim's seat."""


class Reply(msgspec.Struct, omit_defaults=True):
    version: int
    result: msgspec.Raw = msgspec.Raw(b"null")
    error: Problem | None = None


def result_reply(result: object) -> bytes:
    return msgspec.json.encode({"version": BUS_VERSION, "result": result})


def error_reply(problem: Problem) -> bytes:
    return msgspec.json.encode(Reply(BUS_VERSION, error=problem))
