import asyncio
import json
from dataclasses import replace

import pytest

from emptyseat.bus.bucket import ABSENT, DELETES_AT_ONCE, Bucket, Conflict, Entry, patiently
from emptyseat.bus.connection import Bus
from emptyseat.bus.link import LinkTimings
from emptyseat.errors import BadInput, Unavailable
from tests.faults.proxy import proxy_to
from tests.rig import eventually


@pytest.fixture
async def bucket(rig):
    bucket = Bucket(await rig.bus(), "cards")
    await bucket.open(replicas=1)
    return bucket


@pytest.fixture
async def lossy(nats, bucket):
    """A proxy, and the same bucket as seen through it."""
    async with proxy_to(nats) as proxy:
        bus = Bus(replace(proxy.settings, timings=LinkTimings(store_seconds=0.5)), "test")
        await bus.connect()
        yield proxy, Bucket(bus, "cards")
        await bus.close()


async def test_only_one_of_many_racing_writes_is_stored(bucket):
    revision = await bucket.save("lead", b"AS", ABSENT)
    writes = (bucket.save("lead", bytes([n]), revision) for n in range(20))
    results = await asyncio.gather(*writes, return_exceptions=True)
    [winner] = [n for n, result in enumerate(results) if not isinstance(result, Conflict)]
    assert await bucket.get("lead") == Entry(bytes([winner]), results[winner])


async def test_a_deleted_key_leaves_no_trace_and_refuses_its_old_writer(bucket):
    first = await bucket.save("1.lead", b"AS", ABSENT)
    latest = await bucket.save("1.lead", b"2S", first)
    await bucket.save("2.lead", b"KH", ABSENT)
    assert await bucket.keys("1.*") == ["1.lead"]
    await bucket.delete("1.lead", first)
    assert await bucket.keys() == ["2.lead"]
    with pytest.raises(Conflict):
        await bucket.save("1.lead", b"3S", latest)


async def test_a_read_waits_behind_only_a_few_of_a_crowd_of_deletes(bucket, rig):
    keys = [str(number) for number in range(10 * DELETES_AT_ONCE)]
    revisions = await asyncio.gather(*(bucket.save(key, b"AS", ABSENT) for key in keys))
    bus, verbs = await rig.bus(), []
    await bus.serve("$JS.API.STREAM.MSG.>", lambda asked: verbs.append(asked.subject.split(".")[4]))
    await asyncio.gather(*map(bucket.delete, keys, revisions), bucket.get("lease"))
    await bus.confirm()
    assert verbs.index("GET") == DELETES_AT_ONCE
    assert await bucket.keys() == []


async def test_a_write_whose_answer_is_lost_is_settled_by_reading(bucket, lossy):
    proxy, afar = lossy
    proxy.lose_answer("$KV.cards")
    assert await afar.save("lead", b"AS", ABSENT) == 1
    assert proxy.lost == 1
    assert await bucket.get("lead") == Entry(b"AS", 1)


async def test_a_write_that_arrives_after_its_own_retry_changes_nothing(bucket, lossy):
    proxy, afar = lossy
    proxy.hold_request("$KV.cards")
    revision = await afar.save("lead", b"AS", ABSENT)
    revision = await afar.save("lead", b"2S", revision)
    proxy.deliver_held()
    assert proxy.lost == 1
    assert await patiently(lambda: afar.get("lead")) == Entry(b"2S", revision)


async def test_a_write_in_doubt_gives_way_to_another_writer(bucket, lossy):
    proxy, afar = lossy
    proxy.blocked = "$KV.cards"
    saving = asyncio.create_task(afar.save("lead", b"AS", ABSENT))
    await eventually(lambda: proxy.lost)
    await bucket.save("lead", b"KH", ABSENT)
    with pytest.raises(Conflict):
        await saving


@pytest.mark.parametrize("write", [Bucket.put, Bucket.save])
async def test_a_write_in_flight_that_never_commits_is_no_conflict(bucket, lossy, write):
    proxy, afar = lossy
    proxy.in_flight = "$KV.cards"
    writing = asyncio.create_task(write(afar, "lead", b"AS", ABSENT))
    await eventually(lambda: proxy.lost)
    proxy.in_flight = None
    assert await writing == 1
    assert await bucket.get("lead") == Entry(b"AS", 1)


async def test_a_write_in_flight_is_a_conflict_once_it_commits(bucket, lossy):
    proxy, afar = lossy
    proxy.in_flight = "$KV.cards"
    saving = asyncio.create_task(afar.save("lead", b"AS", ABSENT))
    with pytest.raises(Unavailable):
        await afar.put("lead", b"2S", ABSENT)
    assert not saving.done()
    await bucket.save("lead", b"KH", ABSENT)
    proxy.in_flight = None
    with pytest.raises(Conflict):
        await saving


async def test_opening_a_bucket_lengthens_its_retention_and_never_shortens_it(rig):
    bus = await rig.bus()
    bucket = Bucket(bus, "cards")
    for asked, kept in [(60, 60), (3600, 3600), (1, 3600), (0, 0), (3600, 0)]:
        await bucket.open(replicas=1, keep_seconds=asked)
        info = json.loads(await bus.request("$JS.API.STREAM.INFO.KV_cards", b"", 5))
        assert info["config"]["max_age"] == kept * 1e9


async def test_the_word_of_a_node_that_has_no_leader_is_not_taken(rig):
    bus = await rig.bus()

    async def as_a_starting_node_does(subject, body, timeout):
        return b'{"state": {"messages": 0}, "cluster": {"name": "emptyseat"}}'

    bus.request = as_a_starting_node_does
    for ask in (Bucket(bus, "cards").keys, Bucket(bus, "cards").status):
        with pytest.raises(Unavailable, match="no leader"):
            await ask()


@pytest.mark.parametrize("name", ["cards", "new"])
async def test_replicas_on_a_single_server_are_refused_by_name(rig, bucket, name):
    bus = await rig.bus()
    with pytest.raises(BadInput, match=r"EMPTYSEAT_REPLICAS is 3, but NATS at .* single server"):
        await Bucket(bus, name).open(replicas=3)
    info = json.loads(await bus.request("$JS.API.STREAM.INFO.KV_cards", b"", 10))
    assert info["config"]["num_replicas"] == 1


async def test_nothing_is_stored_in_a_server_that_is_too_old(rig, monkeypatch):
    monkeypatch.setattr("emptyseat.bus.servers.OLDEST_VERSION", (99, 0))
    bucket = Bucket(await rig.bus(), "cards")
    with pytest.raises(BadInput, match=r"NATS at .* is version 2\.\d+: upgrade it to 99\.0"):
        await bucket.open(replicas=1)
    with pytest.raises(Unavailable, match="stream not found"):
        await bucket.status()
