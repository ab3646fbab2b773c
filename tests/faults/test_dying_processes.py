"""Each fault lands in mid-game, and each test ends with the audit of `crowd_in_mid_game`."""

import signal

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.client import Client
from emptyseat.coordinator.cluster.roster import read_roster
from emptyseat.tools.stack.local import Plan
from tests.faults.crowd import PATIENCE_SECONDS, crowd_in_mid_game
from tests.faults.deployment import (
    busiest_coordinator,
    connected,
    events,
    leader_of,
    logged_among,
    metric,
    revive,
    running,
    stored_keys,
)
from tests.rig import eventually

GAMES = ("thulla", "euchre")
pytestmark = pytest.mark.timeout(300)


@pytest.fixture(
    scope="module",
    params=[pytest.param(1, id="one node"), pytest.param(3, id="cluster", marks=pytest.mark.chaos)],
)
def stack(request):
    with running(Plan(games=GAMES, coordinators=2, nats_nodes=request.param)) as stack:
        yield stack


@pytest.fixture
async def client(stack):
    await revive(stack)
    async with Client(stack.gateway_urls, stack.api_key, PATIENCE_SECONDS) as client:
        yield client
    for service in stack.all("coordinator"):
        assert not logged_among(service, "task_crashed", "handler_crashed", "table_set_aside")


def kill(*processes):
    for process in processes:
        process.kill()


async def test_a_killed_coordinators_tables_go_on_at_the_other(stack, client):
    async with crowd_in_mid_game(client, GAMES * 3) as crowd:
        owner = await busiest_coordinator(stack)
        await crowd.play_a_spell()
        owner.kill()


async def test_a_frozen_owner_wakes_to_find_its_tables_gone_and_forks_none(stack, client):
    async with crowd_in_mid_game(client, GAMES * 3) as crowd:
        owner = await busiest_coordinator(stack)
        evictions = events(owner).count("evicted")
        await crowd.play_a_spell()
        owner.signal(signal.SIGSTOP)
        try:
            await crowd.play_a_spell()
            await crowd.play_a_spell()
        finally:
            owner.signal(signal.SIGCONT)
        await eventually(lambda: events(owner).count("evicted") > evictions)


async def test_tables_finish_on_default_moves_when_every_worker_is_killed(stack, client):
    before = await metric("fallback_moves_total", *stack.all("coordinator"))
    async with crowd_in_mid_game(client, GAMES * 2):
        kill(*stack.all("worker"))
    assert await metric("fallback_moves_total", *stack.all("coordinator")) > before


async def test_hands_play_on_without_the_dealer_and_a_crash_before_the_reveal_ends_in_one(
    stack, client
):
    def all_need_the_dealer():
        return all(
            table.stage == "ending" if table.game == "thulla" else table.turn >= 16
            for table in crowd.latest()
        )

    async with crowd_in_mid_game(client, GAMES * 2) as crowd:
        kill(*stack.all("dealer"))
        await crowd.play_freely()
        await eventually(all_need_the_dealer, PATIENCE_SECONDS)
        kill(*stack.all("coordinator"))
        await revive(stack)


async def test_tables_go_on_when_the_nats_server_that_leads_them_is_killed(stack, client):
    async with crowd_in_mid_game(client, GAMES * 3) as crowd:
        leader = await leader_of(stack, "tables")
        await crowd.play_a_spell()
        leader.kill()
        if stack.plan.nats_nodes == 1:
            leader.start()


async def test_a_coordinator_that_is_stopped_hands_over_and_nobody_waits_out_its_lease(
    stack, client
):
    async with crowd_in_mid_game(client, GAMES * 3) as crowd:
        owner = await busiest_coordinator(stack)
        await crowd.play_a_spell()
        assert await owner.stop() == 0
        async with connected(stack, "coordinator") as bus:
            roster = read_roster((await Bucket(bus, "leases").get("roster")).value)
        assert len(roster.members) == 1


@pytest.mark.chaos
async def test_a_rolling_restart_of_everything_loses_nothing(stack, client):
    async with crowd_in_mid_game(client, GAMES * 3) as crowd:
        for kinds in (["coordinator"], ["dealer", "worker", "gateway", "nats"]):
            await crowd.play_a_spell()
            for process in (each for kind in kinds for each in stack.all(kind)):
                status = await process.stop()
                assert status == 0 or process in stack.all("nats")
                process.start()
                await process.ready()


async def test_everything_is_killed_and_starts_again_from_the_data_folder(stack, client):
    async with crowd_in_mid_game(client, GAMES) as finished_before:
        pass
    async with crowd_in_mid_game(client, GAMES * 2):
        kill(*stack.processes.values())
        await revive(stack)
    await finished_before.audit()

    async def nothing_is_left_live():
        """The kill brings back old values of the tables and seeds that had been deleted."""
        tables = await stored_keys(stack, "coordinator", "tables")
        seeds = await stored_keys(stack, "dealer", "seeds")
        return not tables and not finished_before.diaries.keys() & seeds

    await eventually(nothing_is_left_live)
