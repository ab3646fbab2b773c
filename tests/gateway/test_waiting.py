"""Sockets whose requests are waiting for a coordinator."""

import asyncio
import json
from contextlib import AsyncExitStack
from socket import create_connection
from urllib.parse import urlsplit

import aiohttp
import msgspec
import pytest

from emptyseat.api.problems import Problem
from emptyseat.bus import subjects
from emptyseat.bus.requests import Claim, error_reply, result_reply
from emptyseat.gateway.tokens import Tokens
from tests.gateway.people import friends, token, wire
from tests.rig import TOKEN_SECRET, eventually

TABLE = "0" * 24
TOKEN = Tokens([TOKEN_SECRET], 1e10).issue(TABLE, Claim(0, "stay"), now=0)


class FakeCoordinator:
    """Answers `unavailable` while it is down, and notes what each connection asks."""

    def __init__(self, bus):
        self.bus = bus
        self.down = True
        self.asked = []
        self.done = []
        self.seated = None
        self.freed = False

    async def answer(self, message):
        request = json.loads(message.data)["request"]
        if request["type"] == "which_are_behind":
            self.bus.respond(message, result_reply([0]))
            return
        kind, connection = request["action"]["type"], request["connection"]
        self.asked.append(kind)
        if self.down:
            self.bus.respond(message, error_reply(Problem("unavailable", "down")))
            return
        self.done.append(kind)
        if self.freed:
            self.bus.respond(message, error_reply(Problem("unauthorized", "given up")))
            return
        result = {"type": "ok"}
        if kind == "connect":
            self.seated, result = connection, update(1, connection)
        self.bus.respond(message, result_reply(result))

    def free_the_seat(self):
        self.freed = True
        self.bus.publish(subjects.view(TABLE, 0), msgspec.json.encode(update(2, None)))


def update(revision, connection):
    table = {"stage": "lobby"}
    return {"type": "update", "revision": revision, "connection": connection, "table": table}


@pytest.fixture
async def coordinator(rig):
    fake = FakeCoordinator(await rig.bus())
    await fake.bus.serve(subjects.shard(subjects.shard_of(TABLE)), fake.answer)
    await rig.gateway()
    yield fake
    fake.down = False  # Or the gateway would wait to say its goodbyes.


async def test_a_closed_socket_never_throws_out_the_live_one(rig):
    await rig.dealer()
    await rig.gateway()
    await rig.gateway()
    first, client = await rig.coordinator(), await rig.client()
    tokens = [token(await client.create_table(friends())) for _ in range(20)]
    await first.__aexit__()
    async with AsyncExitStack() as sockets:
        for each in tokens:
            async with wire(rig.gateway_urls[0], each):
                pass
        live = [await sockets.enter_async_context(wire(rig.gateway_urls[1], t)) for t in tokens]
        await rig.coordinator()
        assert all([await socket.next("update") for socket in live])
        await eventually(lambda: rig.readings().total("emptyseat_gateway_connections") == 20)
        for socket in live:
            await socket.send("ready", id=1)
            assert await socket.next("ok", "refused") == {"type": "ok", "id": 1}


async def test_a_closed_socket_stops_catching_up_too(rig, coordinator):
    coordinator.down = False
    async with wire(rig.gateway_urls[0], TOKEN) as socket:
        await socket.next("update")
        coordinator.down = True
        rig.services[-1].bus.on_reconnect()
        await eventually(lambda: coordinator.asked.count("connect") > 1)
    await eventually(lambda: "drop" in coordinator.asked, timeout=10)
    coordinator.down = False
    await eventually(lambda: "drop" in coordinator.done)
    assert coordinator.done == ["connect", "drop"]


async def test_a_player_whose_seat_is_freed_is_told_at_once(rig, coordinator):
    coordinator.down = False
    async with wire(rig.gateway_urls[0], TOKEN) as socket:
        await socket.next("update")
        coordinator.free_the_seat()
        async with asyncio.timeout(8):  # Sooner than a quiet connection would ask anyway.
            assert await socket.last_words() == ("unauthorized", 1008)


async def test_a_refused_socket_stays_open_until_the_peer_has_closed_too(rig, coordinator):
    """Or a message that crosses the refusal would reset the connection, and could wipe it out."""
    async with wire(rig.gateway_urls[0], "a wrong token", autoclose=False) as socket:
        await eventually(lambda: rig.readings().total("emptyseat_gateway_turned_out_total"))
        for _ in range(3):
            await socket.send("ready")
            await asyncio.sleep(0)
        assert await socket.last_words() == ("unauthorized", 1008)


async def test_a_newer_socket_replaces_one_that_is_still_waiting(rig, coordinator):
    """A phone that changes network never closes its old socket."""
    async with wire(rig.gateway_urls[0], TOKEN) as old:
        await eventually(lambda: coordinator.asked)
        async with wire(rig.gateway_urls[0], TOKEN) as new:
            assert await old.last_words() == ("replaced", 1008)
            coordinator.down = False
            first = await new.next("update")
            await eventually(lambda: "drop" in coordinator.done)
            assert coordinator.seated == first["connection"]


@pytest.mark.parametrize("waiting", ["connect", "ready"])
async def test_pings_are_answered_while_a_request_waits(rig, coordinator, waiting):
    coordinator.down = waiting == "connect"
    async with wire(rig.gateway_urls[0], TOKEN, autoping=False) as socket:
        if waiting == "ready":
            await socket.next("update")
            coordinator.down = True
            await socket.send("ready")
        await eventually(lambda: waiting in coordinator.asked)
        await socket.socket.ping()
        assert (await socket.socket.receive()).type is aiohttp.WSMsgType.PONG


async def test_messages_sent_just_before_a_close_still_count_in_order(rig, coordinator):
    coordinator.down = False
    async with wire(rig.gateway_urls[0], TOKEN) as socket:
        await socket.next("update")
        coordinator.down = True
        await socket.send("ready")
        await socket.send("leave")
    coordinator.down = False
    await eventually(lambda: "drop" in coordinator.done)
    assert coordinator.done == ["connect", "ready", "leave", "drop"]


async def test_messages_that_pile_up_close_the_socket(rig, coordinator):
    async with wire(rig.gateway_urls[0], TOKEN) as socket:
        await asyncio.gather(*(socket.socket.send_str(" " * 60_000) for _ in range(18)))
        assert await socket.last_words() == ("too_many", 1008)


async def test_a_player_who_hangs_up_in_the_handshake_is_no_error(rig, caplog):
    await rig.gateway()
    address = urlsplit(rig.gateway_urls[0])
    with create_connection((address.hostname, address.port)) as player:
        player.sendall(
            b"GET /v1/play HTTP/1.1\r\nHost: x\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
    await eventually(
        lambda: caplog.records or rig.readings().total("emptyseat_gateway_requests_total")
    )
    assert not caplog.records
