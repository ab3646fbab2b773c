"""Reaching one of several gateways, and trying the next when it fails."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeVar

import aiohttp
from yarl import URL

from emptyseat.api.problems import Refused
from emptyseat.errors import BadInput, Unavailable, plain, quoted

T = TypeVar("T")
OnConnection = Callable[[bool], object]
_STEADY_SECONDS = 5
"""A connection that dies sooner counts as a failure, so that the pauses keep growing."""
_TRY_SECONDS = 20
_CLOSE_SECONDS = 2
_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


class Gateways:
    def __init__(self, addresses: Sequence[str], patience: float, heartbeat: float) -> None:
        if not addresses:
            raise BadInput("give the address of at least one gateway")
        if not heartbeat > 0:
            raise BadInput("the heartbeat must be more than 0 seconds")
        self.urls = [read_address(address) for address in addresses]
        self.patience = patience
        self._heartbeat = heartbeat
        timeout = aiohttp.ClientTimeout(total=_TRY_SECONDS, sock_connect=5)
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), timeout=timeout
        )
        self._next = 0

    async def open_socket(
        self, url: URL, headers: Mapping[str, str] | None = None
    ) -> aiohttp.ClientWebSocketResponse:
        """A WebSocket that closes itself when the gateway goes silent."""
        closing = aiohttp.ClientWSTimeout(ws_close=_CLOSE_SECONDS)
        async with asyncio.timeout(self._heartbeat):
            return await self.session.ws_connect(
                url, headers=headers, heartbeat=self._heartbeat, timeout=closing
            )

    async def retrying(
        self, attempt: Callable[[URL], Awaitable[T]], for_ever: Callable[[], bool] = lambda: False
    ) -> T:
        """Tries each gateway in turn. Raises Unavailable once our patience is spent."""
        patience, failures = self.patience, 0
        while True:
            url, began = self.urls[self._next % len(self.urls)], time.monotonic()
            self._next += 1
            try:
                return await attempt(url)
            except Refused as refused:
                if refused.code != "unavailable":
                    raise
                trouble = f"the gateway at {url} says: {refused}"
            except (aiohttp.ClientError, OSError) as error:
                cause = getattr(error, "strerror", None) or type(error).__name__
                trouble = f"can't reach the gateway at {url}: {cause}"
            lasted = time.monotonic() - began
            failures = 0 if lasted > _STEADY_SECONDS else failures
            pause = _longest_pause(failures) * random.uniform(0.5, 1)
            patience -= min(lasted, _TRY_SECONDS) + pause  # Time spent frozen isn't spent trying.
            if patience < 0 and not for_ever():
                raise Unavailable(plain(trouble))
            await asyncio.sleep(pause)
            failures += 1


def _longest_pause(failures: int) -> float:
    return min(0.05 * 2.0**failures, 1) if failures < 60 else 5


def lost() -> ConnectionError:
    return ConnectionResetError(0, "it closed the connection")


def tell(listener: OnConnection | None, connected: bool) -> None:
    """Calls a listener apart from our own work, so that its exception is its own."""
    if listener:
        asyncio.get_running_loop().call_soon(listener, connected)


def read_address(address: str) -> URL:
    """A gateway's URL, from a URL or from `host:port`."""
    try:
        url = URL(address if "://" in address else f"http://{address}")
        if url.host and url.scheme in _SCHEMES and not url.user:
            return url.with_scheme(_SCHEMES[url.scheme])
    except ValueError:
        pass
    raise BadInput(f"{quoted(address)} is not a gateway's address, such as 127.0.0.1:8080")
