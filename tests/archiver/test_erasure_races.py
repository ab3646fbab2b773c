"""A rematch that is asked for during an erasure carries nobody past it."""

import asyncio

import pytest

from emptyseat.archiver.erasure import Erasure
from emptyseat.bus import requests, subjects
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.client import Player
from tests.archiver.helpers import listed
from tests.archiver.test_erasure import HER, HERS, traces
from tests.rig import finished_record


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path}/archive.db"


async def her_finished_table(rig, database):
    client = await rig.everything(games=())
    await rig.archiver(database)
    table = (await client.create_table(HERS)).table
    await client.join(table.code, Player(id="bilal"))
    await client.close_table(table.id)
    await listed(client, 1)
    return client, table.id


@pytest.mark.parametrize("ends_at_once", [False, True])
async def test_a_rematch_set_while_the_archive_is_being_erased(
    rig, database, monkeypatch, ends_at_once
):
    client, table_id = await her_finished_table(rig, database)
    erase, again = Erasure.erase, asyncio.Future()

    async def with_a_rematch(erasure, player_id):
        if again.done():
            return await erase(erasure, player_id)
        again.set_result(table := (await client.rematch(table_id)).table)
        erased = await erase(erasure, player_id)
        if ends_at_once:
            await client.close_table(table.id)
            await finished_record(client, table.id)
        return erased

    monkeypatch.setattr(Erasure, "erase", with_a_rematch)
    await client.erase_player(HER.id)
    assert await traces(rig, database) == []
    assert (await client.table(again.result().id)).seats[1].player_id == "bilal"


async def test_a_rematch_planned_before_the_erasure_and_set_after_it(rig, database):
    client, table_id = await her_finished_table(rig, database)
    tables = CoordinatorClient(await rig.bus())
    plan = await tables.ask(table_id, requests.PlanRematch(), requests.CreateRematch)
    await client.erase_player(HER.id)
    again = await tables.ask(subjects.key_for("rematch", table_id), plan, requests.Admission)
    assert [seat.player_id for seat in again.table.seats if seat] == ["bilal"]
    assert await traces(rig, database) == []


async def test_a_rematch_of_a_copy_that_nats_has_brought_back(rig, database):
    client, table_id = await her_finished_table(rig, database)
    finished = Bucket(await rig.bus(), "finished")
    before = await finished.get(table_id)
    await client.erase_player(HER.id)
    await finished.put(table_id, before.value, (await finished.get(table_id)).revision)
    assert [each.player_id for each in (await client.rematch(table_id)).tickets] == ["bilal"]
