"""The dev overlay as real pods. The tests share one cluster and its players, and run in order."""

import asyncio
import json

import pytest

from deploy.cluster import scenarios
from deploy.cluster.audit import losses

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCENARIOS = {
    "a worker is scaled": scenarios.scale_a_worker,
    "a coordinator is stopped as it starts": scenarios.stop_a_coordinator_as_it_starts,
    "every service is restarted": scenarios.restart_every_service,
    "the dealer is away": scenarios.take_the_dealer_away,
    "NATS is deleted": scenarios.delete_nats,
    "PostgreSQL is deleted": scenarios.delete_postgresql,
}


async def test_people_can_play_once_the_manual_is_followed(play):
    await play.goes_on()


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_play_goes_on_after(scenario, cluster, play):
    await asyncio.to_thread(SCENARIOS[scenario], cluster)
    await asyncio.to_thread(cluster.settle)
    await play.goes_on()


@pytest.mark.usefixtures("play")
async def test_the_load_job_passes_and_its_logs_can_be_read(manual):
    printed = await asyncio.to_thread(manual.follow, "A load test")
    result, _ = json.JSONDecoder().raw_decode(printed, printed.index("{"))
    print(f"The load Job audited {result['audited_moves']} moves.")
    assert result["failures"] == []
    assert result["audited_moves"] > 0


async def test_nothing_was_lost(client, play):
    await play.finish()
    moves = sum(receipts.count() for receipts in play.receipts.values())
    print(f"The players saw {moves} moves at {len(play.receipts)} tables.")
    async with asyncio.timeout(120):
        while found := await losses(client, play.receipts):
            print(f"Waiting for the archive: {found}")  # The last tables have only just ended.
            await asyncio.sleep(5)


async def test_a_real_loss_is_noticed(cluster, client, play):
    table, receipts = next(iter(play.receipts.items()))
    scenarios.destroy_a_table(cluster, table)
    assert await losses(client, play.receipts) == [
        f"{table} has 0 results",
        f"{table} has lost {receipts.count()} moves",
    ]
