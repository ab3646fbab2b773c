import pytest

from emptyseat.archiver import set_aside
from emptyseat.bus.bucket import Bucket
from emptyseat.client import NewTable, Player, QuickMatch, Refused, TableSettings
from emptyseat.coordinator.hosting.capacity import BUCKETS
from emptyseat.games.verify import mismatches
from tests.archiver.helpers import (
    all_results,
    closed_table,
    copy_of_version_1,
    every_row,
    keys_become,
    leave_in_nats,
    listed,
    lobby,
    sql,
)
from tests.rig import eventually, finished_record

HER = Player(id="id-to-forget", name="Name To Forget", rating=1234)
HERS = lobby(HER.id, HER.name)


async def traces(rig, database):
    """Which stores hold her id or her name."""
    bus, stores = await rig.bus(), {"database": every_row(database)}
    for name in BUCKETS:
        bucket = Bucket(bus, name)
        stores[name] = repr([(key, await bucket.get(key)) for key in await bucket.keys()])
    return [name for name, text in stores.items() if HER.id in text or HER.name in text]


async def table_that_she_gave_up(client):
    """It plays on, since her partner is still thinking. Returns its id."""
    patient = TableSettings(turn_seconds=3600, hold_seconds=3600, ready_seconds=0.05, pace_ms=0)
    order = NewTable(game="euchre", host=HER, bots=["easy"] * 2, settings=patient)
    seated = await client.create_table(order)
    await client.join(seated.table.code, Player(id="bilal"))
    async with client.seat(seated.tickets[0].token) as seat:
        await eventually(lambda: seat.latest.view)
        await seat.give_up()
    return seated.table.id


async def test_an_erased_player_is_in_no_store_and_the_records_still_verify(
    rig, database, tmp_path, capfd
):
    client = await rig.everything(games=())
    async with rig.new_archiver(database, grace_seconds=0):
        only_in_sql = await table_that_she_gave_up(client)
        await client.close_table(only_in_sql)
        record = await finished_record(client, only_in_sql)
        await keys_become(rig, "finished", [])
    await closed_table(client, HERS)  # Not archived yet.
    still_live = await table_that_she_gave_up(client)
    assert await traces(rig, database) == ["database", "tables", "finished"]

    await rig.archiver(database)
    assert await client.form(HER.id, "euchre") < 0
    assert await client.erase_player(HER.id) == 2
    await client.close_table(still_live)
    results = await listed(client, 3)
    assert await traces(rig, database) == []
    assert not [
        file for file in tmp_path.glob("archive.db*") if HER.name.encode() in file.read_bytes()
    ]
    logs = "".join(capfd.readouterr())
    assert (still_live in logs, HER.id in logs, HER.name in logs) == (True, False, False)
    hers = [result.seats[0] for result in results]
    assert {(seat.player_id, seat.name, seat.rating) for seat in hers} == {(None, "", None)}
    assert [seat.outcome for seat in hers] == ["forfeited", "void", "forfeited"]
    assert (await client.record(only_in_sql), mismatches(record)) == (record, [])
    assert await client.form(HER.id, "euchre") == 0
    assert (await client.player_tables(HER.id)).results == []
    assert len((await client.player_tables("bilal")).results) == 2
    assert await client.erase_player(HER.id) == 0


async def test_a_table_that_comes_again_brings_nobody_back(rig, database):
    client = await rig.everything(games=())
    table_id = await closed_table(client, HERS)
    before = await Bucket(await rig.bus(), "finished").get(table_id)
    await rig.archiver(database, grace_seconds=0)
    assert await client.erase_player(HER.id) == 1
    await keys_become(rig, "finished", [])
    await leave_in_nats(rig, [(table_id, before.value)])
    await keys_become(rig, "finished", [])
    assert (await traces(rig, database), len(await all_results(client))) == ([], 1)


async def test_someone_at_a_live_table_is_not_erased_at_all(rig, database):
    client = await rig.everything(games=())
    await rig.archiver(database)
    gave_up = await table_that_she_gave_up(client)
    sitting = (await client.create_table(HERS)).table.id
    assert [table.id for table in (await client.player_tables(HER.id)).live] == [sitting]
    with pytest.raises(Refused, match=f"still sits at the live table {sitting}") as refused:
        await client.erase_player(HER.id)
    assert refused.value.code == "conflict"
    assert (await client.table(gave_up)).seats[0].name == HER.name


async def test_an_erasure_names_a_table_that_it_could_not_rewrite(rig, database):
    client = await rig.everything(games=())
    (key, value), sound = map(copy_of_version_1, range(2))
    await leave_in_nats(rig, [(key, value[:-9]), sound])
    await rig.archiver(database)
    with pytest.raises(Refused, match=f"except from what is set aside: {key}"):
        await client.erase_player("asha")
    assert (await client.player_tables("asha")).results == []


async def test_an_archived_table_does_not_stay_set_aside_and_hold_up_an_erasure(rig, database):
    client = await rig.everything(games=())
    key, value = copy_of_version_1(0)
    await leave_in_nats(rig, [(key, value)])
    async with rig.new_archiver(database):
        await listed(client, 1)
    with sql(database) as connection:  # As an older archiver does, on sweeping a newer table.
        set_aside.add(connection, [set_aside.SetAside(key, "it is too new", value)])
    await rig.archiver(database, grace_seconds=0)
    await keys_become(rig, "finished", [])
    assert await client.erase_player("asha") == 1
    assert "asha" not in every_row(database)


async def test_a_rematch_of_an_archived_quick_match_leaves_out_whoever_was_erased(rig, database):
    client = await rig.everything(games=())
    await rig.archiver(database, grace_seconds=0)
    order = QuickMatch(game="euchre", player=HER, party=[Player(id="bilal")], pool="gold")
    table_id = (await client.quick_match(order)).table.id
    await client.close_table(table_id)
    [result] = await listed(client, 1)
    await keys_become(rig, "finished", [])
    assert (result.pool, await client.erase_player(HER.id)) == ("gold", 1)
    again = await client.rematch(table_id)
    assert [ticket.player_id for ticket in again.tickets] == ["bilal"]
    assert await traces(rig, database) == []
