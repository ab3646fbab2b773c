"""The routes for results, players and the list of tables. Docstrings go into OpenAPI."""

from emptyseat.api.cursors import Cursors
from emptyseat.api.problems import Refused
from emptyseat.api.results import (
    Erased,
    History,
    LiveTables,
    PageQuery,
    PlayerQuery,
    PlayerTables,
    Results,
    TablesQuery,
)
from emptyseat.api.tables import Form, FormQuery, TableInfo, Whom
from emptyseat.bus import archive_requests, requests
from emptyseat.bus.archive_requests import NoArchiver, ask_archiver
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.games import find_game
from emptyseat.gateway import live_tables

_READ_SECONDS = 5
_ERASE_SECONDS = 15
_LIVE = Cursors("the live tables", (range(16**24),))


class ResultsApi:
    """The part of `StudioApi` that is about many tables at once."""

    _bus: Bus
    _coordinators: CoordinatorClient

    async def results(self, query: PageQuery) -> Results:
        """Results, oldest first. Keep `next`, and you see each one once."""
        read = archive_requests.ReadResults(query)
        return await ask_archiver(self._bus, read, Results, _READ_SECONDS)

    async def player_tables(self, body: PlayerQuery) -> PlayerTables:
        """The tables where a player sits now, and their results, newest first."""
        ids = await self._tables_naming(body.player_id)
        live = await self._where_seated(body.player_id, ids)
        read = archive_requests.ReadHistory(body)
        history = await ask_archiver(self._bus, read, History, _READ_SECONDS)
        return PlayerTables(live=live, results=history.results, next=history.next)

    async def form(self, body: FormQuery) -> Form:
        """A player's adaptive form in a game."""
        read = archive_requests.ReadForms([body.player_id], find_game(body.game).name, fresh=True)
        try:
            [form] = await ask_archiver(self._bus, read, list[float], _READ_SECONDS)
        except NoArchiver:
            form = 0.0
        return Form(form)

    async def erase_player(self, body: Whom) -> Erased:
        """Remove a player's id, name, rating and form from every store."""
        player_id = body.player_id
        ids = await self._tables_naming(player_id)
        for table in await self._where_seated(player_id, ids):
            if table.stage != "ending":
                raise Refused("conflict", f"the player still sits at the live table {table.id}")
        # Without an archiver we couldn't finish, so don't begin.
        await ask_archiver(self._bus, archive_requests.WhichArchived([]), set[str], _READ_SECONDS)
        # Live tables first. One that finishes meanwhile is then the archiver's to erase.
        for table_id in ids:
            await self._coordinators.ask(table_id, requests.Erase(player_id), TableInfo)
        erase = archive_requests.ErasePlayer(player_id)
        return await ask_archiver(self._bus, erase, Erased, _ERASE_SECONDS)

    async def live_tables(self, query: TablesQuery) -> LiveTables:
        """The live tables, in the order of their ids."""
        game = query.game and find_game(query.game).name
        after = f"{_LIVE.read(query.after)[0]:024x}" if query.after else ""
        search = requests.FindTables(game, query.stage, after=after, limit=query.limit + 1)
        ids = await live_tables.find(self._coordinators, search)
        page = ids[: query.limit]
        tables = [
            table
            for table in await live_tables.describe(self._coordinators, page)
            if game in (None, table.game) and query.stage in (None, table.stage)
        ]
        cursor = _LIVE.write(int(page[-1], 16)) if len(page) < len(ids) else None
        return LiveTables(tables=tables, next=cursor)

    async def _tables_naming(self, player_id: str) -> list[str]:
        return await live_tables.find(self._coordinators, requests.FindTables(player_id=player_id))

    async def _where_seated(self, player_id: str, ids: list[str]) -> list[TableInfo]:
        return [
            table
            for table in await live_tables.describe(self._coordinators, ids)
            for seat in table.seats
            if seat and seat.player_id == player_id and seat.status not in ("left", "forfeited")
        ]
