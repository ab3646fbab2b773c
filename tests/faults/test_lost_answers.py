"""Messages that are lost, late or repeated."""

import asyncio

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.client import NewTable, Player, Refused
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.games.verify import mismatches
from tests.faults.crowd import UNHURRIED, crowd_in_mid_game
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.rig import bot_table, eventually, finished_record

ARCHIVING, DELETING = "$KV.finished.", "$JS.API.STREAM.MSG.DELETE.KV_tables"
ORDER = NewTable(
    game="thulla", host=Player(id="asha"), bots=["easy"] * 3, settings=UNHURRIED, request_id="once"
)


async def is_empty(bucket):
    return not await bucket.keys()


async def test_a_move_whose_write_or_answer_is_lost_is_played_once(proxy, rig):
    client = await all_but_a_coordinator(rig)
    await rig.coordinator(proxy.settings)
    async with crowd_in_mid_game(client, ["thulla"] * 3) as crowd:
        proxy.lose_answer("$KV.tables.")
        proxy.hold_request("$KV.tables")
        proxy.hold_request("_INBOX_gateway.")
        await crowd.play_a_spell()
        await crowd.play_a_spell()
        proxy.deliver_held()
    assert proxy.lost == 3


async def test_a_create_that_is_repeated_and_loses_its_answer_makes_one_table(proxy, rig):
    client = await all_but_a_coordinator(rig)
    async with rig.new_coordinator(proxy.settings):
        proxy.lose_answer("$KV.tables.")
        answers = await asyncio.gather(*(client.create_table(ORDER) for _ in range(5)))
    async with rig.new_coordinator():
        answers.append(await client.create_table(ORDER))
    assert proxy.lost == 1
    assert len({(each.table.id, each.table.commitment) for each in answers}) == 1
    assert len(await Bucket(await rig.bus(), "tables").keys()) == 1


async def test_a_move_repeated_to_a_new_owner_is_acknowledged_and_not_played_again(rig):
    client = await all_but_a_coordinator(rig)
    async with rig.new_coordinator() as first:
        seated = await client.create_table(ORDER)
        async with client.seat(seated.tickets[0].token) as seat:
            await seat.ready()
            ours = await anext(each async for each in seat if each.view and each.view["legal"])
            turn, move = ours.table.turn, ours.view["legal"][0]
            await seat.move(turn, move)
        assert metric(first, "people_moves_total") == 1
    async with rig.new_coordinator() as second, client.seat(seated.tickets[0].token) as seat:
        await seat.move(turn, move)
        with pytest.raises(Refused, match="another move"):
            await seat.move(turn, "call")
        assert metric(second, "people_moves_total") == 0


@pytest.mark.parametrize("step", [ARCHIVING, DELETING], ids=["archiving", "deleting"])
async def test_the_next_owner_completes_an_ending_that_stopped_at(step, proxy, rig):
    client = await all_but_a_coordinator(rig)
    live = Bucket(await rig.bus(), "tables")
    proxy.blocked = step
    async with rig.new_coordinator(proxy.settings):
        table = (await client.create_table(bot_table("easy", "easy", "easy"))).table
        await eventually(lambda: proxy.lost)
    assert await live.keys() == [live_key(table.id)]
    await rig.coordinator()
    await eventually(lambda: is_empty(live))
    record = await finished_record(client, table.id)
    assert record.closed is None
    assert mismatches(record, bytes.fromhex(table.commitment)) == []


async def test_a_first_write_that_lands_after_the_game_does_not_begin_it_again(proxy, rig):
    client = await all_but_a_coordinator(rig)
    await rig.coordinator(proxy.settings)
    live = Bucket(await rig.bus(), "tables")
    proxy.hold_request("$KV.tables.")
    table = (await client.create_table(bot_table("easy", "easy", "easy"))).table
    record = await finished_record(client, table.id)
    proxy.deliver_held()
    await eventually(live.keys)
    assert await client.record(table.id) == record
    await eventually(lambda: is_empty(live))
