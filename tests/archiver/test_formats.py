"""The archive of every release opens whole. Never edit a sample: add another."""

import json
import math
from functools import partial

import alembic.command
import alembic.config
import pytest
import sqlalchemy

from emptyseat.archiver import schema
from emptyseat.archiver.journal import Journal
from emptyseat.bus.archive_requests import JOURNAL
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.games.verify import mismatches
from emptyseat.stored.table import read_table
from tests.archiver.helpers import VERSION_1, VERSION_1_ID, leave_in_nats, listed, sql
from tests.rig import eventually
from tests.support import ROOT


def sample(name):
    return json.loads((ROOT / f"tests/formats/{name}.json").read_text())


def fill(database, version, rows):
    with sql(database) as connection:
        config = alembic.config.Config(attributes={"connection": connection})
        config.set_main_option("script_location", "emptyseat.archiver:migrations")
        alembic.command.upgrade(config, str(version))
        for name, values in rows.items():
            if name == "set_aside":
                values = [each | {"value": each["value"].encode()} for each in values]
            table = sqlalchemy.Table(name, sqlalchemy.MetaData(), autoload_with=connection)
            connection.execute(table.delete())
            connection.execute(table.insert(), values)


def stored_results(database):
    with sql(database) as connection:
        query = sqlalchemy.select(schema.matches.c.result).order_by(schema.matches.c.number)
        return list(map(json.loads, connection.scalars(query)))


@pytest.mark.parametrize("version", [1, 2])
async def test_an_archive_of_any_version_is_served_whole(rig, database, receiver, version, capfd):
    client, paid_on = await rig.everything(games=()), sample("archive-v1")["matches"]
    fill(database, version, sample(f"archive-v{version}"))
    await leave_in_nats(rig, [(VERSION_1_ID, VERSION_1)])  # Still in its grace period.
    await receiver.listen()
    await rig.archiver(database, webhook=receiver.settings)

    assert await client.form("asha", "euchre") == {1: 0, 2: 0.25}[version]
    results = await listed(client, 3)
    assert [each.id for each in results] == [f"msg_{row['match_key']}" for row in paid_on]
    assert results[0].id == read_table(VERSION_1, VERSION_1_ID, finished=True).result_id
    assert [[(seat.side, seat.place) for seat in each.seats] for each in results] == [
        [(0, 1), (1, 2), (0, 1), (1, 2)],
        [(None, None), (None, 1), (None, 1), (None, 1)],
        [(None, 1), (None, 2), (None, 3), (None, 4)],
    ]
    for now, row in zip(stored_results(database), paid_on, strict=True):
        del now["id"]
        for seat in now["seats"]:
            del seat["side"], seat["place"]
        assert now == json.loads(row["result"])
    assert (await client.player_tables("asha")).results == results[:1]
    assert mismatches(await client.record(VERSION_1_ID)) == []
    [(_, _, headers)] = await eventually(lambda: receiver.heard)
    assert headers["webhook-id"] == results[1].id
    await eventually(lambda: rig.readings().total("emptyseat_archive_set_aside_tables") == 1)
    assert "database_went_back" not in "".join(capfd.readouterr())


async def test_every_result_of_a_long_archive_is_migrated_even_if_its_game_is_gone(rig, database):
    row = sample("archive-v1")["matches"][0]
    row["result"] = row["result"].replace("euchre", "chess")
    rows = [row | {"number": n, "match_key": str(n), "stored": ""} for n in range(1, 1100)]
    fill(database, 1, {"matches": rows})
    await rig.archiver(database)
    assert [each["id"] for each in stored_results(database)] == [f"msg_{n}" for n in range(1, 1100)]


def test_an_old_table_reads_the_same_from_its_result_as_from_its_game():
    for old, migrated in zip(*(sample(f"archive-v{n}")["matches"] for n in (1, 2)), strict=True):
        read = partial(read_table, old["stored"].encode(), old["table_id"], finished=True)
        assert read(result=migrated["result"]) == read()


async def test_an_old_match_whose_game_is_gone_is_read_and_erased(rig, database):
    rows = sample("archive-v1")
    row = rows["matches"][0]
    as_it_was = read_table(row["stored"].encode(), row["table_id"], finished=True)
    row |= {key: row[key].replace("euchre", "chess") for key in ("stored", "result")}
    client = await rig.everything(games=())
    fill(database, 1, rows)
    await rig.archiver(database)

    assert (await client.record(row["table_id"])).moves == as_it_was.moves
    table = await client.table(row["table_id"])
    assert [seat.outcome for seat in table.seats] == [seat.outcome for seat in as_it_was.seats]
    for player_id in as_it_was.player_ids():
        await client.erase_player(player_id)
    assert not any(seat.player_id for seat in (await listed(client, 3))[0].seats)
    assert (await client.record(row["table_id"])).moves == as_it_was.moves


async def test_a_journal_of_version_1_opens(rig):
    bus = await rig.bus()
    await (bucket := Bucket(bus, JOURNAL)).open(1)
    for key, value in sample("journal-v1").items():
        await bucket.put(key, json.dumps(value).encode(), ABSENT)
    [note] = [each async for each in Journal(bus).erasures_after(0)]
    assert note.player.player_key == schema.player_key("asha")
    assert await Journal(bus).latest() == note.number
    noted = [each async for each in Journal(bus).seeds_noted_before(math.inf)]
    assert noted == [["0123456789abcdef01234567"]]
