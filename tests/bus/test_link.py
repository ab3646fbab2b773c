"""What would leave the NATS client deaf or stuck."""

import asyncio
from urllib.parse import urlsplit

import pytest

from tests.rig import eventually


@pytest.mark.parametrize(
    "frame", [b"PUB news \xff 1\r\n?\r\n", b"HPUB news 4 5\r\n\r\n\r\n?\r\n"], ids=["reply", "head"]
)
async def test_a_garbled_message_is_dropped_and_the_next_is_heard(rig, frame):
    bus, heard = await rig.bus(), []

    async def hear(message):
        heard.append(message.data)

    await bus.serve("news", hear)
    url = urlsplit(rig.nats.urls[0])
    _, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(b'CONNECT {"headers": true}\r\n' + frame + b"PUB news 2\r\nAS\r\n")
    assert await eventually(lambda: heard, timeout=10) == [b"AS"]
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
