"""Silent connections to the operator's port don't gather."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest

from emptyseat.runtime.ops import Registry, brief_connections, listening, ops_app
from emptyseat.tools.stack.process import LOOPBACK
from tests.rig import PORTS


@asynccontextmanager
async def ops_port(**limits):
    port, app = PORTS.take(), ops_app(Registry(), lambda: None, lambda: None)
    async with listening(app, LOOPBACK, port, "the port", brief_connections(**limits)):
        yield port


@pytest.mark.parametrize("sending", [b"", b"GET /hea"])
async def test_a_silent_connection_is_closed_in_time(sending):
    async with ops_port(seconds=0.05) as port:
        reader, writer = await asyncio.open_connection(LOOPBACK, port)
        writer.write(sending)
        with suppress(ConnectionError):
            assert await asyncio.wait_for(reader.read(), 20) == b""
        writer.close()


async def test_a_probe_crowds_out_the_oldest_and_keeps_no_connection():
    async with ops_port(seconds=3600, most=1) as port:
        reader, writer = await asyncio.open_connection(LOOPBACK, port)
        async with (
            aiohttp.ClientSession() as session,
            session.get(f"http://{LOOPBACK}:{port}/healthz") as response,
        ):
            assert (response.status, response.headers["Connection"]) == (200, "close")
        assert await asyncio.wait_for(reader.read(), 20) == b""
        writer.close()
