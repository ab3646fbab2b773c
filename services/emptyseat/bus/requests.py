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


class FindMatch(msgspec.Struct, tag="find_match"):
    order: QuickMatch
    table_id: str
    """For a new table, if no waiting one will do."""


class FindInvite(msgspec.Struct, tag="find_invite"):
    code: str


class ReadForm(msgspec.Struct, tag="read_form"):
    player_id: str
    game: str


class EraseForms(msgspec.Struct, tag="erase_forms"):
    player_id: str


class FindTables(msgspec.Struct, tag="find_tables"):
    """Searches every shard of the coordinator that gets it."""

    game: str | None = None
    stage: str | None = None
    player_id: str | None = None
    after: str = ""
    limit: int | None = None


class FoundTables(msgspec.Struct):
    shards: list[int]
    """Those that were searched."""
    tables: list[str]
    """The lowest ids that match, or may: ask each table."""


class Erase(msgspec.Struct, tag="erase"):
    """Erases someone who has gone from a live table. A finished one is the archiver's."""

    player_id: str


class Join(msgspec.Struct, tag="join"):
    player: Player


class FindSeat(msgspec.Struct, tag="find_seat"):
    player_id: str


class Remove(msgspec.Struct, tag="remove"):
    player_id: str


class Describe(msgspec.Struct, tag="describe"):
    pass


class Close(msgspec.Struct, tag="close"):
    pass


class ReadRecord(msgspec.Struct, tag="read_record"):
    pass


class Connect(msgspec.Struct, tag="connect"):
    gateway: str
    resuming: bool
    """An open connection is catching up, so it must not replace a newer one."""
    opened_at: float = 0.0
    """The Unix time of its hello. Retries can arrive out of order, and the later hello wins."""


class Drop(msgspec.Struct, tag="drop"):
    our_fault: bool


class Claim(msgspec.Struct, frozen=True):
    """One stay in one seat. Whoever takes the seat later gets another `stay`."""

    seat: int
    stay: str


class AtSeat(msgspec.Struct, tag="at_seat"):
    claim: Claim
    connection: str
    serial: int
    """Counts a connection's requests, which tells a retry from a second request."""
    action: Action | Connect | Drop


TableRequest = Join | FindSeat | Remove | Describe | Close | ReadRecord | Erase | AtSeat
Request = Create | FindMatch | FindInvite | ReadForm | EraseForms | FindTables | TableRequest


class Envelope(msgspec.Struct):
    version: int
    request: Request


class Beat(msgspec.Struct):
    """A gateway's sign of life."""

    version: int
    gateway: str


BEAT = msgspec.json.Decoder(Beat)


class Admission(msgspec.Struct):
    """The result of taking seats. The gateway turns its claims into tokens."""

    table: TableInfo
    claims: list[Claim]


class Reply(msgspec.Struct, omit_defaults=True):
    version: int
    result: msgspec.Raw = msgspec.Raw(b"null")
    error: Problem | None = None


def result_reply(result: object) -> bytes:
    return msgspec.json.encode({"version": BUS_VERSION, "result": result})


def error_reply(problem: Problem) -> bytes:
    return msgspec.json.encode(Reply(BUS_VERSION, error=problem))
