"""What would leave the NATS client deaf or stuck."""

import asyncio
from urllib.parse import urlsplit

import pytest
from structlog.testing import capture_logs

from emptyseat.errors import Unavailable
from tests.rig import eventually


@pytest.mark.parametrize(
    "frame", [b"PUB news \xff 1\r\n?\r\n", b"HPUB news 4 5\r\n\r\n\r\n?\r\n"], ids=["reply", "head"]
)
@pytest.mark.parametrize("queued", [False, True])
async def test_a_garbled_message_is_dropped_and_the_next_is_heard(rig, frame, queued):
    bus, heard = await rig.bus(), asyncio.Queue()
    await bus.serve("news", heard.put if queued else heard.put_nowait)
    url = urlsplit(rig.nats.urls[0])
    _, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(b'CONNECT {"headers": true}\r\n' + frame + b"PUB news 2\r\nAS\r\n")
    assert (await asyncio.wait_for(heard.get(), 10)).data == b"AS"
    writer.close()


async def test_a_subscription_outlives_a_handler_that_awaited_something_cancelled(rig):
    bus, heard = await rig.bus(), []

    async def hear(message):
        heard.append(message.data)
        raise asyncio.CancelledError

    await bus.serve("news", hear)
    for data in (b"AS", b"2S", b"3S"):
        bus.publish("news", data)
    await eventually(lambda: len(heard) == 3, timeout=10)


async def test_a_plain_handler_that_crashes_is_logged_and_hears_the_next_message(rig):
    bus, heard = await rig.bus(), []

    def hear(message):
        heard.append(message.data)
        raise KeyError

    await bus.serve("news", hear)
    with capture_logs() as logged:
        for data in (b"AS", b"2S"):
            bus.publish("news", data)
        await eventually(lambda: len(heard) == 2, timeout=10)
    assert [line["event"] for line in logged] == ["handler_crashed"]


async def test_a_message_never_overtakes_the_subscription_before_it(rig):
    bus, heard = await rig.bus(), []
    for number in range(200):
        await bus.subscribe(f"news.{number}", heard.append)
        bus.publish(f"news.{number}", b"")
    await bus.confirm()
    assert len(heard) == 200


async def test_each_request_times_out_at_its_own_time(rig):
    bus = await rig.bus()
    await bus.serve("silence", lambda _: None)
    patient = bus.request("silence", b"", 3600)
    for _ in range(2):
        with pytest.raises(Unavailable, match="no answer in time on silence"):
            await asyncio.wait_for(bus.request("silence", b"", 0.05), 10)
    assert not patient.done()
    patient.cancel()
