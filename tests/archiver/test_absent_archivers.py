"""While no archiver answers, no match is played twice and no result is lost, and play goes on."""

import asyncio
import shutil
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from emptyseat.bus import subjects
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.client import Player, QuickMatch, Unavailable
from emptyseat.gateway.studio import StudioApi
from emptyseat.gateway.tokens import Tokens
from emptyseat.runtime.tasks import cancel
from emptyseat.tools.stack.process import LOOPBACK
from tests.archiver.helpers import (
    closed_table,
    copy_of_version_1,
    keys_become,
    leave_in_nats,
    listed,
    lobby,
)
from tests.faults.in_process import all_but_a_coordinator
from tests.rig import PORTS, TOKEN_SECRET, Rig, eventually, plain_nats


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path}/archive.db"


@pytest.fixture(autouse=True)
def _impatient_gateways(monkeypatch):
    monkeypatch.setattr(CoordinatorClient.__init__, "__defaults__", (0.5,))


async def started(rig, **coordinator):
    client = await rig.everything(games=(), **coordinator)
    await client.live_tables()
    client.patience = 0
    return client


async def archive_everything(rig, database):
    async with rig.new_archiver(database, grace_seconds=0):
        await keys_become(rig, "finished", [])
        await keys_become(rig, "closed-seeds", [])


async def needs_an_archiver(call):
    with pytest.raises(Unavailable, match="an archiver"):
        await call


def search(player="asha", **more):
    return QuickMatch(game="euchre", player=Player(id=player), **more)


async def test_a_request_id_gets_no_second_table(rig, database):
    client, order = await started(rig), lobby(request_id="mine")
    table_id = await closed_table(client, order)
    await archive_everything(rig, database)
    await needs_an_archiver(client.create_table(order))
    await rig.archiver(database)
    table = (await client.create_table(order)).table
    assert (table.id, table.stage) == (table_id, "finished")


async def test_a_retry_with_a_fresh_id_gets_no_second_table_after_a_short_grace(rig, database):
    client, order = await started(rig), lobby(request_id="made-up", fresh_id=True)
    table_id = await closed_table(client, order)
    async with rig.new_archiver(database, grace_seconds=0, fresh_seconds=3600):
        await keys_become(rig, "finished", [])
    await needs_an_archiver(client.create_table(order))
    await rig.archiver(database)
    table = (await client.create_table(order)).table
    assert (table.id, table.stage) == (table_id, "finished")


async def test_a_closed_seed_that_outlasts_a_short_grace_and_its_archiver_still_goes(rig, database):
    table_id = await closed_table(await started(rig))
    async with rig.new_archiver(database, grace_seconds=0, fresh_seconds=3600):
        await keys_become(rig, "finished", [])
    await keys_become(rig, "closed-seeds", [table_id])
    await rig.archiver(database, grace_seconds=0, fresh_seconds=0.1)
    await keys_become(rig, "closed-seeds", [])
    await keys_become(rig, "archive", ["latest"])


async def test_a_quick_match_gets_no_second_table_though_its_placement_has_expired(rig, database):
    client, order = await started(rig), search(request_id="mine")
    table_id = (await client.quick_match(order)).table.id
    await client.close_table(table_id)
    await keys_become(rig, "finished", [table_id])
    await archive_everything(rig, database)
    await Bucket(await rig.bus(), "placements").delete(table_id)
    await client.quick_match(search("bilal"))
    await needs_an_archiver(client.quick_match(order))
    await rig.archiver(database)
    assert (await client.quick_match(order)).table.id == table_id


async def test_a_table_gets_no_second_rematch(rig, database):
    client = await started(rig)
    first = await closed_table(client)
    finished = Bucket(await rig.bus(), "finished")
    kept = await finished.get(first)
    await client.close_table(again := (await client.rematch(first)).table.id)
    await keys_become(rig, "finished", sorted([first, again]))
    await archive_everything(rig, database)
    await finished.put(first, kept.value, 0)  # An erasure's rewrite also makes it the later to go.
    await needs_an_archiver(client.rematch(first))


async def test_requests_with_no_id_of_the_studios_own_need_no_archiver(rig, database):
    client = await started(rig)
    await closed_table(client)
    await archive_everything(rig, database)
    assert (await client.create_table(lobby())).table.stage == "lobby"
    first, second = [await client.quick_match(search(each)) for each in ("asha", "bilal")]
    assert first.table.id == second.table.id
    bus = await rig.bus()
    as_curl_asks = StudioApi(bus, CoordinatorClient(bus), Tokens([TOKEN_SECRET], 60))
    assert (await as_curl_asks.create_table(lobby())).table.stage == "lobby"
    assert (await as_curl_asks.quick_match(search("chitra", pool="other"))).tickets


@asynccontextmanager
async def running_on(folder):
    async with plain_nats(folder) as nats, AsyncExitStack() as running:
        yield Rig(nats, running)


async def test_a_restored_store_plays_no_archived_match_again(tmp_path, database):
    async with running_on(tmp_path) as rig:
        client = await started(rig)
        await closed_table(client)
        await archive_everything(rig, database)
        paid, live = [(await client.create_table(lobby())).table.id for _ in range(2)]
    (backup := tmp_path / "backup").mkdir()
    shutil.copytree(tmp_path / "nats", backup / "nats")
    async with running_on(tmp_path) as rig:
        await rig.archiver(database)
        client = await started(rig)
        await client.close_table(paid)
        await listed(client, 2)
    async with running_on(backup) as rig:
        client = await rig.everything(games=())
        client.patience = 0
        await needs_an_archiver(client.table(paid))
        await needs_an_archiver(client.live_tables())
        assert (await client.create_table(lobby())).table.stage == "lobby"
        await rig.archiver(database)
        client.patience = 30
        assert [(await client.table(each)).stage for each in (paid, live)] == ["finished", "lobby"]


async def test_a_takeover_needs_no_archiver(rig, database):
    client = await all_but_a_coordinator(rig)
    async with rig.new_coordinator():
        await closed_table(client)
        await archive_everything(rig, database)
        table_id = (await client.create_table(lobby())).table.id
    await rig.coordinator()
    client.patience = 5
    assert (await client.table(table_id)).stage == "lobby"


async def test_once_there_are_archivers_a_result_waits_for_them_past_the_retention(rig, database):
    client = await started(rig, retention_seconds=2)
    await closed_table(client)
    await archive_everything(rig, database)
    await closed_table(client)
    clock = Bucket(await rig.bus(), "clock")
    await clock.open(replicas=1, keep_seconds=2.3)
    await clock.put(subjects.key_for("as old"), b"", 0)
    await keys_become(rig, "clock", [])
    await rig.archiver(database)
    assert await asyncio.wait_for(listed(client, 2), 5)


async def test_a_backlog_stays_for_a_grace_period_from_archiving_and_is_not_read_every_round(
    rig, database, monkeypatch
):
    first_from, read = Bucket.first_from, Counter()

    async def a_day_old(bucket, revision, pattern=">"):
        read[revision] += pattern == ">"
        found = await first_from(bucket, revision, pattern)
        return found and found._replace(at=found.at - 24 * 3600)

    client = await started(rig)
    await leave_in_nats(rig, map(copy_of_version_1, range(12)))
    monkeypatch.setattr(Bucket, "first_from", a_day_old)
    monkeypatch.setattr("emptyseat.archiver.sweeper._BATCH", 4)
    await rig.archiver(database, grace_seconds=3600)
    await listed(client, 12)
    await eventually(lambda: read[1] >= 5)
    assert (len(await Bucket(await rig.bus(), "finished").keys()), read[9]) == (12, 1)


async def test_an_archiver_that_has_never_reached_its_database_stops_results_expiring(rig):
    await started(rig)
    finished = Bucket(await rig.bus(), "finished")

    async def keeps_them():
        return not (await finished.status()).expires

    assert not await keeps_them()
    starting = asyncio.create_task(rig.archiver(f"postgresql://u:p@{LOOPBACK}:{PORTS.take()}/none"))
    try:
        await eventually(keeps_them, timeout=10)
    finally:
        await cancel({starting})
