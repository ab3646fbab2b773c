"""The archivers' consumer, on a NATS that has limits or no leader."""

import json
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from emptyseat.api.results import Erased
from emptyseat.bus.archive_requests import ErasePlayer, ask_archiver
from emptyseat.bus.consumer import Consumer, Progress
from emptyseat.client import Refused
from emptyseat.errors import Unavailable
from tests.archiver.helpers import closed_table, listed, lobby
from tests.rig import Rig, eventually, plain_nats


@pytest.fixture
async def limited(tmp_path):
    """Makes a rig whose NATS has some JetStream limits."""
    async with AsyncExitStack() as running:

        async def limited(limits):
            (config := tmp_path / "nats.conf").write_text(f"jetstream {{ limits {{ {limits} }} }}")
            nats = await running.enter_async_context(plain_nats(tmp_path, f"--config={config}"))
            return Rig(nats, running)

        yield limited


async def test_a_servers_limit_on_unacknowledged_messages_is_kept_to(limited, tmp_path):
    rig = await limited("max_ack_pending: 100")
    client = await rig.everything(games=())
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db")
    await closed_table(client)
    await listed(client, 1)


async def test_an_archiver_that_nats_will_not_serve_is_not_ready(limited, tmp_path):
    rig = await limited("max_request_batch: 1")
    await rig.everything(games=())
    archiver = await rig.archiver(f"sqlite:///{tmp_path}/archive.db")
    assert "MaxRequestBatch" in await eventually(archiver.trouble, timeout=10)


@pytest.mark.parametrize("cluster", [{}, {"cluster": {"name": "emptyseat"}}])
async def test_the_counts_of_a_node_with_no_leader_are_refused(cluster):
    async def request(*_):
        return json.dumps({"num_pending": 0, "ack_floor": {"stream_seq": 0}} | cluster)

    link = SimpleNamespace(in_a_cluster=lambda: True)
    consumer = Consumer(SimpleNamespace(client=link, new_inbox=str, request=request), "a", "b")
    with pytest.raises(Unavailable, match="no leader"):
        await consumer.progress()
    cluster = {"cluster": {"name": "emptyseat", "leader": "nats-1"}}
    assert await consumer.progress() == Progress(0, 0)


async def test_an_erasure_does_not_take_0_waiting_on_trust(rig, tmp_path, monkeypatch):
    async def nothing_waits(_):
        return Progress(0, 0)

    async def no_leader(*_):
        raise Unavailable("no leader")

    client = await rig.everything(games=())
    await closed_table(client, lobby("asha"))
    monkeypatch.setattr(Consumer, "progress", nothing_waits)
    monkeypatch.setattr(Consumer, "fetch", no_leader)
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db", catch_up_seconds=0.1)
    with pytest.raises(Refused, match="yet to catch up"):
        await ask_archiver(await rig.bus(), ErasePlayer("asha"), Erased, 30)
