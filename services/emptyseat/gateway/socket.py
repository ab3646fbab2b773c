"""A WebSocket that never makes us wait."""

import time

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from emptyseat.api.problems import Refused
from emptyseat.api.seat import MAX_FRAME_BYTES, MESSAGE_BURST, MESSAGES_A_SECOND, NotDone
from emptyseat.gateway.limits import Allowance
from emptyseat.gateway.metrics import GatewayMetrics

MAX_UNSENT_BYTES = 1 << 20
_PING_SECONDS = 10
_WHILE_OPEN = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)
_CLOSE_CODES = {
    "unavailable": WSCloseCode.TRY_AGAIN_LATER,
    "restarting": WSCloseCode.SERVICE_RESTART,
    "finished": WSCloseCode.OK,
}


class Socket:
    def __init__(self, request: web.Request, metrics: GatewayMetrics) -> None:
        self.response = web.WebSocketResponse(
            timeout=2,
            heartbeat=_PING_SECONDS,
            autoping=False,  # Pings count against the allowance too.
            compress=False,
            max_msg_size=MAX_FRAME_BYTES + 1,
            # Above our own limit, so that aiohttp never waits for a reader.
            writer_limit=1 << 62,
        )
        self.closed_for: str | None = None
        """The cause, if it was we who closed it."""
        self.allowance = Allowance(MESSAGES_A_SECOND, MESSAGE_BURST, time.monotonic())
        self._request = request
        self._metrics = metrics

    async def open(self) -> None:
        await self.response.prepare(self._request)

    async def receive(self) -> str | bytes | None:
        """None once it has closed. Raises Refused in a flood."""
        while (frame := await self.response.receive()).type in _WHILE_OPEN:
            if not self.allowance.spend(time.monotonic()):
                raise Refused(
                    "too_many", f"over the limit of {MESSAGES_A_SECOND} messages a second"
                )
            if frame.type is WSMsgType.PING:
                await self.send(frame.data, WSMsgType.PONG)
            elif frame.type is not WSMsgType.PONG:
                data: str | bytes = frame.data
                return data
        if getattr(frame.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
            self._note_cause("too_large")
        return None

    async def send(self, data: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        transport = self._request.transport
        if transport is None or transport.is_closing() or self.response.closed:
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._note_cause("slow_reader")
            transport.abort()
        else:
            await self.response.send_frame(data, kind)

    async def refuse(self, refused: Refused, id: int | None = None) -> None:
        await self.send(msgspec.json.encode(NotDone(id, refused.problem)))

    async def turn_out(self, refused: Refused) -> None:
        await self.refuse(refused)
        await self.close(refused.code)

    async def close(self, cause: str) -> None:
        self._note_cause(cause)
        code = _CLOSE_CODES.get(cause, WSCloseCode.POLICY_VIOLATION)
        await self.response.close(code=code, message=cause.encode(), drain=False)

    def _note_cause(self, cause: str) -> None:
        if self.closed_for is None:
            self.closed_for = cause
            self._metrics.turned_out.labels(cause).inc()
