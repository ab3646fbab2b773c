"""A write is on the disk before it is acknowledged, or else the operator is told."""

import asyncio
import json
import re

import pytest

from emptyseat.bus import servers
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import fetch
from tests.faults.deployment import connected, logged_among, metric
from tests.rig import eventually

WARNINGS = ("nats_not_syncing", "nats_sync_unknown")


def complaint(coordinator):
    lines = coordinator.log.read_text().splitlines()
    return next((json.loads(line) for line in lines if '"nats_not_syncing"' in line), None)


async def test_a_stack_that_keeps_its_data_syncs_and_a_server_that_stops_is_named(tmp_path):
    async with Stack(Plan(games=[], gateways=0, data=tmp_path)) as stack:
        nats, coordinator = stack.processes["nats-0"], stack.processes["coordinator-0"]
        assert json.loads(await fetch(f"{nats.ops_url}/jsz"))["config"]["sync_always"]
        await eventually(lambda: metric("store_synced", coordinator))
        assert not logged_among(coordinator, *WARNINGS)

        config = tmp_path / "nats-0.conf"
        config.write_text(config.read_text().replace("sync_interval: always", ""))
        nats.kill()
        nats.start()
        assert (await eventually(lambda: complaint(coordinator)))["servers"] == ["nats-0"]
        assert await metric("store_synced", coordinator) == 0


async def test_a_server_that_does_not_say_is_not_taken_to_sync(rig, capsys):
    await rig.dealer()
    await rig.coordinator()
    await eventually(lambda: "nats_sync_unknown" in capsys.readouterr().out)
    assert rig.readings().total("emptyseat_store_synced") == 0


async def test_a_slow_answer_changes_nothing_but_silence_on_a_new_connection_does(rig, monkeypatch):
    bus, reports, answers = await rig.bus(), [], asyncio.Queue()

    async def after(*more):
        for answer in more:
            answers.put_nowait(answer)
        await eventually(answers.empty)
        return reports

    monkeypatch.setattr(servers, "_configs", lambda _: answers.get())
    monkeypatch.setattr(servers, "_SECONDS_BETWEEN_CHECKS", 0)
    watching = asyncio.create_task(servers.watch_servers(bus, reports.append, print))
    assert await after({"nats-0": servers._Config(sync_always=True)}, {}, {}) == [True]
    bus.client.stats["reconnects"] += 1
    assert await after({}, {}) == [True, False]
    watching.cancel()


@pytest.mark.chaos
async def test_one_node_of_three_that_does_not_sync_is_named(tmp_path):
    async with Stack(Plan(games=[], gateways=0, nats_nodes=3, data=tmp_path)) as stack:
        coordinator, config = stack.processes["coordinator-0"], tmp_path / "nats-2.conf"
        await eventually(lambda: metric("store_synced", coordinator))
        config.write_text(config.read_text().replace("sync_interval: always", ""))
        stack.processes["nats-2"].kill()
        stack.processes["nats-2"].start()
        assert (await eventually(lambda: complaint(coordinator)))["servers"] == ["nats-2"]


@pytest.mark.chaos
@pytest.mark.parametrize("nodes", [1, 3])
@pytest.mark.parametrize("together", [1, 40])
async def test_strace_sees_a_majority_sync_before_each_acknowledgement(tmp_path, nodes, together):
    plan = Plan(games=[], coordinators=0, dealers=0, gateways=0, nats_nodes=nodes, data=tmp_path)
    trace, writes = tmp_path / "trace", 50
    async with Stack(plan) as stack, connected(stack, "coordinator") as bus:
        bucket = Bucket(bus, "cards")
        await bucket.open(nodes)
        revisions = [await bucket.save(f"k{n}", b"first", ABSENT) for n in range(together)]
        strace = await asyncio.create_subprocess_exec(
            *("strace", "-fy", "-s200", "-o", trace, "-e", "trace=fsync,fdatasync,write,writev"),
            *(f"-p{node.pid}" for node in stack.all("nats")),
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            for _ in range(nodes):
                assert b"attached" in await strace.stderr.readline()
            for _ in range(writes):
                saves = (bucket.save(f"k{n}", b"next", was) for n, was in enumerate(revisions))
                revisions = await asyncio.gather(*saves)
        finally:
            strace.terminate()
            await strace.communicate()

    acknowledgement = r'write.*"MSG _INBOX_coordinator.*KV_cards.*seq'
    *before_each, _ = re.split(acknowledgement, trace.read_text())
    assert len(before_each) == writes
    syncs = 0
    for number, calls in enumerate(before_each, start=1):
        syncs += len(re.findall(r"sync\(\d+<.*\.blk>", calls))
        assert syncs >= number * (nodes // 2 + 1)
        assert re.search(r"sync\(\d+<.*\.blk>", calls)
