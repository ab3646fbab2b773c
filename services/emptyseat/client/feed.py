"""A feed's notes, through any number of connections."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

import aiohttp
from yarl import URL

from emptyseat.api.feed import Note
from emptyseat.api.problems import Refused
from emptyseat.client.gateways import Gateways, OnConnection, lost, tell
from emptyseat.client.messages import read_notes

_MOST_UNREAD_BATCHES = 1000


@asynccontextmanager
async def follow(
    gateways: Gateways,
    route: Callable[[URL], URL],
    key: Mapping[str, str],
    on_connection: OnConnection | None,
) -> AsyncIterator[AsyncIterator[list[Note]]]:
    """Enters once a gateway is listening. Raises Refused or Unavailable."""
    batches: asyncio.Queue[list[Note] | Exception] = asyncio.Queue(_MOST_UNREAD_BATCHES)
    opened = False

    async def listen(url: URL) -> None:
        nonlocal opened
        listening = False
        async with await _connect(gateways, route(url), key) as socket:
            async for frame in socket:
                notes = read_notes(frame.data) if frame.type is aiohttp.WSMsgType.TEXT else None
                if notes is None:
                    continue
                if notes or not opened:
                    await batches.put(notes)
                if opened and not listening:
                    tell(on_connection, True)
                opened = listening = True
            if listening:
                tell(on_connection, False)
        raise lost()

    async def keep_listening() -> None:
        try:
            await gateways.retrying(listen, for_ever=lambda: opened)
        except Exception as error:  # Whatever it is, the reader mustn't be left waiting.
            await batches.put(error)

    async def take() -> list[Note]:
        if isinstance(batch := await batches.get(), Exception):
            raise batch
        return batch

    async def taken() -> AsyncIterator[list[Note]]:
        while True:
            yield await take()

    listener = asyncio.create_task(keep_listening())
    try:
        await take()  # The first batch is empty.
        yield taken()
    finally:
        listener.cancel()
        await asyncio.wait([listener])


async def _connect(
    gateways: Gateways, url: URL, key: Mapping[str, str]
) -> aiohttp.ClientWebSocketResponse:
    try:
        return await gateways.open_socket(url, key)
    except aiohttp.WSServerHandshakeError as error:
        if error.status == 401:
            raise Refused("unauthorized", "the API key is missing or wrong") from None
        if error.status == 400:
            raise Refused("bad_request", "a feed's name is 1 to 32 of a-z, 0-9 and -") from None
        raise
