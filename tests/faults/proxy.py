"""A TCP proxy in front of NATS that loses chosen messages."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from emptyseat.bus.connection import BusSettings
from emptyseat.runtime.service import until_first
from emptyseat.runtime.tasks import Tasks
from emptyseat.tools.stack.process import LOOPBACK

COMMIT = "Nats-Batch-Commit: 1"
# As a cluster says it.
_BUSY = b'{"error":{"code":400,"err_code":10164,"description":"wrong last sequence"},"seq":0}'


class Proxy:
    """Each method acts on the next request that has a given header, or beginning of its subject."""

    def __init__(self, upstream):
        self.settings = None
        self.lost = 0
        self.blocked = None
        """While set, every request that matches it is lost."""
        self.in_flight = None
        """While set, each write that matches it hears that another to its key is in flight."""
        self.batch_answers = []
        """What NATS has said to each atomic batch."""
        self._batch_replies = set()
        self._upstream = urlsplit(upstream.urls[0])
        self._traps = {}
        self._doomed_replies = set()
        self._held = []

    def lose_answer(self, subject):
        self._traps[subject] = "answer"

    def hold_request(self, subject):
        self._traps[subject] = "request"

    def deliver_held(self):
        for writer, frame in self._held:
            writer.write(frame)

    async def relay(self, client_reader, client_writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            upstream = self._upstream
            reader, writer = await asyncio.open_connection(upstream.hostname, upstream.port)
            try:
                await until_first(
                    self._requests(client_reader, writer), self._answers(reader, client_writer)
                )
            finally:
                writer.close()
                client_writer.close()

    async def _requests(self, reader, writer):
        async for words, frame in _frames(reader, ("PUB", "HPUB")):
            trap = self._spring(words[1], frame) if words else None
            if COMMIT.encode() in frame:
                self._batch_replies.add(words[2])
            if trap == "answer":
                self._doomed_replies.add(words[2])
            if trap == "request":
                self._held.append((writer, frame))
                self.lost += 1
            elif trap == "in flight":
                writer.write(b"PUB %b %d\r\n%b\r\n" % (words[2].encode(), len(_BUSY), _BUSY))
                self.lost += 1
            else:
                writer.write(frame)

    async def _answers(self, reader, writer):
        async for words, frame in _frames(reader, ("MSG", "HMSG")):
            if words and words[1] in self._batch_replies:
                self.batch_answers.append(json.loads(frame.splitlines()[-1]))
            if words and words[1] in self._doomed_replies:
                self.lost += 1
            else:
                writer.write(frame)

    def _spring(self, subject, frame):
        if self.blocked and subject.startswith(self.blocked):
            return "request"
        if self.in_flight and subject.startswith(self.in_flight):
            return "in flight"
        for wanted in self._traps:
            if subject.startswith(wanted) or f"\n{wanted}\r".encode() in frame:
                return self._traps.pop(wanted)
        return None


async def _frames(reader, verbs):
    """The words of each message's first line, and its bytes. Other frames have no words."""
    while line := await reader.readline():
        words = line.decode().split()
        if words[0] in verbs:
            yield words, line + await reader.readexactly(int(words[-1]) + len("\r\n"))
        else:
            yield [], line


@asynccontextmanager
async def proxy_to(upstream, port=0):
    proxy, relays = Proxy(upstream), Tasks()

    def accept(reader, writer):
        relays.start(proxy.relay(reader, writer))

    async with await asyncio.start_server(accept, LOOPBACK, port) as server:
        proxy.settings = BusSettings((f"nats://{LOOPBACK}:{server.sockets[0].getsockname()[1]}",))
        try:
            yield proxy
        finally:
            await relays.stop()
