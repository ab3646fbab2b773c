"""What gateways and coordinators ask of archivers. Every request is safe to repeat."""

from typing import Annotated, TypeVar

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.results import PageQuery, PlayerQuery
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.questions import NoResponders
from emptyseat.bus.requests import BUS_VERSION, Reply
from emptyseat.errors import Unavailable

T = TypeVar("T")
TableId = Annotated[str, msgspec.Meta(pattern=f"^{subjects.KEY.pattern}$(?!\n)")]
MOST_TABLES = 500
JOURNAL = "archive"
"""The archivers' bucket. Coordinators make it: making a stream is a way to read any other."""
JOURNAL_SECONDS = 30 * 24 * 3600
_MOST_PLAYERS = 500
TableIds = Annotated[list[TableId], msgspec.Meta(max_length=MOST_TABLES)]
_read_reply = msgspec.json.Decoder(Reply).decode


class ReadResults(msgspec.Struct, tag="read_results"):
    query: PageQuery


class ReadHistory(msgspec.Struct, tag="read_history"):
    query: PlayerQuery


class ErasePlayer(msgspec.Struct, tag="erase_player"):
    player_id: str


class ReadForms(msgspec.Struct, tag="read_forms"):
    """Answered with each player's adaptive form in a game."""

    player_ids: Annotated[list[str], msgspec.Meta(max_length=_MOST_PLAYERS)]
    game: str
    fresh: bool = False
    """Whether to wait a little for tables that have just finished."""


class WhichArchived(msgspec.Struct, tag="which_archived"):
    """Answered with those of the tables that are in the archive."""

    tables: TableIds


class ReadTable(msgspec.Struct, tag="read_table"):
    """Answered with the latest stored table of that id, as text: empty if there is none."""

    table: TableId


ArchiveRequest = ReadResults | ReadHistory | ErasePlayer | ReadForms | WhichArchived | ReadTable


class Envelope(msgspec.Struct):
    version: int
    request: ArchiveRequest


class SeedsArchived(msgspec.Struct):
    """Tells a dealer that the database has these matches' seeds."""

    version: int
    tables: TableIds


class NoArchiver(Refused):
    def __init__(self) -> None:
        super().__init__("unavailable", "this needs an archiver, and none is running")


async def ask_archiver(bus: Bus, request: ArchiveRequest, result: type[T], timeout: float) -> T:
    """One try. Raises Refused."""
    data = msgspec.json.encode(Envelope(BUS_VERSION, request))
    try:
        reply = _read_reply(await bus.request(subjects.ARCHIVE, data, timeout))
    except NoResponders:
        raise NoArchiver from None
    except Unavailable:
        raise Refused("unavailable", bus.trouble() or "no archiver answered in time") from None
    if reply.error:
        raise Refused.of(reply.error)
    return msgspec.json.decode(reply.result, type=result)
