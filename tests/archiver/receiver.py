"""A studio's backend that takes webhooks."""

from base64 import b64encode

from aiohttp import web

from emptyseat.archiver.webhook import WebhookSettings, read_address, read_keys
from emptyseat.runtime.ops import listening
from tests.rig import PORTS

NEW, OLD, WRONG = (f"whsec_{b64encode(bytes([n]) * 32).decode()}" for n in range(3))


class Receiver:
    """Answers with `status` once it is listening."""

    def __init__(self, running):
        self.status, self.heard = 200, []
        self.answers = []
        """Coroutine functions that answer the next posts in its place."""
        self._running, self._port = running, PORTS.take()
        url, keys = read_address(f"http://127.0.0.1:{self._port}/in"), read_keys(f"{NEW},{OLD}")
        self.settings = WebhookSettings(url, keys, 5, 0.02, 0.05)

    async def listen(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._hear)
        await self._running.enter_async_context(listening(app, "127.0.0.1", self._port, "port"))

    async def _hear(self, request):
        self.heard.append((request.raw_path, await request.read(), dict(request.headers)))
        if self.answers:
            return await self.answers.pop(0)()
        return web.Response(status=self.status, headers={"Location": "/elsewhere"})
