"""A server closes for good the connection that sends it too much, so none may."""

import asyncio
import json

import pytest
from msgspec import Raw

from emptyseat.api.bots import BotRequest
from emptyseat.api.problems import Refused
from emptyseat.bus import subjects
from emptyseat.bus.bot_call import ask_bot
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import Describe
from emptyseat.bus.sizes import LEAST_MAX_PAYLOAD, TooLarge
from emptyseat.errors import BadInput
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import LOOPBACK, Process
from emptyseat.worker.service import Worker
from tests.rig import PORTS

LIMIT = 4096


@pytest.fixture
async def nats(tmp_path):
    """A server that takes only small messages."""
    port, monitor, config = PORTS.take(), PORTS.take(), tmp_path / "nats.conf"
    config.write_text(
        f"listen: {LOOPBACK}:{port}\nhttp: {LOOPBACK}:{monitor}\nmax_payload: {LIMIT}\n"
        f'jetstream {{ store_dir: "{tmp_path}" }}\n'
    )
    command = [str(nats_server()), "--config", str(config)]
    server = Process("nats", command, {}, tmp_path / "log", f"http://{LOOPBACK}:{monitor}/healthz")
    server.start()
    try:
        await server.ready()
        yield BusSettings((f"nats://{LOOPBACK}:{port}",))
    finally:
        server.kill()


@pytest.fixture
async def bus(rig):
    bus = await rig.bus()
    yield bus
    assert await bus.request("$JS.API.INFO", b"", 10), "the connection must have survived"


@pytest.fixture
async def bucket(bus):
    bucket = Bucket(bus, "cards")
    await bucket.open(replicas=1)
    return bucket


async def too_large(call):
    with pytest.raises(Refused) as refused:
        await asyncio.wait_for(call, 10)
    assert refused.value.code == "too_large"
    return str(refused.value)


async def test_a_write_fits_to_the_byte_with_its_header_and_can_be_read_back(bucket):
    room = LIMIT - len("NATS/1.0\r\nNats-Expected-Last-Subject-Sequence: 0\r\n\r\n")
    message = await too_large(bucket.save("lead", bytes(room + 1), ABSENT))
    assert f"{LIMIT + 1} bytes" in message
    assert "max_payload" in message
    await bucket.save("lead", bytes(room), ABSENT)
    assert (await bucket.get("lead")).value == bytes(room)


async def test_a_write_over_its_streams_own_limit_is_not_retried(bus, bucket):
    info = json.loads(await bus.request("$JS.API.STREAM.INFO.KV_cards", b"", 10))
    config = json.dumps({**info["config"], "max_msg_size": 100}).encode()
    await bus.request("$JS.API.STREAM.UPDATE.KV_cards", config, 10)
    await too_large(bucket.save("lead", bytes(200), ABSENT))


async def test_a_list_of_keys_may_be_longer_than_the_limit(bucket):
    keys = {f"{number:064}" for number in range(LIMIT // 16)}
    await asyncio.gather(*(bucket.save(key, b"AS", ABSENT) for key in keys))
    assert set(await bucket.keys()) == keys


async def test_a_request_fails_at_once_if_it_or_its_subject_is_too_long(bus):
    for subject, data in (("news", bytes(LIMIT + 1)), ("n" * 5000, b"")):
        with pytest.raises(TooLarge):
            bus.request(subject, data, 3600)


async def test_a_publish_that_is_too_large_is_dropped_and_spares_those_behind_it(bus):
    heard = asyncio.Queue()
    await bus.serve("news", heard.put)
    bus.publish("news", bytes(LIMIT + 1))
    bus.publish("news", bytes(LIMIT), headers="Suit: spades")
    bus.publish("news", b"", reply="n" * 5000)
    bus.publish("news", bytes(LIMIT))
    message = await asyncio.wait_for(heard.get(), 10)
    assert (len(message.data), message.headers) == (LIMIT, None)


async def test_an_answer_that_is_too_large_becomes_a_refusal(bus):
    async def ramble(request):
        bus.respond(request, bytes(LIMIT + 1))

    await bus.serve(subjects.table("any"), ramble)
    assert "answer" in await too_large(CoordinatorClient(bus).ask_for_json("any", Describe()))
    await bus.serve(subjects.bot("thulla", "easy"), ramble)
    with pytest.raises(Refused, match="max_payload"):
        await ask_bot(bus, "thulla", "easy", BotRequest(version=1, view=Raw(b"{}")), 10)


async def test_a_service_refuses_a_server_with_too_small_a_limit(nats):
    worker = Worker(nats, [], threads=1)
    with pytest.raises(BadInput, match=f"max_payload of {LIMIT} .* {LEAST_MAX_PAYLOAD}"):
        await worker.__aenter__()
    await worker.__aexit__()
