"""Results, a player's tables, and the list of live ones."""

import aiohttp
import pytest

from emptyseat.client import Player, Refused, Unavailable
from tests.archiver.helpers import closed_table, copy_of_version_1, leave_in_nats, listed, lobby
from tests.rig import API_KEY, eventually

ODD_TEXT = "a\0b '\"\\ %_ \N{RIGHT-TO-LEFT OVERRIDE}\U0001f0a1 e\u0301"


@pytest.fixture
async def client(rig, database):
    client = await rig.everything(games=())
    await rig.archiver(database)
    return client


async def test_a_reader_that_keeps_its_cursor_sees_each_result_once_and_in_order(client):
    nothing = await client.results()
    assert nothing.results == []
    ids = [await closed_table(client) for _ in range(3)]
    await listed(client, 3)
    first = await client.results(nothing.next, limit=2)
    second = await client.results(first.next, limit=2)
    assert [result.table for result in (*first.results, *second.results)] == ids
    still = await client.results(second.next)
    assert (still.results, still.next) == ([], second.next)
    later = await closed_table(client)
    await listed(client, 4)
    assert [result.table for result in (await client.results(still.next)).results] == [later]


async def test_ids_names_and_metadata_come_back_exactly_as_given(client):
    metadata = {ODD_TEXT: [ODD_TEXT, 2**70, 1.0, None], "a": {}}
    await closed_table(client, lobby(ODD_TEXT, ODD_TEXT, metadata=metadata))
    [result] = await listed(client, 1)
    assert (result.seats[0].player_id, result.seats[0].name) == (ODD_TEXT, ODD_TEXT)
    assert repr(result.metadata) == repr(metadata)
    assert (await client.player_tables(ODD_TEXT)).results == [result]
    assert (await client.player_tables("a")).results == []


async def test_a_player_has_live_tables_and_a_history_in_pages_newest_first(client):
    ids = [await closed_table(client) for _ in range(3)]
    await closed_table(client, lobby("bilal"))
    live = (await client.create_table(lobby("bilal"))).table
    await client.join(live.code, Player(id="asha"))
    await listed(client, 4)
    first = await client.player_tables("asha", limit=2)
    second = await client.player_tables("asha", first.next, limit=2)
    assert [result.table for result in (*first.results, *second.results)] == ids[::-1]
    assert ([table.id for table in first.live], second.next) == ([live.id], None)


async def test_a_page_too_large_for_one_message_is_cut_short_and_skips_nothing(rig, client):
    padding = b'"metadata":{"k":"' + b"x" * 200_000 + b'"},"host"'
    tables = [(key, v.replace(b'"host"', padding)) for key, v in map(copy_of_version_1, range(7))]
    await leave_in_nats(rig, tables)
    assert [result.table for result in await listed(client, 7)] == [key for key, _ in tables]
    assert len((await client.results()).results) == 3


async def test_live_tables_are_listed_across_coordinators_with_no_archiver(rig):
    client = await rig.everything(games=())
    await rig.coordinator()
    await eventually(lambda: rig.readings().total("emptyseat_shard_takeovers_total") > 64)
    games = ["euchre", "thulla"] * 6
    made = {(await client.create_table(lobby(game=game))).table.id: game for game in games}
    await closed_table(client)
    first = await client.live_tables(limit=7)
    second = await client.live_tables(after=first.next, limit=7)
    assert [table.id for table in (*first.tables, *second.tables)] == sorted(made)
    assert second.next is None
    thulla = (await client.live_tables(game="thulla", stage="lobby")).tables
    assert [made[table.id] for table in thulla] == ["thulla"] * 6
    assert (await client.live_tables(stage="playing")).tables == []


async def test_with_no_archiver_its_routes_say_so_and_the_rest_works(rig):
    client = await rig.everything(games=())
    await closed_table(client)
    client.patience = 0
    for asking in (client.results(), client.player_tables("asha"), client.erase_player("asha")):
        with pytest.raises(Unavailable, match="needs an archiver, and none is running"):
            await asking
    with pytest.raises(Refused, match="no such table"):
        await client.table("0" * 24)


async def test_a_bad_query_is_refused_by_name(rig, client):
    cursor = (await client.results()).next
    cases = {
        "results?after=123": "after: '123' is not a cursor",
        f"results?after={cursor.replace('1.0.', '1.1.')}": "after:",
        f"tables?after={cursor}": "is not a cursor of the live tables",
        "results?after=%00%ff": "after:",
        "results?limit=0": "limit",
        "results?limit=1001": "limit",
        "results?limit=ten": "limit",
        "results?limit=1&limit=2": "'limit' twice",
        "results?after=null": "'after' is null",
        "results?cursor=1": "unknown field `cursor`",
        "tables?stage=over": "stage",
        "tables?game=chess": "unknown game 'chess'",
    }
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {API_KEY}"}) as session:
        for query, cause in cases.items():
            async with session.get(f"{rig.gateway_urls[0]}/v1/{query}") as response:
                assert response.status == 400, query
                assert cause in (await response.json())["error"]["message"]
        half_a_pair = '{"game": "euchre", "metadata": {"k": "\\ud800 "}}'
        async with session.post(f"{rig.gateway_urls[0]}/v1/tables", data=half_a_pair) as response:
            assert response.status == 400
    with pytest.raises(Refused, match="not a cursor of a player's tables"):
        await client.player_tables("asha", cursor)
