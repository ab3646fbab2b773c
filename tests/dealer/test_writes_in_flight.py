"""A cluster says that another write to a seed is in flight, and that one never commits."""

import asyncio

import pytest

from emptyseat import dealing
from emptyseat.bus.bucket import Bucket
from emptyseat.bus.connection import Bus
from emptyseat.dealer.seeds import Seeds
from tests.faults.proxy import proxy_to
from tests.rig import eventually


@pytest.fixture
async def proxy(nats):
    async with proxy_to(nats) as proxy:
        yield proxy


@pytest.fixture
async def seeds(proxy):
    bus = Bus(proxy.settings, "test")
    await bus.connect(timeout=30)
    seeds = Seeds(bus)
    await seeds.open_buckets(replicas=1, retention_seconds=3600)
    yield seeds
    await bus.close()


async def behind_another_write(proxy, bucket, call):
    proxy.in_flight = f"$KV.{bucket}."
    calling = asyncio.create_task(call)
    await eventually(lambda: proxy.lost)
    proxy.in_flight = None
    return await calling


async def test_an_open_is_not_refused(proxy, seeds):
    commitment = await behind_another_write(proxy, "seeds", seeds.open("match"))
    assert await seeds.open("match") == commitment


async def test_a_close_keeps_the_live_seed_until_the_closed_one_is_stored(proxy, seeds, rig):
    commitment = await seeds.open("match")
    await behind_another_write(proxy, "closed-seeds", seeds.close("match"))
    assert await Bucket(await rig.bus(), "seeds").get("match") is None
    assert dealing.commitment(await seeds.reveal("match")) == commitment
