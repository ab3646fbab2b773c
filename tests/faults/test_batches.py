"""Faults inside an atomic batch, which carries many tables' moves at once."""

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.bus.group_commit import LEAST_IN_A_BATCH, WRONG_REVISION
from emptyseat.coordinator.hosting.store import live_key
from tests.faults.crowd import crowd_in_mid_game
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.faults.proxy import COMMIT, Proxy
from tests.rig import eventually

TABLES = ["thulla"] * (3 * LEAST_IN_A_BATCH)
pytestmark = [pytest.mark.chaos, pytest.mark.timeout(300)]


@pytest.mark.parametrize(
    ("fault", "header"),
    [
        pytest.param(Proxy.lose_answer, COMMIT, id="its answer is lost"),
        pytest.param(Proxy.hold_request, COMMIT, id="its commit comes late"),
        pytest.param(Proxy.hold_request, "Nats-Batch-Sequence: 1", id="its first write comes late"),
        pytest.param(Proxy.hold_request, "Nats-Batch-Sequence: 5", id="its fifth write comes late"),
    ],
)
async def test_each_move_of_a_batch_is_played_once_though(fault, header, proxy, rig):
    client = await all_but_a_coordinator(rig)
    await rig.coordinator(proxy.settings)
    async with crowd_in_mid_game(client, TABLES) as crowd:
        fault(proxy, header)
        await crowd.play_a_spell()
        await crowd.play_a_spell()
        assert proxy.lost == 1
        proxy.deliver_held()


async def test_conflicts_in_a_batch_reload_only_their_own_tables(proxy, rig):
    client = await all_but_a_coordinator(rig)
    coordinator, live = await rig.coordinator(proxy.settings), Bucket(await rig.bus(), "tables")

    async def write_again(key):
        entry = await live.get(key)
        await live.put(key, entry.value, entry.revision)

    async with crowd_in_mid_game(client, TABLES) as crowd:
        await eventually(crowd.waits_for_the_next_spell)
        overtaken = list(crowd.diaries)[::4]
        for table_id in overtaken:
            await write_again(live_key(table_id))
        await crowd.play_a_spell()
    assert metric(coordinator, "write_conflicts_total") == len(overtaken)
    errors = [answer["error"]["err_code"] for answer in proxy.batch_answers if "error" in answer]
    assert WRONG_REVISION in errors
