import asyncio
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace

import msgspec
import pytest
from league import League, Season, _is_ahead

from emptyseat.client import Client, NewTable, TableSettings
from tests.archiver.helpers import all_results
from tests.gateway.people import play_on, token
from tests.rig import eventually

ENTRANTS = [f"player-{number:02}" for number in range(16)]
NO_SHOW = "player-05"
SETTINGS = TableSettings(pace_ms=0, hold_seconds=2, stand_in="easy")
SEASON = Season("euchre", 4, 1, 1, {"points": 1}, SETTINGS, poll_seconds=0.05)


class Crash(Exception):
    pass


def crash_after(monkeypatch, owner, method, call):
    real, calls = getattr(owner, method), Counter()

    def count(result):
        calls.update([method])
        if calls[method] == call:
            raise Crash
        return result

    async def counted(*arguments):
        return count(await real(*arguments))

    is_async = asyncio.iscoroutinefunction(real)
    monkeypatch.setattr(owner, method, counted if is_async else lambda *given: count(real(*given)))


@pytest.fixture
async def client(rig, tmp_path):
    client = await rig.everything(["euchre"])
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db")
    return client


async def test_sixteen_entrants_play_a_season_through_crashes(client, tmp_path, monkeypatch):
    crash_after(monkeypatch, Client, "create_table", call=6)
    crash_after(monkeypatch, League, "_rate", call=2)
    results = client.results
    monkeypatch.setattr(client, "results", lambda after=None: results(repeat_once(after)))
    repeats = iter([None])  # As after a restore of the archive.

    def repeat_once(after):
        return next(repeats, after) if after and len(invited) > 4 else after

    async def turn_up(table_id, player):
        async with client.seat(token(await client.ticket(table_id, player))) as seat:
            await play_on(seat)

    def invite(table):
        invited.append(table.id)
        for player in {seat.player_id for seat in table.seats} - {None, NO_SHOW}:
            players.create_task(turn_up(table.id, player))

    invited, champions, runs = [], None, 0
    async with asyncio.TaskGroup() as players:
        while champions is None:
            with closing(sqlite3.connect(tmp_path / "league.db")) as db, suppress(Crash):
                season, runs = League(client, db, SEASON, invite), runs + 1
                season.enter(ENTRANTS)
                champions, standings = await season.run(), season.standings()

    played = await all_results(client)
    assert (runs, sorted(invited)) == (3, sorted(each.table for each in played))
    assert (await client.live_tables()).tables == []
    matches = Counter(seat.player_id for each in played for seat in each.seats if seat.player_id)
    assert {player: count for player, _, count, _ in standings} == matches
    assert {player: out_in for player, *_, out_in in standings}[NO_SHOW] == matches[NO_SHOW] == 1
    assert set(champions) == {seat.player_id for seat in played[-1].seats if seat.place == 1} - {
        None
    }
    ratings = {player: rating for player, rating, *_ in standings}
    assert min(ratings[player] for player in champions) > ratings[NO_SHOW]


@pytest.mark.parametrize("was_set", [False, True])
async def test_a_league_that_is_down_until_after_a_start_sets_that_table_once(
    client, monkeypatch, was_set
):
    crash_after(monkeypatch, *(Client, "create_table") if was_set else (League, "_draw"), call=1)
    invited, nobody_comes = (
        [],
        replace(SEASON, settings=TableSettings(pace_ms=0, hold_seconds=0.05)),
    )
    with closing(sqlite3.connect(":memory:")) as db:
        season = League(client, db, nobody_comes, invited.append)
        season.enter(ENTRANTS[:4])
        with pytest.raises(Crash):
            await season.run()
        [stored] = db.execute("SELECT request FROM fixtures").fetchone()
        request = msgspec.json.decode(stored, type=NewTable)
        await eventually(lambda: not _is_ahead(request))
        assert await season.run() == []
    assert [each.table for each in await all_results(client)] == [table.id for table in invited]
    assert (invited[0].created_at < request.starts_at) is was_set
