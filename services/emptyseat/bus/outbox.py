"""Sends messages at once while they are few, and in batches when they are many.

Each write to the socket wakes the server and then the receiver, which costs more CPU than the
message itself. The client alone would write once a turn of the event loop.
"""

import asyncio
import time
from collections import deque
from typing import NoReturn

import nats.errors
import structlog
from nats.aio.client import Client

from emptyseat.bus.sizes import Headers, check_fits

log = structlog.get_logger()

SECONDS_BETWEEN_WRITES = 0.003
_WRITES_IN_A_BURST = 20
# Only a server that has stopped reading lets this many gather. The link is then soon given up.
_MOST_HELD = 65_536


class Outbox:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._held: deque[tuple[str, bytes, str, Headers]] = deque()
        self._wanted = asyncio.Event()

    def put(self, subject: str, data: bytes, reply: str, headers: Headers) -> None:
        """Queues a message, or drops it during an outage. Raises TooLarge."""
        check_fits(self._client.max_payload, subject, data, reply, headers)
        if self._client.is_connected and len(self._held) < _MOST_HELD:
            self._held.append((subject, data, reply, headers))
            self._wanted.set()

    def discard(self) -> None:
        self._held.clear()

    async def run(self) -> NoReturn:
        next_write = 0.0
        while True:
            await self._wanted.wait()
            now = time.monotonic()
            if now < next_write:
                await asyncio.sleep(next_write - now)
            next_write = max(next_write, now - _WRITES_IN_A_BURST * SECONDS_BETWEEN_WRITES)
            next_write += SECONDS_BETWEEN_WRITES
            await self.empty()

    async def empty(self) -> None:
        """Sends what is held. In an outage it is dropped, or the client would send it stale."""
        self._wanted.clear()
        while self._held:
            message = self._held.popleft()
            if self._client.is_connected:
                try:
                    await self._client.publish(*message)
                except nats.errors.Error as error:
                    log.error("message_not_sent", subject=message[0], cause=str(error))
