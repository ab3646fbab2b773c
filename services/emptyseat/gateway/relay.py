"""Takes a player's messages to their table, one at a time and in order, and answers each."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.seat import DEPARTURES, HINTS_A_SECOND, Action, AskHint, Move
from emptyseat.bus.coordinator_client import Call, OnOutcome
from emptyseat.bus.questions import settle
from emptyseat.gateway.allowance import Allowance
from emptyseat.gateway.frames import Other
from emptyseat.gateway.socket import Socket

SEAT_LOST = ("replaced", "unauthorized")
Chore = Callable[[], Awaitable[None]]


class Line(Protocol):
    """A seat's line to its table."""

    @property
    def away(self) -> bool: ...
    def call(self, action: Action, on_outcome: OnOutcome) -> Call: ...
    async def catch_up(self, *, stirred: bool = False) -> None: ...


class Relay:
    """Relays by plain calls, so that a move never wakes the socket's task and its deep stack."""

    def __init__(self, socket: Socket, line: Line, allowance: Allowance) -> None:
        self._socket, self._line, self._allowance = socket, line, allowance
        self._call: Call | None = None
        self._stopped: asyncio.Future[Chore | None] = asyncio.Future()
        """Done when plain calls can't go on: with what to await first, or None at the end."""

    async def run(self) -> None:
        """Until the socket's last message is answered. Raises Refused if the seat is lost."""
        before, self._socket.on_news = self._socket.on_news, self._go_on
        try:
            while True:
                self._go_on()
                if (chore := await self._stopped) is None:
                    return
                await chore()
                self._stopped = asyncio.Future()
        finally:
            self._socket.on_news = before
            if self._call:
                self._call.abandon()

    def _go_on(self) -> None:
        socket = self._socket
        while self._call is None and not self._stopped.done():
            if (message := socket.next_message()) is None:
                if socket.closed:
                    self._stopped.set_result(None)
                return
            if isinstance(message, Other):
                socket.refuse(message.refusal(), message.id)
                if self._line.away:
                    self._stopped.set_result(partial(self._line.catch_up, stirred=True))
            elif isinstance(message, AskHint) and not self._allowance.hints.spend(time.monotonic()):
                cause = f"over the limit of {HINTS_A_SECOND} hint a second"
                socket.refuse(Refused("too_many", cause), message.id)
            else:
                self._call = self._line.call(message, partial(self._hear, message))

    def _hear(self, action: Action, outcome: msgspec.Raw | Exception) -> None:
        self._call = None
        if not isinstance(outcome, Exception):
            self._socket.send(bytes(outcome))  # In one write with the update that came just before.
            if isinstance(action, Move):
                self._allowance.reward_move(action.turn)
            elif isinstance(action, DEPARTURES):
                settle(self._stopped, self._line.catch_up)
        elif isinstance(outcome, Refused) and not self._ends_it(outcome):
            self._socket.refuse(outcome, action.id)
        else:
            settle(self._stopped, outcome)
        self._go_on()

    def _ends_it(self, refused: Refused) -> bool:
        return refused.code in SEAT_LOST or (refused.code == "unavailable" and self._socket.closed)
