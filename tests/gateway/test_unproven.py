"""Connections that have shown neither a key nor a token."""

import asyncio
import resource
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest
import uvloop
from yarl import URL

from emptyseat.gateway.limits import Limits
from tests.gateway.people import friends, token, wire
from tests.rig import API_KEY, Rig, plain_nats

CLOSED = "emptyseat_gateway_turned_out_total"
GAMES = f"GET /v1/games HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {API_KEY}\r\n\r\n".encode()
UPGRADE = (
    b"GET /v1/play HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Tcp:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def status(self, request):
        self.writer.write(request)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if "Content-Length: " in head:
            await self.reader.readexactly(int(head.split("Content-Length: ")[1].split()[0]))
        return int(head.split()[1])

    async def closed(self):
        with suppress(ConnectionError):
            await asyncio.wait_for(self.reader.read(), 20)


@pytest.fixture
async def tcp(rig):
    """Opens a bare connection to the newest gateway."""
    async with AsyncExitStack() as opened:

        async def connect(sending=b""):
            url = URL(rig.gateway_urls[-1])
            reader, writer = await asyncio.open_connection(url.host, url.port)
            opened.callback(writer.close)
            writer.write(sending)
            return Tcp(reader, writer)

        yield connect


async def test_sockets_that_never_say_hello_keep_no_player_out(rig, tcp):
    seated = await (await rig.everything(games=())).create_table(friends())
    await rig.gateway(max_connections=20)
    for _ in range(21):
        await (await tcp()).status(UPGRADE)
    async with wire(rig.gateway_urls[-1], token(seated)) as player:
        assert await player.next("update")


@pytest.mark.parametrize("sending", [b"", b"GET /v1/ga", UPGRADE + b"\x81\xfe\xff\xff"])
async def test_a_connection_that_falls_silent_is_closed(rig, tcp, sending):
    await rig.gateway(limits=Limits(hello_seconds=0.05, sweep_seconds=0.01))
    await (await tcp(sending)).closed()
    assert rig.readings().total(CLOSED) >= 1


async def test_a_request_without_a_key_leaves_no_idle_connection(rig, tcp):
    await rig.gateway(limits=Limits(hello_seconds=3600))
    stranger = await tcp()
    assert await stranger.status(GAMES.replace(b"Bearer", b"Basic")) == 401
    await stranger.closed()


async def test_the_oldest_go_first_and_a_studios_idle_connection_stays(rig, tcp):
    await rig.gateway(limits=Limits(unproven=2, grace_seconds=0.05, sweep_seconds=0.01))
    studio = await tcp()
    await studio.status(GAMES)
    strangers = [await tcp() for _ in range(5)]
    await asyncio.gather(*(each.closed() for each in strangers[:3]))
    assert [await each.status(GAMES) for each in (studio, *strangers[3:])] == [200] * 3
    assert rig.readings().total(CLOSED, cause="crowded_out") == 3


async def test_a_socket_that_a_proxy_opens_on_the_studios_connection_is_unproven(rig, tcp):
    await rig.gateway(limits=Limits(unproven=1, grace_seconds=0.05, sweep_seconds=0.01))
    proxy = await tcp()
    assert [await proxy.status(GAMES), await proxy.status(UPGRADE)] == [200, 101]
    await tcp()
    await proxy.closed()
    assert rig.readings().total(CLOSED, cause="crowded_out") == 1


async def test_a_crowd_that_reconnects_at_once_borrows_the_free_places(rig):
    client = await rig.everything(games=())
    tokens = [token(await client.create_table(friends())) for _ in range(12)]
    await rig.gateway(max_connections=12, limits=Limits(unproven=2))
    async with AsyncExitStack() as sockets:
        url = rig.gateway_urls[-1]
        crowd = await asyncio.gather(*(sockets.enter_async_context(wire(url)) for _ in tokens))
        for socket, each in zip(crowd, tokens, strict=True):
            await socket.send("hello", token=each)
        assert all([await socket.next("update") for socket in crowd])


async def test_a_studios_burst_of_slow_connections_loses_none_even_with_no_free_place(rig, tcp):
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, 4096), most))
    await rig.gateway(max_connections=0, limits=Limits(hello_seconds=3600, grace_seconds=0))
    burst = [await tcp() for _ in range(1500)]
    assert [await each.status(GAMES) for each in (burst[-1], burst[0])] == [200] * 2
    assert rig.readings().total(CLOSED) == 0


async def test_a_flood_gets_no_grace_past_the_free_places(rig, tcp):
    await rig.gateway(max_connections=3, limits=Limits(unproven=2, sweep_seconds=3600))
    flood = [await tcp() for _ in range(7)]
    await asyncio.gather(*(each.closed() for each in flood[:2]))
    assert [await each.status(GAMES) for each in flood[2:]] == [200] * 5


async def test_only_16_kib_are_read_before_a_token(rig):
    seated = await (await rig.everything(games=())).create_table(friends())
    await rig.gateway(limits=Limits(hello_seconds=0.3))
    async with wire(rig.gateway_urls[-1]) as socket:
        await socket.send("hello", token=token(seated), padding=" " * (16 << 10))
        assert "16 KiB" in (await socket.next("refused", "update"))["error"]["message"]


@pytest.mark.parametrize("run", [asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])
def test_a_big_body_may_be_the_first_thing_on_a_connection(tmp_path, run):
    async def answer():
        async with plain_nats(tmp_path) as nats, AsyncExitStack() as running:
            await (rig := Rig(nats, running)).gateway()
            url, key = f"{rig.gateway_urls[0]}/v1/tables", {"Authorization": f"Bearer {API_KEY}"}
            body = b'{"last_word": 1}'.rjust(64 << 10)
            async with aiohttp.request("POST", url, data=body, headers=key) as response:
                return await response.text()

    assert "last_word" in run(answer())


async def test_a_gateway_that_is_full_of_players_says_so(rig, tcp):
    seated = await (await rig.everything(games=())).create_table(friends())
    await rig.gateway(max_connections=1)
    async with wire(rig.gateway_urls[-1]) as late, wire(rig.gateway_urls[-1], token(seated)) as ann:
        await ann.next("update")
        assert await (await tcp()).status(UPGRADE) == 503
        await late.send("hello", token=token(seated))
        assert await late.last_words() == ("unavailable", 1013)
