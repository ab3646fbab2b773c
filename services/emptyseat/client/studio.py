"""The gateway's HTTP API, for a studio's backend."""

import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Self, TypeVar
from urllib.parse import quote

import msgspec
from yarl import URL

from emptyseat.api.bots import BotAnswer, BotRequest
from emptyseat.api.feed import Note
from emptyseat.api.problems import Refusal, Refused
from emptyseat.api.results import Erased, LiveStage, LiveTables, PlayerQuery, PlayerTables, Results
from emptyseat.api.tables import (
    Form,
    FormQuery,
    GameInfo,
    Games,
    Invitation,
    NewTable,
    Player,
    QuickMatch,
    Rematch,
    Removal,
    Seated,
    Spectating,
    TableInfo,
    TableOrder,
    Whom,
)
from emptyseat.client.fairness.evidence import Evidence
from emptyseat.client.feed import follow
from emptyseat.client.gateways import Gateways, OnConnection
from emptyseat.client.seat import Seat
from emptyseat.errors import BadInput
from emptyseat.games import Record

T = TypeVar("T")
Order = TypeVar("Order", bound=TableOrder)
_FRESH_SECONDS = 60
"""For how long an id that we made up may be sent as `fresh_id`."""


class Client:
    """Calls a gateway, within `async with`. Every call is safe to repeat, and outlasts an outage.

    Calls raise Refused when the server says no, and Unavailable after `patience` seconds. A seat
    or a feed that has once connected never gives up. It pings after `heartbeat` quiet seconds, and
    gives the gateway half as long to answer.
    """

    def __init__(
        self,
        address: str | Sequence[str],
        api_key: str = "",
        patience: float = 30,
        heartbeat: float = 8,
    ) -> None:
        if not (api_key.isascii() and api_key.isprintable()):
            raise BadInput("the API key has characters that no key has")
        addresses = [address] if isinstance(address, str) else address
        self._gateways = Gateways(addresses, patience, heartbeat)
        self._key = {"Authorization": f"Bearer {api_key}"}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._gateways.session.close()

    @property
    def addresses(self) -> list[str]:
        return [str(url) for url in self._gateways.urls]

    @property
    def patience(self) -> float:
        return self._gateways.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._gateways.patience = seconds

    def seat(
        self,
        token: str,
        *,
        chat: bool = False,
        since_turn: int | None = None,
        evidence: Evidence | None = None,
        on_connection: OnConnection | None = None,
    ) -> Seat:
        """A player's or a spectator's side of a table. It needs no API key.

        With `chat`, `Seat.chat` gives what is said. With `since_turn`, the first update has
        `missed`, and so has the first after each reconnection. `evidence` is an earlier seat's.
        `on_connection` hears that the connection is lost, and that it is back.
        """
        return Seat(self._gateways, token, chat, since_turn, evidence, on_connection)

    async def games(self) -> list[GameInfo]:
        return (await self._call("GET", ["games"], Games)).games

    async def create_table(self, order: NewTable) -> Seated:
        return await self._call("POST", ["tables"], Seated, _repeatable(order))

    async def join(self, code: str, player: Player, seat: int | None = None) -> Seated:
        invitation = Invitation(code=code, player=player, seat=seat)
        return await self._call("POST", ["join"], Seated, invitation)

    async def quick_match(self, order: QuickMatch) -> Seated:
        return await self._call("POST", ["quick-match"], Seated, _repeatable(order))

    async def table(self, table_id: str) -> TableInfo:
        return await self._call("GET", ["tables", table_id], TableInfo)

    async def record(self, table_id: str, *, bots: bool = False) -> Record:
        """A finished table's record. With `bots`, it has what `verify --bots` needs."""
        query = {"bots": "true"} if bots else {}
        return await self._call("GET", ["tables", table_id, "record"], Record, query=query)

    async def ticket(self, table_id: str, player_id: str) -> Seated:
        whom = Whom(player_id=player_id)
        return await self._call("POST", ["tables", table_id, "ticket"], Seated, whom)

    async def remove_player(self, table_id: str, player_id: str) -> Removal:
        whom = Whom(player_id=player_id)
        return await self._call("POST", ["tables", table_id, "remove"], Removal, whom)

    async def close_table(self, table_id: str) -> TableInfo:
        return await self._call("POST", ["tables", table_id, "close"], TableInfo)

    async def live_tables(
        self,
        *,
        game: str | None = None,
        stage: LiveStage | None = None,
        set_aside: bool = False,
        after: str | None = None,
        limit: int = 100,
    ) -> LiveTables:
        """With `set_aside`, only the tables that can't be played."""
        query = {"game": game, "stage": stage, "after": after, "limit": limit}
        query["set_aside"] = "true" if set_aside else None
        return await self._call("GET", ["tables"], LiveTables, query=query)

    async def results(self, after: str | None = None, limit: int = 100) -> Results:
        """Oldest first. Pass each `next` as `after` to miss none, and pay once for each `id`."""
        return await self._call("GET", ["results"], Results, query={"after": after, "limit": limit})

    async def player_tables(
        self, player_id: str, after: str | None = None, limit: int = 100
    ) -> PlayerTables:
        query = PlayerQuery(player_id=player_id, after=after, limit=limit)
        return await self._call("POST", ["players", "tables"], PlayerTables, query)

    async def erase_player(self, player_id: str) -> int:
        """Returns how many results changed."""
        whom = Whom(player_id=player_id)
        return (await self._call("POST", ["players", "erase"], Erased, whom)).erased

    async def rematch(
        self,
        table_id: str,
        *,
        request_id: str | None = None,
        metadata: dict[str, Any] | None = None,
    ) -> Seated:
        body = Rematch(request_id=request_id, metadata=metadata)
        return await self._call("POST", ["tables", table_id, "rematch"], Seated, body)

    async def spectate(self, table_id: str) -> Spectating:
        return await self._call("POST", ["tables", table_id, "spectate"], Spectating)

    async def form(self, player_id: str, game: str) -> float:
        query = FormQuery(player_id=player_id, game=game)
        return (await self._call("POST", ["form"], Form, query)).form

    async def bot_move(self, game: str, level: str, request: BotRequest) -> BotAnswer:
        return await self._call("POST", ["bots", game, level], BotAnswer, request)

    def feed(
        self, name: str, *, chat: bool = False, on_connection: OnConnection | None = None
    ) -> AbstractAsyncContextManager[AsyncIterator[list[Note]]]:
        """Batches of notes, from the moment of entry. It reconnects by itself.

        `on_connection` hears that the connection is lost, and that it is back. The notes in between
        are missed.
        """

        def route(url: URL) -> URL:
            return _route(url, ["feeds", name]).with_query({"chat": "true"} if chat else None)

        return follow(self._gateways, route, self._key, on_connection)

    async def _call(
        self,
        method: str,
        path: list[str],
        result: type[T],
        body: object = None,
        query: Mapping[str, str | int | None] | None = None,
    ) -> T:
        headers = {**self._key, "Content-Type": "application/json"}
        given = {name: value for name, value in (query or {}).items() if value is not None}

        async def attempt(url: URL) -> T:
            request, data = self._gateways.session.request, _encode(body)
            async with request(
                method, _route(url, path).with_query(given), data=data, headers=headers
            ) as response:
                answer = await response.read()
            try:
                if response.ok:
                    return msgspec.json.decode(answer, type=result)
                raise Refused.of(msgspec.json.decode(answer, type=Refusal).error)
            except (msgspec.DecodeError, UnicodeError):
                cause = f"HTTP {response.status} from {url}, and not a gateway's answer"
                raise Refused("unavailable" if response.status > 500 else "failed", cause) from None

        return await self._gateways.retrying(attempt)


def _route(url: URL, path: list[str]) -> URL:
    parts = (quote(part, safe="", errors="replace") for part in path)
    return url.joinpath("v1", *parts, encoded=True)


def _encode(body: object) -> bytes | None:
    """A body that is a function is made anew for each try."""
    try:
        return None if body is None else msgspec.json.encode(body() if callable(body) else body)
    except UnicodeError:
        raise BadInput("the request holds text that is not UTF-8") from None


def _repeatable(order: Order) -> Order | Callable[[], Order]:
    if order.request_id:
        return order
    made_up, stale_at = secrets.token_hex(16), time.time() + _FRESH_SECONDS
    return lambda: msgspec.structs.replace(
        order, request_id=made_up, fresh_id=time.time() < stale_at
    )
