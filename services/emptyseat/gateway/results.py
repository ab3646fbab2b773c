"""The routes for results, players and the list of tables. Docstrings go into OpenAPI."""

from emptyseat.api.cursors import Cursors
from emptyseat.api.problems import Refused
from emptyseat.api.results import (
    Erased,
    History,
    ListedTable,
    LiveTables,
    PageQuery,
    PlayerQuery,
    PlayerTables,
    Results,
    TablesQuery,
)
from emptyseat.api.tables import Form, FormQuery, Whom
from emptyseat.bus import archive_requests, requests, subjects
from emptyseat.bus.archive_requests import NoArchiver, ask_archiver
from emptyseat.bus.connection import Bus
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.games import find_game
from emptyseat.gateway import live_tables

_READ_SECONDS = 5
_ERASE_SECONDS = 15
_ERASURE_ROUNDS = 5
_LIVE = Cursors("the live tables", (range(16**24),))


class ResultsApi:
    """The part of `StudioApi` that is about many tables at once."""

    _bus: Bus
    _coordinators: CoordinatorClient

    async def results(self, query: PageQuery) -> Results:
        """Results, oldest first. Keep `next` to miss none, and pay once for each `id`."""
        read = archive_requests.ReadResults(query)
        return await ask_archiver(self._bus, read, Results, _READ_SECONDS)

    async def player_tables(self, body: PlayerQuery) -> PlayerTables:
        """The tables where a player sits now, and their results, newest first."""
        ids = await self._tables_naming(body.player_id)
        live = _where_seated(body.player_id, await live_tables.describe(self._coordinators, ids))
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
        player_id, erased = body.player_id, 0
        # A rematch can carry them from a table that is yet to be erased to one that we have passed.
        # So we go round until we find them nowhere.
        for round_number in range(_ERASURE_ROUNDS):
            ids = await self._tables_naming(player_id)
            tables = await live_tables.describe(self._coordinators, ids)
            aside = [table.id for table in tables if table.set_aside]
            played = [table for table in tables if not table.set_aside]
            # Live tables first. One that finishes meanwhile is then the archiver's to erase.
            await self._erase_live(player_id, played, begun=round_number > 0)
            voided = requests.EraseVoided(player_id)
            await self._coordinators.ask_for_json(subjects.key_for(player_id), voided)
            erase = archive_requests.ErasePlayer(player_id)
            changed = (await ask_archiver(self._bus, erase, Erased, _ERASE_SECONDS)).erased
            erased += changed
            if not changed and len(aside) == len(ids):
                break
        else:
            raise Refused("unavailable", "the player keeps coming to new tables")
        if aside:
            cause = (
                "the player is erased, except from tables that are set aside, until you close them"
            )
            raise Refused("set_aside", f"{cause}: {', '.join(aside[:5])}")
        return Erased(erased)

    async def live_tables(self, query: TablesQuery) -> LiveTables:
        """The live tables, in the order of their ids."""
        game = query.game and find_game(query.game).name
        after = f"{_LIVE.read(query.after)[0]:024x}" if query.after else ""
        search = requests.FindTables(
            game, query.stage, after=after, limit=query.limit + 1, set_aside=query.set_aside
        )
        ids = await self._coordinators.find_tables(search)
        page = ids[: query.limit]
        tables = [
            table
            for table in await live_tables.describe(self._coordinators, page)
            if game in (None, table.game) and query.stage in (None, table.stage)
            if table.set_aside or not query.set_aside
        ]
        cursor = _LIVE.write(int(page[-1], 16)) if len(page) < len(ids) else None
        return LiveTables(tables=tables, next=cursor)

    async def _tables_naming(self, player_id: str) -> list[str]:
        return await self._coordinators.find_tables(requests.FindTables(player_id=player_id))

    async def _erase_live(self, player_id: str, tables: list[ListedTable], *, begun: bool) -> None:
        """Erases a player from live tables. Once we have `begun`, they also leave rematches."""
        seated = [each for each in _where_seated(player_id, tables) if each.stage != "ending"]
        for table in seated:
            if not (begun and table.rematch_of):
                raise Refused("conflict", f"the player still sits at the live table {table.id}")
        if not begun:  # Without an archiver we couldn't finish, so don't begin.
            anyone = archive_requests.WhichArchived([])
            await ask_archiver(self._bus, anyone, set[str], _READ_SECONDS)
        for table in seated:
            await self._coordinators.ask_for_json(table.id, requests.Remove(player_id))
        for table in tables:
            await self._coordinators.ask_for_json(table.id, requests.Erase(player_id))


def _where_seated(player_id: str, tables: list[ListedTable]) -> list[ListedTable]:
    return [
        table
        for table in tables
        for seat in table.seats
        if seat and seat.player_id == player_id and seat.status not in ("left", "forfeited")
    ]
