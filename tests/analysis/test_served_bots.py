"""`verify --bots` on tables that real services played."""

import asyncio

import aiohttp
import pytest
from hearts.game import GAME as HEARTS
from msgspec.structs import replace

from emptyseat.analysis.bot_check import check_bots
from emptyseat.analysis.choices import choices
from emptyseat.analysis.review import Reviewer
from emptyseat.bots import bots_of
from emptyseat.client import Player, Refused
from emptyseat.coordinator.table.levels import Levels
from emptyseat.games import BadInput, find_game, game_names, read_record, registry
from tests.archiver.helpers import VERSION_1, VERSION_1_ID, keys_become, leave_in_nats
from tests.gateway.people import friends, play_on, token, until
from tests.rig import API_KEY, bot_table, eventually, finished_record

HURRIED = Levels(budgets_ms={("all", "all"): 3}, deadlines_ms={("all", "all"): 60_000})


async def played(client, order, turns):
    table_id = (await client.create_table(order)).table.id

    async def far_enough():
        table = await client.table(table_id)
        return table.turn >= turns or table.stage == "finished"

    await eventually(far_enough)
    await client.close_table(table_id)
    await finished_record(client, table_id)
    return table_id


async def test_every_level_is_repeated_although_a_busy_worker_cut_its_searches_short(rig):
    client = await rig.everything(game_names(), levels=HURRIED)
    tables = [
        played(client, bot_table(*[name] * 4, game=game), 4 if game == "carrom" else 25)
        for game in game_names()
        for name in (f"{level}:1500" if level == "rated" else level for level in bots_of(game))
    ]
    for table_id in await asyncio.gather(*tables):
        check = check_bots(await client.record(table_id, bots=True))
        assert (check.mismatches, check.unchecked) == ([], {})
        assert check.checked > 0
    assert rig.readings().total("emptyseat_worker_shortened_searches_total") > 0


async def test_an_archived_table_is_exported_with_its_bots_over_http(rig, tmp_path):
    client = await rig.everything(levels=HURRIED)
    table_id = await played(client, bot_table("expert", "hard"), 10)
    await leave_in_nats(rig, [(VERSION_1_ID, VERSION_1)])
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db", grace_seconds=0)
    await keys_become(rig, "finished", [])
    url = f"{rig.gateway_urls[0]}/v1/tables/{table_id}/record?bots=true"
    async with aiohttp.request("GET", url, headers={"Authorization": f"Bearer {API_KEY}"}) as got:
        check = check_bots(read_record(await got.read()))
    assert (check.mismatches, check.unchecked, set(check.by_seat)) == ([], {}, {0, 1})
    of_the_first_release = check_bots(await client.record(VERSION_1_ID, bots=True))
    assert (of_the_first_release.checked, "other_version" in of_the_first_release.unchecked) == (
        0,
        True,
    )


async def test_a_bots_moves_are_checked_up_to_the_turn_from_which_a_person_had_its_seat(rig):
    client = await rig.everything(["euchre"], levels=HURRIED)
    seated = await client.create_table(friends(bots=3, options={"points": 5}, drop_in=True))
    async with client.seat(token(seated)) as host:
        await host.ready()
        await until(host, lambda update: update.view)
        joined = await client.join(seated.table.code, Player(id="bo"), seat=1)
        async with client.seat(token(joined)) as newcomer:
            await asyncio.gather(play_on(host), play_on(newcomer))
    record, since = await client.record(seated.table.id, bots=True), newcomer.latest.own.joined_turn
    assert record.bots.dropped_in == {1: since}
    theirs = [choice for choice in choices(record) if choice.seat == 1]
    check, by_the_bot = check_bots(record), sum(choice.turn < since for choice in theirs)
    assert (check.mismatches, check.by_seat[1]) == ([], {"same": by_the_bot})
    assert 0 < by_the_bot < len(theirs)
    assert {Reviewer("euchre", "hard").review(choice).seat for choice in theirs} == {1}
    with pytest.raises(BadInput, match="a seat that had no bot"):
        check_bots(replace(record, bots=replace(record.bots, dropped_in={0: 3})))


async def test_moves_that_bots_sealed_ahead_of_their_turns_are_checked(rig, monkeypatch, request):
    monkeypatch.setattr(registry, "_plugged_in", lambda: {"hearts": HEARTS})
    request.addfinalizer(find_game.cache_clear)
    client = await rig.everything(["hearts"], levels=HURRIED)
    seated = await client.create_table(friends("hearts", bots=3, options={}))
    async with client.seat(token(seated)) as host:
        await host.ready()

        def bots_have_sealed():
            return rig.readings().total("emptyseat_move_latency_seconds_count") == 9

        await eventually(bots_have_sealed)
        await play_on(host, stop=lambda update: update.table.turn >= 12)
    await client.close_table(seated.table.id)
    await finished_record(client, seated.table.id)
    check = check_bots(await client.record(seated.table.id, bots=True))
    assert (check.mismatches, check.unchecked) == ([], {})
    assert all(check.by_seat[seat]["same"] >= 3 for seat in (1, 2, 3))


async def test_the_entropy_of_a_live_table_is_given_to_nobody(rig):
    client = await rig.everything()
    seated = await client.create_table(bot_table("easy", "easy", pace_ms=60_000))
    with pytest.raises(Refused, match="isn't finished"):
        await client.record(seated.table.id, bots=True)
