"""NATS or the dealer is away, or another coordinator is."""

import asyncio
from contextlib import AsyncExitStack, suppress

import msgspec
import pytest

from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket, Conflict
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import Create
from emptyseat.client import Refused
from emptyseat.coordinator.cluster import membership, roster
from emptyseat.coordinator.cluster.lease import ClusterTimings
from emptyseat.dealer.service import Dealer, DealerSettings
from emptyseat.errors import Unavailable
from emptyseat.tools.stack.process import LOOPBACK
from tests.faults.crowd import crowd_in_mid_game
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.faults.proxy import proxy_to
from tests.rig import DEALER_TOKEN, PORTS, bot_table, eventually

QUICK_TO_JUDGE = ClusterTimings(dead_after_seconds=1.5)


def dealer(rig):
    return Dealer(rig.nats, DealerSettings(LOOPBACK, rig.dealer_port, DEALER_TOKEN, 1, 3600))


def complains(service, words):
    return eventually(lambda: words in (service.trouble() or ""))


def recovers(service):
    return eventually(lambda: service.trouble() is None)


async def test_a_coordinator_names_what_it_cannot_reach_and_recovers(rig):
    port = PORTS.take()
    service = rig.new_coordinator(BusSettings((f"nats://{LOOPBACK}:{port}",)))
    async with AsyncExitStack() as running:
        starting = asyncio.create_task(running.enter_async_context(service))
        await complains(service, f"can't reach NATS at {LOOPBACK}:{port}")
        async with proxy_to(rig.nats, port):
            await complains(service, f"can't use the dealer at {LOOPBACK}:{rig.dealer_port}")
            await rig.dealer()
            await starting
            await recovers(service)
        await complains(service, f"can't reach NATS at {LOOPBACK}:{port}")
        async with proxy_to(rig.nats, port):
            await recovers(service)


async def test_a_table_that_needs_a_shuffle_waits_for_the_dealer_and_a_new_one_is_refused(rig):
    await rig.worker("euchre")
    await rig.gateway()
    async with AsyncExitStack() as first_dealer:
        await first_dealer.enter_async_context(dealer(rig))
        await rig.coordinator()
        async with crowd_in_mid_game(await rig.client(), ["euchre"]) as crowd:
            await first_dealer.aclose()
            await crowd.play_freely()
            [[diary, _]] = crowd.diaries.values()
            await eventually(lambda: any(u.table.stage == "between_hands" for u in diary.updates))
            coordinators = CoordinatorClient(await rig.bus(), patience=0)
            create = Create(bot_table("easy", "easy", "easy"))
            with pytest.raises(Refused) as refusal:
                await coordinators.ask_for_json(subjects.key_for("a new table"), create)
            assert refusal.value.code == "unavailable"
            await rig.dealer()


async def test_no_shard_is_given_to_a_newcomer_that_died_at_once(rig):
    await rig.dealer()
    owner = await rig.coordinator(cluster=QUICK_TO_JUDGE)
    leases = Bucket(await rig.bus(), membership.BUCKET)
    seen = []

    async def newcomer_is_struck_off():
        seen.append(roster.read_roster((await leases.get(membership.KEY)).value))
        return "newcomer" not in seen[-1].members

    async def enlist():
        value, revision = await leases.get(membership.KEY)
        stored = roster.read_roster(value)
        stored.members["newcomer"] = roster.Member()
        with suppress(Conflict):
            return await leases.put(membership.KEY, msgspec.json.encode(stored), revision)

    await eventually(enlist)
    await eventually(newcomer_is_struck_off)
    assert len(seen) > 1
    assert not any(each.shards_of("newcomer") for each in seen)
    assert metric(owner, "shard_takeovers_total") == 64


async def test_a_newer_releases_roster_is_left_alone_until_nobody_writes_it(rig):
    await rig.dealer()
    leases = Bucket(await rig.bus(), membership.BUCKET)
    await leases.open(replicas=1)
    revision = await leases.put(membership.KEY, b'{"version": 3}', ABSENT)
    older = rig.new_coordinator(cluster=QUICK_TO_JUDGE)
    starting = asyncio.create_task(rig.start(older))
    await complains(older, "the roster is a newer release's")
    for _ in range(30):  # The newer release beats for twice that long, and meets no conflict.
        revision = await leases.put(membership.KEY, b'{"version": 3}', revision)
        await asyncio.sleep(0.1)
    await starting
    assert metric(older, "shards_owned") == 64


async def test_an_owner_that_cannot_renew_its_lease_stops_and_then_resumes(proxy, rig):
    client = await all_but_a_coordinator(rig)
    owner = await rig.coordinator(proxy.settings, cluster=ClusterTimings(lease_seconds=1.5))
    async with crowd_in_mid_game(client, ["thulla"] * 2) as crowd:
        proxy.blocked = "$KV.leases."
        await complains(owner, "no lease")
        assert metric(owner, "shards_owned") == 0
        await crowd.play_freely()
        proxy.blocked = None


async def test_a_coordinator_that_starts_while_writes_fail_gets_its_shards_afterwards(
    rig, monkeypatch
):
    await rig.dealer()
    put, failures = Bucket.put, iter(range(6))

    async def fail_at_first(bucket, key, *rest):
        if key == membership.KEY and next(failures, None) is not None:
            raise Unavailable("JetStream refused a write")
        return await put(bucket, key, *rest)

    monkeypatch.setattr(Bucket, "put", fail_at_first)
    owner = await rig.coordinator(cluster=ClusterTimings(dead_after_seconds=0.5))
    assert list(failures) == []
    assert metric(owner, "shards_owned") == 64
