"""What a studio's backend can ask for. Each method's docstring goes into the OpenAPI document."""

import secrets
import time

import msgspec

from emptyseat.api.bots import BotAnswer, BotRequest
from emptyseat.api.problems import Refused
from emptyseat.api.tables import (
    GameInfo,
    Games,
    Invitation,
    NewTable,
    QuickMatch,
    RecordQuery,
    Rematch,
    Removal,
    Seated,
    Spectating,
    TableInfo,
    TableOrder,
    Ticket,
    Whom,
)
from emptyseat.bots import bots_of, find_bot
from emptyseat.bots.registry import split_name
from emptyseat.bus import requests, subjects
from emptyseat.bus.bot_call import ask_bot
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.questions import NoResponders
from emptyseat.bus.requests import Admission
from emptyseat.errors import BadInput, quoted, unknown
from emptyseat.games import Record, find_game, game_names
from emptyseat.games.abilities import abilities_of
from emptyseat.games.registry import NAME
from emptyseat.gateway.invites import Invites
from emptyseat.gateway.results import ResultsApi
from emptyseat.gateway.tokens import Tokens

_BOT_SECONDS_BEYOND_BUDGET = 2


class StudioApi(ResultsApi):
    def __init__(self, bus: Bus, coordinators: CoordinatorClient, tokens: Tokens) -> None:
        self._bus = bus
        self._coordinators = coordinators
        self._tokens = tokens
        self._invites = Invites(coordinators)

    async def create_table(self, body: NewTable) -> Seated:
        """Create a table for friends, for players of your choosing, or for bots alone."""
        return await self._seat(_give_id(body), requests.Create(body))

    async def join(self, body: Invitation) -> Seated:
        """Seat a player by an invite code. A player who is seated already gets the same seat."""
        table_id = await self._invites.find(body)
        return await self._seat(table_id, requests.Join(body.player, body.seat))

    async def quick_match(self, body: QuickMatch) -> Seated:
        """Seat a player with others of near rating. Bots take the seats left after the wait."""
        find = requests.FindMatch(body, _give_id(body))
        return await self._seat(subjects.pool_key(body.game, body.pool), find)

    async def table(self, table: str) -> TableInfo:
        """A table's public state."""
        return await self._coordinators.ask(_checked_id(table), requests.Describe(), TableInfo)

    async def record(self, table: str, query: RecordQuery) -> Record:
        """A finished table's record, with its seed. With `bots`, also what checks its bots."""
        read = requests.ReadRecord(query.bots)
        return await self._coordinators.ask(_checked_id(table), read, Record)

    async def ticket(self, table: str, body: Whom) -> Seated:
        """A fresh token for a player's seat."""
        return await self._seat(_checked_id(table), requests.FindSeat(body.player_id))

    async def remove_player(self, table: str, body: Whom) -> Removal:
        """Make a player leave. Before play this frees the seat, and so cancels a quick match."""
        return await self._coordinators.ask(
            _checked_id(table), requests.Remove(body.player_id), Removal
        )

    async def close_table(self, table: str) -> TableInfo:
        """End a table now. Its seed is revealed as usual. One that is set aside ends as void."""
        return await self._coordinators.ask(_checked_id(table), requests.Close(), TableInfo)

    async def rematch(self, table: str, body: Rematch) -> Seated:
        """A finished table's one rematch, which deals once every person has said ready."""
        create = await self._coordinators.ask(
            _checked_id(table), requests.PlanRematch(), requests.CreateRematch
        )
        create.order.metadata = body.metadata
        seated = await self._seat(subjects.rematch_of(table), create)
        await self._coordinators.ask_for_json(table, requests.Rematched())
        return seated

    async def spectate(self, table: str) -> Spectating:
        """A token for a read-only socket, which shows only what every seat knows."""
        info = await self.table(table)
        info.code = None  # A backend may well pass the whole answer on.
        return Spectating(table=info, token=self._token(info, None))

    async def games(self) -> Games:
        """The games, with their seats, options and levels."""
        return Games([_game_info(name) for name in game_names()])

    async def bot_move(self, game: str, level: str, body: BotRequest) -> BotAnswer:
        """A bot's move for a view. This needs no table, coordinator or dealer.

        The level may carry a character or a rating, as in `hard:vikram` or `rated:1350`.
        """
        if game not in game_names():
            raise Refused("not_found", str(unknown("game", game, game_names())))
        level, body = _with_character(game, level, body)
        timeout = (body.budget_ms or 0) / 1000 + _BOT_SECONDS_BEYOND_BUDGET
        try:
            # An outside bot's level is known only by its answering.
            if NAME.fullmatch(level):
                return await ask_bot(self._bus, game, level, body, timeout)
        except NoResponders as error:
            if level in bots_of(game):
                raise Refused("unavailable", str(error)) from None
        raise Refused("not_found", str(unknown(f"{game} level", level, bots_of(game))))

    async def _seat(self, key: str, request: requests.CoordinatorRequest) -> Seated:
        admission = await self._coordinators.ask(key, request, Admission)
        table, claims, tickets = admission.table, admission.claims, []
        self._invites.remember(table)
        for seat, claim in zip(admission.seats, claims, strict=True):
            token, holder = self._token(table, claim), table.seats[seat]
            tickets.append(
                Ticket(seat=seat, token=token, player_id=holder.player_id if holder else None)
            )
        return Seated(table=table, tickets=tickets)

    def _token(self, table: TableInfo, claim: requests.Claim | None) -> str:
        """A token whose lifetime counts from now, or from the table's start if that is to come."""
        starts_at = table.starts_at.timestamp() if table.starts_at else 0
        return self._tokens.issue(table.id, claim, max(time.time(), starts_at))


def _give_id(order: TableOrder) -> str:
    """The id of an order's table. An order with no `request_id` is marked as fresh."""
    order.fresh_id |= order.request_id is None
    return subjects.key_for("table", order.request_id or secrets.token_hex(16))


def _checked_id(table_id: str) -> str:
    if not subjects.KEY.fullmatch(table_id):
        raise Refused("not_found", "there is no such table: an id is 24 hex digits")
    return table_id


def _with_character(game: str, name: str, body: BotRequest) -> tuple[str, BotRequest]:
    """The level and the request for an installed bot's whole name. Raises BadInput."""
    level, character = split_name(name)
    if character is None or level not in bots_of(game):
        return name, body
    find_bot(game, name)
    if body.character not in (None, character):
        raise BadInput(f"character: the path has given one already, {quoted(character)}")
    return level, msgspec.structs.replace(body, character=character)


def _game_info(name: str) -> GameInfo:
    game, bots = find_game(name), bots_of(name).values()
    return GameInfo(
        name=name,
        seats=list(game.seat_counts),
        usual_seats=game.usual_seats,
        options=game.default_options(),
        levels=[bot.level for bot in bots],
        characters=list(dict.fromkeys(each for bot in bots for each in bot.characters)),
        abilities=abilities_of(game),
    )
