"""A season for any game: a ladder, and then a knock-out that is seeded by it.

All that it knows is in one SQLite file, so after a crash the same command goes on from there.
"""

import argparse
import asyncio
import os
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import Any

import msgspec
from openskill.models import PlackettLuce, PlackettLuceRating

from emptyseat.client import Client, NewPlayer, NewTable, Refused, Result, TableInfo, TableSettings

MODEL = PlackettLuce()
SCHEMA = """
CREATE TABLE IF NOT EXISTS players (
    id TEXT PRIMARY KEY, mu REAL, sigma REAL, matches INTEGER DEFAULT 0, out_in INTEGER);
CREATE TABLE IF NOT EXISTS fixtures (
    id INTEGER PRIMARY KEY, round INTEGER, request BLOB, table_id TEXT, result_id TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS cursor (id INTEGER PRIMARY KEY, next TEXT);
"""


@dataclass(frozen=True)
class Season:
    game: str
    seats: int
    ladder_rounds: int = 3
    notice_seconds: float = 300
    """How long before each round its tables are set."""
    options: dict[str, Any] = field(default_factory=dict)
    settings: TableSettings = field(default_factory=TableSettings)
    poll_seconds: float = 1


class League:
    """`invite` hears of each table at least once. Tell its players, and give each their ticket."""

    def __init__(
        self,
        client: Client,
        db: sqlite3.Connection,
        season: Season,
        invite: Callable[[TableInfo], None],
    ) -> None:
        self._client, self._db, self._season, self._invite = client, db, season, invite
        db.executescript(SCHEMA)

    def enter(self, players: Sequence[str]) -> None:
        rows = [(player, MODEL.mu, MODEL.sigma) for player in players]
        with self._db as db:
            db.executemany("INSERT OR IGNORE INTO players (id, mu, sigma) VALUES (?, ?, ?)", rows)

    def standings(self) -> list[tuple[str, float, int, int | None]]:
        """Each player, best first, with their rating, matches, and the round that put them out."""
        query = "SELECT id, mu - 3 * sigma, matches, out_in FROM players ORDER BY 2 DESC, id"
        return self._db.execute(query).fetchall()

    async def run(self) -> list[str]:
        """Plays out the season, and returns the champion or champions."""
        season = self._season
        sides = {game.name: game.abilities.sides for game in await self._client.games()}
        champions = season.seats // 2 if sides.get(season.game) else 1
        while True:
            await self._set_tables()
            await self._await_results()
            field = [player for player, *_, out_in in self.standings() if out_in is None]
            if len(field) <= champions:
                return field
            self._draw(field)

    def _draw(self, field: list[str]) -> None:
        """Stores the next round before any of it is set, so that a crash can't change it."""
        season, tables = self._season, ceil(len(field) / self._season.seats)
        [number] = self._db.execute("SELECT coalesce(max(round), 0) + 1 FROM fixtures").fetchone()
        groups: list[list[str]] = [[] for _ in range(tables)]
        for rank, player in enumerate(field):
            lap, step = divmod(rank, tables)
            # On the ladder, neighbours meet. In the knock-out, the best meet the worst.
            seeded = tables - 1 - step if lap % 2 else step
            groups[rank // season.seats if number <= season.ladder_rounds else seeded].append(
                player
            )
        rows = [(number, msgspec.json.encode(self._request(group))) for group in groups]
        with self._db as db:
            db.executemany("INSERT INTO fixtures (round, request) VALUES (?, ?)", rows)

    def _request(self, players: Sequence[str]) -> NewTable:
        season = self._season
        return NewTable(
            game=season.game,
            seats=season.seats,
            options=season.options,
            settings=season.settings,
            players=[NewPlayer(id=player, name=player) for player in players],
            bots=[season.settings.stand_in or "hard"] * (season.seats - len(players)),
            starts_at=datetime.now(UTC) + timedelta(seconds=season.notice_seconds),
            request_id=secrets.token_hex(16),
        )

    async def _set_tables(self) -> None:
        """A request that is sent again after a crash gets the table that it set before."""
        unset = "SELECT id, request FROM fixtures WHERE table_id IS NULL"
        while row := self._db.execute(unset).fetchone():
            fixture, request = row[0], msgspec.json.decode(row[1], type=NewTable)
            try:
                table = (await self._client.create_table(request)).table
            except Refused as refused:
                if not str(refused).startswith("starts_at") or _is_ahead(request):
                    raise
                # We were down until after its start, so its players get their notice afresh.
                later = msgspec.json.encode(self._request([each.id for each in request.players]))
                with self._db as db:
                    db.execute("UPDATE fixtures SET request = ? WHERE id = ?", (later, fixture))
            else:
                self._invite(table)
                with self._db as db:
                    db.execute("UPDATE fixtures SET table_id = ? WHERE id = ?", (table.id, fixture))

    async def _await_results(self) -> None:
        while self._db.execute("SELECT 1 FROM fixtures WHERE result_id IS NULL").fetchone():
            [after] = self._db.execute("SELECT max(next) FROM cursor").fetchone()
            page = await self._client.results(after)
            with self._db as db:  # One transaction, so that no match is rated twice or never.
                for result in page.results:
                    self._take(result)
                db.execute("REPLACE INTO cursor VALUES (1, ?)", (page.next,))
            if not page.results:
                await asyncio.sleep(self._season.poll_seconds)

    def _take(self, result: Result) -> None:
        """Ignores a result that has come before, or that isn't the league's."""
        db = self._db
        settle = "UPDATE fixtures SET result_id = ? WHERE table_id = ? AND result_id IS NULL"
        ours = db.execute(f"{settle} RETURNING round, request", (result.id, result.table))
        for number, request in ours.fetchall():
            self._rate(result)
            knock_out = number > self._season.ladder_rounds
            # After a draw or a void match, they play on. Someone who is erased has no id here.
            stayed = (seat for seat in result.seats if seat.outcome not in ("left", "forfeited"))
            through = {seat.player_id for seat in stayed if not knock_out or (seat.place or 1) == 1}
            for player in msgspec.json.decode(request, type=NewTable).players:
                if player.id not in through:
                    db.execute("UPDATE players SET out_in = ? WHERE id = ?", (number, player.id))

    def _rate(self, result: Result) -> None:
        """Partners are one team, unless one has left: no-shows and quitters rank last."""
        teams: defaultdict[tuple[int, int], list[PlackettLuceRating]] = defaultdict(list)
        last = self._season.seats + 1
        for seat in result.seats:
            if seat.player_id and seat.outcome != "void":
                query = "SELECT mu, sigma, id FROM players WHERE id = ?"
                rating = MODEL.rating(*self._db.execute(query, (seat.player_id,)).fetchone())
                teams[seat.place or last, seat.seat if seat.side is None else seat.side].append(
                    rating
                )
        if len(teams) > 1:
            rated = MODEL.rate(list(teams.values()), ranks=[place for place, _ in teams])
            self._db.executemany(
                "UPDATE players SET mu = ?, sigma = ?, matches = matches + 1 WHERE id = ?",
                [(each.mu, each.sigma, each.name) for team in rated for each in team],
            )


def _is_ahead(request: NewTable) -> bool:
    return request.starts_at is not None and request.starts_at > datetime.now(UTC)


def _print_table(table: TableInfo) -> None:
    names = ", ".join(seat.name for seat in table.seats if seat)
    print(f"Table {table.id} starts at {table.starts_at or 'once'}: {names}", flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("players", nargs="+")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--ladder-rounds", type=int, default=Season.ladder_rounds)
    parser.add_argument("--notice-seconds", type=float, default=Season.notice_seconds)
    parser.add_argument("--connect", default="127.0.0.1:8080")
    parser.add_argument("--file", default="league.db")
    asked = parser.parse_args()
    season = Season(asked.game, asked.seats, asked.ladder_rounds, asked.notice_seconds)
    async with Client(asked.connect, os.environ.get("EMPTYSEAT_API_KEY", "")) as client:
        with closing(sqlite3.connect(asked.file)) as db:
            league = League(client, db, season, _print_table)
            league.enter(asked.players)
            champions = await league.run()
            for player, rating, matches, _ in league.standings():
                print(f"{rating:6.1f}  {player}, after {matches} matches")
            print(f"Won by: {', '.join(champions) or 'nobody'}")


if __name__ == "__main__":
    asyncio.run(main())
