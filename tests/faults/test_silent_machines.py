"""A machine stops answering, and closes nothing."""

import asyncio
import re
import signal
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import pytest
from structlog.testing import capture_logs

from emptyseat.bots import bots_of
from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.bus.link import LinkTimings
from emptyseat.client import Client, NewTable, Player
from emptyseat.errors import Unavailable
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.nats_node import ROUTE_PINGS
from emptyseat.tools.stack.process import LOOPBACK
from emptyseat.worker.service import Worker
from tests.faults.crowd import PATIENCE_SECONDS, crowd_in_mid_game
from tests.faults.deployment import events
from tests.faults.silence import relay_to
from tests.rig import API_KEY, PORTS, bot_table, eventually
from tests.support import ROOT

QUICK = LinkTimings(ping_seconds=0.1, unanswered_pings=5)


@pytest.fixture
async def far_bus(nats):
    """A relay, and a connection through it."""
    async with relay_to(nats.urls[0]) as relay:
        bus = Bus(BusSettings((relay.url,), timings=QUICK), "test")
        await bus.connect(timeout=30)
        yield relay, bus
        await bus.close()


async def clog(bus):
    """Sends more than the sockets can hold."""
    for _ in range(32):
        bus.publish("news", bytes(1 << 19))
    await asyncio.sleep(0)


async def subscribe_often(bus):
    """As a gateway does when players come and go."""
    for _ in range(2000):
        await (await bus.subscribe("views", ignore)).unsubscribe()


async def ignore(_):
    pass


async def answers(bus, subject="$JS.API.INFO"):
    with suppress(Unavailable):
        return await bus.request(subject, b"", 0.2)


@pytest.mark.parametrize("work", [(), (clog,), (clog, subscribe_often)], ids=len)
async def test_a_silent_nats_is_given_up_and_nothing_stale_follows(far_bus, rig, work):
    relay, bus = far_bus
    heard = []

    async def hear(message):
        heard.append(message.data[:5])

    await (await rig.bus()).serve("news", hear)
    relay.go_silent()
    with capture_logs() as logged:
        async with asyncio.timeout(20):
            for each in work:
                await each(bus)
            await eventually(lambda: answers(bus))
    assert "pings" in next(line["cause"] for line in logged if line["event"] == "nats_lost")
    bus.publish("news", b"fresh")
    assert await eventually(lambda: heard) == [b"fresh"]


async def test_a_silent_nats_does_not_hold_up_a_stop(nats):
    async with relay_to(nats.urls[0]) as relay:
        timings = LinkTimings(ping_seconds=3600, close_seconds=0.1)
        bus = Bus(BusSettings((relay.url,), timings=timings), "test")
        await bus.connect(timeout=30)
        relay.go_silent()
        await clog(bus)
        closed, _ = await asyncio.wait([asyncio.create_task(bus.close())], timeout=20)
        assert closed
        assert bus.client.is_closed


@pytest.fixture
async def far_client(rig):
    """A relay, and a client through it."""
    await rig.everything(games=())
    async with (
        relay_to(rig.gateway_urls[0]) as relay,
        Client(relay.url, API_KEY, heartbeat=0.5) as client,
    ):
        yield relay, client


async def test_a_feed_from_a_silent_gateway_connects_again(far_client):
    relay, client = far_client
    connected = []
    async with client.feed("news", on_connection=connected.append):
        relay.go_silent()
        await eventually(lambda: connected[:2] == [False, True])


async def test_a_seat_at_a_silent_gateway_connects_again_and_repeats_its_request(far_client):
    relay, client = far_client
    seated = await client.create_table(NewTable(game="thulla", host=Player(id="asha")))
    async with asyncio.timeout(20), client.seat(seated.tickets[0].token) as seat:
        relay.go_silent()
        await seat.ready()
        await eventually(lambda: seat.latest.table.seats[0].ready)


@pytest.mark.chaos
@pytest.mark.timeout(600)
async def test_every_service_leaves_a_frozen_node_with_the_shipped_timings():
    port = PORTS.take()
    # All begin on the first node, and learn of the others from it.
    env = {"EMPTYSEAT_NATS_URL": f"nats://{LOOPBACK}:{port}"}
    plan = Plan(games=["euchre"], coordinators=2, nats_nodes=3, nats_port=port, env=env)
    async with (
        Stack(plan) as stack,
        Client(stack.gateway_urls, stack.api_key, PATIENCE_SECONDS) as client,
        crowd_in_mid_game(client, ["euchre"] * 8) as crowd,
    ):
        order = bot_table(*["easy"] * 4, game="euchre")
        services = [each for name, each in stack.processes.items() if not name.startswith("nats")]
        stack.processes["nats-0"].signal(signal.SIGSTOP)
        began = time.monotonic()

        async def timed(what, work):
            await work
            print(f"{what} {time.monotonic() - began:.1f} s after the freeze.")

        def all_are_back():
            return all({"nats_lost", "nats_reconnected"} <= set(events(each)) for each in services)

        await asyncio.gather(
            timed("Every service had reconnected", eventually(all_are_back)),
            timed("Every table had moved", crowd.play_a_spell()),
            timed("A new table was dealt", client.create_table(order)),
        )


def test_the_local_cluster_pings_its_routes_as_the_shipped_one_does():
    shipped = (ROOT / "deploy/kubernetes/base/nats/cluster.conf").read_text()
    assert tuple(re.findall(r"ping_\w+: .*", shipped)) == ROUTE_PINGS


@pytest.mark.chaos
async def test_a_cluster_soon_stops_sending_requests_to_a_frozen_node():
    plan = Plan(games=[], coordinators=0, dealers=0, gateways=0, nats_nodes=3)
    async with Stack(plan) as stack, AsyncExitStack() as running:

        def on(node, user):
            settings = stack.bus(user)
            return replace(settings, urls=(settings.urls[node],))

        for node in (0, 1):
            bots = [bots_of("euchre")["easy"]]
            await running.enter_async_context(Worker(on(node, "worker-euchre"), bots, threads=1))
        asker = Bus(on(2, "coordinator"), "coordinator")
        running.push_async_callback(asker.close)
        await asker.connect(timeout=30)

        async def none_is_lost():
            return all(
                await asyncio.gather(*(answers(asker, "bots.euchre.easy") for _ in range(40)))
            )

        await eventually(none_is_lost)
        stack.processes["nats-0"].signal(signal.SIGSTOP)
        assert not await none_is_lost()
        await eventually(none_is_lost)
