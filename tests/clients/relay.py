"""A relay that gives each device a network of its own, which can cut, mute, delay and garble."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import aiohttp
from aiohttp import WSMsgType, web

from emptyseat.runtime.service import until_first
from emptyseat.tools.stack.process import LOOPBACK
from tests.rig import PORTS

NOISE = [
    "{",
    "",
    "null",
    "7",
    "[]",
    "{}",
    '{"type": "novel", "id": 0}',
    '{"type": "ok", "id": 9999}',
]
_RAW = {"autoping": False, "autoclose": False}


@dataclass
class Network:
    """One device's way to the gateway."""

    url: str
    down: bool = False
    """Whether new connections fail."""
    delay: float = 0
    """Seconds, each way."""
    cuts_after_an_update: bool = False
    unavailable_once: str | None = None
    """A type of request, whose next is answered as by a gateway that is cut off."""
    clock_ahead: float = 0
    """By how much the device's clock seems to be fast."""
    noisy: bool = False
    """Whether junk comes before each message, and an unknown key in each object of ours."""
    links: list["Link"] = field(default_factory=list)
    pings: int = 0

    def garbled(self, text):
        message = json.loads(text)
        for key in ("deadline", "time"):
            if message.get(key):
                message[key] -= self.clock_ahead
        if self.noisy:
            parts = [message, *map(message.get, ("table", "record", "error"))]
            for part in filter(None, [*parts, *message.get("events", ())]):
                part["novel"] = {"key": [1]}
        return message


class Link:
    """One connection. It lasts until it is cut, or until a close has got through."""

    def __init__(self, network, request, device, gateway):
        self.hears = self.speaks = True
        self.opened_at, self.latest_update = time.monotonic(), None
        self.device = device
        self._network, self._request, self._gateway = network, request, gateway
        self._cut = asyncio.Event()

    def cut(self):
        self._cut.set()

    async def run(self):
        down, up = asyncio.Queue(), asyncio.Queue()
        try:
            await until_first(
                self._cut.wait(),
                self._read(self._gateway, down),
                self._read(self.device, up),
                self._carry(down, lambda: self.hears, self._to_the_device),
                self._carry(up, lambda: self.speaks, self._to_the_gateway),
            )
        finally:
            if self._request.transport:
                self._request.transport.close()

    async def _read(self, socket, frames):
        while True:
            frame = await socket.receive()
            frames.put_nowait((time.monotonic() + self._network.delay, frame))
            if frame.type not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
                await asyncio.Future()  # The close has yet to be carried.

    async def _carry(self, frames, is_open, deliver):
        with suppress(ConnectionError):
            while True:
                due, frame = await frames.get()
                await asyncio.sleep(due - time.monotonic())
                if is_open():
                    await deliver(frame)

    async def _to_the_device(self, frame):
        if frame.type is not WSMsgType.TEXT:
            await _pass_on(frame, self.device)
            return
        if self._network.noisy:
            await self.device.send_bytes(b"\xff")
            for junk in NOISE:
                await self.device.send_str(junk)
        await self.device.send_json(message := self._network.garbled(frame.data))
        if message.get("type") == "update":
            self.latest_update = message
            if self._network.cuts_after_an_update:
                raise ConnectionResetError

    async def _to_the_gateway(self, frame):
        network = self._network
        message = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {}
        network.pings += frame.type is WSMsgType.PING or message.get("type") == "ping"
        if message and message["type"] == network.unavailable_once:
            network.unavailable_once, error = None, {"code": "unavailable", "message": "cut off"}
            await self.device.send_json({"type": "refused", "id": message["id"], "error": error})
        else:
            await _pass_on(frame, self._gateway)


async def _pass_on(frame, socket):
    if frame.type in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
        data = frame.data.encode() if frame.type is WSMsgType.TEXT else bytes(frame.data)
        return await socket.send_frame(data, frame.type)
    if frame.type is WSMsgType.CLOSE:
        await socket.close(code=frame.data or 1000)
    raise ConnectionResetError


class Relay:
    def __init__(self, gateway, session):
        self.port = PORTS.take()
        self._gateway, self._session = gateway, session
        self._networks = []

    def new_network(self):
        self._networks.append(Network(f"http://{LOOPBACK}:{self.port}/{len(self._networks)}"))
        return self._networks[-1]

    async def serve(self, request):
        network = self._networks[int(request.match_info["network"])]
        url = f"{self._gateway}/{request.match_info['path']}?{request.query_string}"
        key = {"Authorization": request.headers.get("Authorization", "")}
        if network.down:
            return web.Response(status=503)
        if "Upgrade" not in request.headers:
            async with self._session.get(url, headers=key) as answer:
                return web.Response(status=answer.status, body=await answer.read())
        device = web.WebSocketResponse(timeout=1, compress=False, **_RAW)
        async with self._session.ws_connect(url, headers=key, **_RAW) as gateway:
            with suppress(ConnectionError):
                await device.prepare(request)
                network.links.append(Link(network, request, device, gateway))
                await network.links[-1].run()
        return device


@asynccontextmanager
async def relay_to(gateway):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        relay, app = Relay(gateway, session), web.Application()
        app.router.add_get("/{network}/{path:.*}", relay.serve)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, LOOPBACK, relay.port).start()
            yield relay
        finally:
            await runner.cleanup()
