"""Keeps connections that have shown neither a key nor a token from using up the gateway."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import cast

from aiohttp import web

from emptyseat.gateway.limits import Limits
from emptyseat.gateway.metrics import GatewayMetrics

MAX_UNPROVEN_BYTES = 16 << 10
_READ_BYTES = 2 << 10


class UnprovenConnections:
    """Tracks unproven connections, and closes the oldest when they are too old or too many.

    After a gateway's death thousands of real players are unproven at once. So for a short grace,
    newcomers may go over the allowance by as many as there are free places for players.
    """

    def __init__(
        self, limits: Limits, free_places: Callable[[], int], metrics: GatewayMetrics
    ) -> None:
        self._limits = limits
        self._free_places = free_places
        self._metrics = metrics
        self._arrivals: OrderedDict[asyncio.Transport, float] = OrderedDict()
        # Moved by sweeps, so that it slows when we are too busy to read a hello that has come.
        self._clock = 0.0

    def __contains__(self, request: web.Request) -> bool:
        return request.transport in self._arrivals

    def guard(self, http: asyncio.Protocol) -> asyncio.BaseProtocol:
        """The protocol of a new connection, which stands in front of `http` until `trust`."""
        return _Guard(http, self)

    def trust(self, request: web.Request) -> None:
        """Lifts the limits from a connection that has shown a key or a token."""
        if request.transport is not None and request in self:
            self.forget(request.transport)
            cast(_Guard, request.transport.get_protocol()).step_aside()

    def distrust(self, request: web.Request) -> None:
        """Starts a connection's time anew. A proxy may reuse the studio's for anybody's socket."""
        if (transport := request.transport) is not None and not transport.is_closing():
            if request not in self:
                transport.set_protocol(_Guard(request.protocol, self, transport))
            self.add(transport)

    def add(self, transport: asyncio.Transport) -> None:
        self._arrivals[transport] = self._clock
        self._arrivals.move_to_end(transport)
        self._close_oldest("crowded_out", keep=self._limits.unproven + self._free_places())

    def forget(self, transport: asyncio.Transport) -> None:
        self._arrivals.pop(transport, None)

    async def keep_sweeping(self) -> None:
        limits = self._limits
        while True:
            await asyncio.sleep(limits.sweep_seconds)
            self._clock += limits.sweep_seconds
            # Twice the time, so that a WebSocket is first told why.
            self._close_oldest("silent", keep=0, age=2 * limits.hello_seconds)
            self._close_oldest("crowded_out", keep=limits.unproven, age=limits.grace_seconds)

    def _close_oldest(self, cause: str, keep: int, age: float = 0) -> None:
        while len(self._arrivals) > keep:
            transport, arrival = next(iter(self._arrivals.items()))
            if self._clock - arrival < age:
                return
            self.forget(transport)
            self._metrics.closed.labels(cause).inc()
            transport.abort()


class _Guard(asyncio.BufferedProtocol):
    """Passes a connection's first bytes on, and leaves the rest unread until it is trusted."""

    _transport: asyncio.Transport
    _buffer: bytearray

    def __init__(
        self,
        http: asyncio.Protocol,
        unproven: UnprovenConnections,
        transport: asyncio.Transport | None = None,
    ) -> None:
        self._http = http
        self._unproven = unproven
        self._bytes_left = MAX_UNPROVEN_BYTES
        if transport is not None:
            self._transport = transport

    def step_aside(self) -> None:
        self._transport.set_protocol(self._http)
        if self._bytes_left <= 0:
            self._transport.resume_reading()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._unproven.add(self._transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._unproven.forget(self._transport)
        self._http.connection_lost(exc)

    def get_buffer(self, sizehint: int) -> bytearray:
        self._buffer = bytearray(max(1, min(self._bytes_left, _READ_BYTES)))
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._bytes_left -= nbytes
        self._http.data_received(bytes(self._buffer[:nbytes]))
        if self._bytes_left <= 0:
            self._transport.pause_reading()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
