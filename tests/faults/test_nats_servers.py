"""What depends on the servers themselves: their replicas and their leaders."""

import asyncio
import json
from contextlib import suppress

import pytest

from emptyseat.bus.bucket import ABSENT, Bucket, Conflict, Entry, patiently
from emptyseat.client import Client
from emptyseat.coordinator.hosting.continuity import Continuity
from emptyseat.tools.stack.local import Plan, Stack
from tests.faults.crowd import PATIENCE_SECONDS, crowd_in_mid_game
from tests.faults.deployment import connected, leader_of, revive
from tests.rig import eventually

pytestmark = [pytest.mark.chaos, pytest.mark.timeout(600)]


async def replicas_of(bus, bucket):
    info = await patiently(lambda: bus.request(f"$JS.API.STREAM.INFO.KV_{bucket}", b"", 10))
    return json.loads(info)["config"]["num_replicas"]


async def test_a_cluster_keeps_three_copies_without_being_told():
    async with Stack(Plan(games=[], gateways=0, nats_nodes=3)) as stack:
        for user, bucket in [("coordinator", "tables"), ("dealer", "seeds")]:
            async with connected(stack, user) as bus:
                assert await replicas_of(bus, bucket) == 3


async def test_a_bucket_gains_replicas_when_asked_and_never_loses_them():
    plan = Plan(games=[], coordinators=0, dealers=0, gateways=0, nats_nodes=3)
    async with Stack(plan) as stack, connected(stack, "coordinator") as bus:
        for asked, kept in [(1, 1), (3, 3), (1, 3)]:
            await Bucket(bus, "cards").open(asked)
            assert await replicas_of(bus, "cards") == kept


async def test_the_loser_of_a_race_can_always_read_the_winners_write():
    """Most losers are first told that a write is in flight."""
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


@pytest.mark.parametrize("how", ["kill", "stop"])
async def test_a_live_record_is_trusted_until_every_node_has_been_down_at_once(how):
    plan = Plan(games=[], coordinators=0, dealers=0, gateways=0, nats_nodes=3)
    async with Stack(plan) as stack, connected(stack, "coordinator") as bus:
        await (live := Bucket(bus, "tables")).open(replicas=3)
        continuity = Continuity(bus, live)

        async def restart(*nodes):
            for node in nodes:
                node.kill() if how == "kill" else await node.stop()
            for node in nodes:
                node.start()
            await asyncio.gather(*(node.ready() for node in nodes))
            await patiently(lambda: continuity.mark(replicas=3))

        async def written(key):
            return Entry(b"", await live.save(key, b"a table", ABSENT))

        await restart()
        before = await written("before")
        for node in stack.all("nats"):
            await restart(node)
            await eventually(lambda: continuity.covers(before))
        await restart(*stack.all("nats"))
        after = await written("after")
        await eventually(lambda: continuity.covers(after))
        assert not await continuity.covers(before)
