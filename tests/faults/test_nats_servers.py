"""What depends on the servers themselves: their version, their replicas and their leaders."""

import asyncio
import json
import subprocess
from contextlib import suppress

import pytest

from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, patiently
from emptyseat.client import Client
from emptyseat.errors import Unavailable
from emptyseat.tools.stack import local, nats_binary, nats_node
from emptyseat.tools.stack.local import Plan, Stack
from tests.faults.crowd import PATIENCE_SECONDS, crowd_in_mid_game
from tests.faults.deployment import connected, leader_of, revive

pytestmark = [pytest.mark.chaos, pytest.mark.timeout(600)]


@pytest.fixture
def nats_2_9(tmp_path):
    """Debian 12's own."""
    try:
        binary = nats_binary._from_apt(tmp_path)
    except (OSError, subprocess.SubprocessError):
        pytest.skip("apt can't fetch a nats-server here")
    if nats_binary.version_of(binary)[:2] != (2, 9):
        pytest.skip("this system's nats-server isn't 2.9")
    return binary


async def test_a_2_9_cluster_is_refused_and_a_lone_2_9_server_is_not(nats_2_9, monkeypatch):
    monkeypatch.setattr(local, "nats_server", lambda at_least: nats_2_9)
    monkeypatch.setattr(nats_node, "ROUTE_PINGS", ())  # It would refuse them, and never start.
    with pytest.raises(Unavailable, match=r"cluster at .* is older than 2\.10"):
        async with Stack(Plan(games=[], coordinators=0, gateways=0, nats_nodes=3)):
            pass
    async with (
        Stack(Plan(games=[])) as stack,
        Client(stack.gateway_urls, stack.api_key) as client,
        crowd_in_mid_game(client, ["thulla"]),
    ):
        pass


async def test_a_bucket_gains_replicas_when_asked_and_never_loses_them():
    plan = Plan(games=[], coordinators=0, dealers=0, gateways=0, nats_nodes=3)
    async with Stack(plan) as stack, connected(stack, "coordinator") as bus:
        for asked, kept in [(1, 1), (3, 3), (1, 3)]:
            await Bucket(bus, "cards").open(asked)
            info = await patiently(lambda: bus.request("$JS.API.STREAM.INFO.KV_cards", b"", 10))
            assert json.loads(info)["config"]["num_replicas"] == kept


async def test_the_loser_of_a_race_can_always_read_the_winners_write():
    """From 2.11, most losers are first told that a write is in flight."""
    plan = Plan(games=[], coordinators=0, dealers=0, gateways=0, nats_nodes=3)
    async with Stack(plan) as stack, connected(stack, "coordinator") as bus:
        bucket = Bucket(bus, "invites")
        await bucket.open(replicas=3)

        async def race(key, value):
            with suppress(Conflict):
                await bucket.save(key, value, ABSENT)
            return await patiently(lambda: bucket.get(key))

        for key in map(str, range(200)):
            [stored] = set(await asyncio.gather(*(race(key, b"%d" % n) for n in range(4))))
            assert stored is not None


async def test_the_leader_of_each_bucket_is_killed_in_turn():
    async with (
        Stack(Plan(games=["euchre"], coordinators=2, dealers=2, nats_nodes=3)) as stack,
        Client(stack.gateway_urls, stack.api_key, PATIENCE_SECONDS) as client,
    ):
        for bucket in ("leases", "seeds", "tables"):
            async with crowd_in_mid_game(client, ["euchre"] * 8) as crowd:
                leader = await leader_of(stack, bucket)
                await crowd.play_a_spell()
                leader.kill()
            await revive(stack)
