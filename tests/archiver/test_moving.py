"""Tables leave NATS for the database, and are still there for everyone who asks."""

import asyncio

import pytest

from emptyseat.archiver.sweeper import Sweeper
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Refused
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.games.verify import mismatches
from tests.archiver.helpers import (
    VERSION_1,
    VERSION_1_ID,
    all_results,
    closed_table,
    copy_of_version_1,
    keys_become,
    leave_in_nats,
    listed,
    lobby,
)
from tests.rig import bot_table, eventually, finished_record, readings


async def test_nats_lets_go_of_a_table_and_its_seed_and_the_record_stays(rig, database):
    client = await rig.everything()
    order = bot_table("easy", "easy", "easy")
    order.request_id = "once"
    table_id = (await client.create_table(order)).table.id
    record = await finished_record(client, table_id)
    await keys_become(rig, "closed-seeds", [table_id])
    await rig.archiver(database, grace_seconds=0)
    await keys_become(rig, "finished", [])
    await keys_become(rig, "closed-seeds", [])
    assert (await client.record(table_id), mismatches(record)) == (record, [])
    assert (await client.create_table(order)).table.stage == "finished"
    assert len(await all_results(client)) == 1


async def test_two_archivers_bring_in_what_the_first_release_left_exactly_once(rig, database):
    client = await rig.everything(games=())
    tables = [copy_of_version_1(number) for number in range(600)]
    await leave_in_nats(rig, tables)
    await asyncio.gather(*(rig.archiver(database, grace_seconds=0) for _ in range(2)))
    await keys_become(rig, "finished", [])
    assert sorted(result.table for result in await all_results(client)) == sorted(dict(tables))
    assert mismatches(await client.record(tables[0][0])) == []


async def test_a_sweep_finds_the_old_tables_and_reads_few_of_the_young(rig, monkeypatch):
    bus = await rig.bus()
    finished, read = Bucket(bus, "finished"), []
    await finished.open(replicas=1)
    await leave_in_nats(rig, map(copy_of_version_1, range(200)))
    await finished.delete_revision(3)
    first_young, first_from = await finished.first_from(21), finished.first_from
    monkeypatch.setattr(finished, "first_from", lambda at: read.append(at) or first_from(at))
    old = await Sweeper(bus, finished, None, 0, None)._written_before(first_young.at, 1)
    assert [each.revision for each in old] == [1, 2, *range(4, 21)]
    assert len(read) < 2 * len(old)


async def test_a_table_that_cannot_be_archived_is_reported_kept_and_taken_once_mended(
    rig, database
):
    client = await rig.everything(games=())
    (newer, sound), (no_game, value), good = map(copy_of_version_1, range(3))
    faulty = {
        newer: sound.replace(b'"version":1', b'"version":99'),
        no_game: value.replace(b"euchre", b"chess"),
        "not-an-id": b"\0\xff",
    }
    await leave_in_nats(rig, [*faulty.items(), good])
    await rig.archiver(database, grace_seconds=0)
    await keys_become(rig, "finished", sorted(faulty))
    assert [result.table for result in await all_results(client)] == [good[0]]
    await eventually(lambda: rig.readings().total("emptyseat_archive_set_aside_tables") == 3)
    finished = Bucket(await rig.bus(), "finished")
    await finished.put(newer, sound, (await finished.get(newer)).revision)
    assert [result.table for result in await listed(client, 2)] == [good[0], newer]
    await eventually(lambda: rig.readings().total("emptyseat_archive_set_aside_tables") == 2)


async def test_an_id_that_is_wrongly_called_fresh_gives_a_result_of_its_own(rig, database):
    client = await rig.everything(games=())
    order = lobby(request_id="twice", fresh_id=True)
    table_id = await closed_table(client, order)
    first = await Bucket(await rig.bus(), "finished").get(table_id)
    async with rig.new_archiver(database, grace_seconds=0):
        await keys_become(rig, "finished", [])
        await keys_become(rig, "closed-seeds", [])
    second = (await client.create_table(order)).table
    assert (second.id, second.stage) == (table_id, "lobby")
    await rig.archiver(database)
    await leave_in_nats(rig, [(table_id, first.value)])  # As a killed nats-server can.
    await client.close_table(table_id)
    assert len({result.created_at for result in await listed(client, 2)}) == 2
    assert (await client.table(table_id)).commitment == second.commitment


async def test_while_no_archiver_answers_an_archived_table_is_not_said_to_be_unknown(rig, database):
    client = await rig.everything(games=())
    async with rig.new_archiver(database, grace_seconds=0):
        table_id = await closed_table(client)
        await keys_become(rig, "finished", [])
        with pytest.raises(Refused, match="no such table"):
            await client.table("0" * 24)
    asking = asyncio.ensure_future(client.table(table_id))
    await closed_table(client)
    await rig.archiver(database)
    assert (await asking).stage == "finished"


async def test_an_archiver_that_has_frozen_holds_up_no_new_table(rig):
    async def ignore(request):
        unanswered.append(request)

    client, unanswered = await rig.everything(games=()), []
    await (await rig.bus()).serve(subjects.ARCHIVE, ignore)
    assert (await client.create_table(lobby())).table.stage == "lobby"
    assert unanswered


async def test_a_live_record_that_nats_brings_back_loses_to_the_archive(rig, database):
    client = await rig.everything(games=(), sweep_seconds=0.5)
    table_id = (await client.create_table(lobby())).table.id
    live = Bucket(await rig.bus(), "tables")
    old = await live.get(live_key(table_id))
    await rig.archiver(database, grace_seconds=0)
    await client.close_table(table_id)
    await listed(client, 1)
    await keys_become(rig, "finished", [])
    await keys_become(rig, "tables", [])
    await live.put(live_key(table_id), old.value, ABSENT)
    await keys_become(rig, "tables", [])
    assert (await client.table(table_id)).stage == "finished"


async def test_matches_go_at_their_retention_and_a_cursor_outlasts_them(rig, database):
    client = await rig.everything(games=())
    async with rig.new_archiver(database):
        await leave_in_nats(rig, [(VERSION_1_ID, VERSION_1)])
        await listed(client, 1)
        cursor = (await client.results()).next
    async with rig.new_archiver(database, grace_seconds=0, keep_seconds=0.01) as archiver:
        await eventually(lambda: readings(archiver).total("emptyseat_archive_expired_tables_total"))
        assert (await client.player_tables("asha")).results == []
    await rig.archiver(database)
    later = await closed_table(client)
    await listed(client, 1)
    assert [result.table for result in await all_results(client, cursor)] == [later]
