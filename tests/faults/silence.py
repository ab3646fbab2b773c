"""A TCP relay whose connections can go silent, as when a machine's packets are dropped."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from emptyseat.runtime.service import until_first
from emptyseat.runtime.tasks import Tasks
from emptyseat.tools.stack.process import LOOPBACK


class Relay:
    def __init__(self, upstream):
        self.url = None
        self._upstream = urlsplit(upstream)
        self._sockets = set()

    def go_silent(self):
        """Open connections are never read or closed again. New ones work, like another machine."""
        for socket in self._sockets:
            socket.pause_reading()

    async def carry(self, near_reader, near_writer):
        upstream = self._upstream
        far_reader, far_writer = await asyncio.open_connection(upstream.hostname, upstream.port)
        sockets = {near_writer.transport, far_writer.transport}
        self._sockets |= sockets
        try:
            await until_first(_copy(near_reader, far_writer), _copy(far_reader, near_writer))
        finally:
            self._sockets -= sockets
            for socket in sockets:
                socket.abort()


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)


@asynccontextmanager
async def relay_to(url):
    relay, connections = Relay(url), Tasks()

    def accept(reader, writer):
        connections.start(relay.carry(reader, writer))

    async with await asyncio.start_server(accept, LOOPBACK, 0) as server:
        relay.url = f"{urlsplit(url).scheme}://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
        try:
            yield relay
        finally:
            await connections.stop()
