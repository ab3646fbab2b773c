"""A simulated person, who plays at random over a real WebSocket.

It reads the socket itself, and only the few keys that it needs. The client's `Seat` would take
twice the CPU, and one generator has to outrun several servers.
"""

import asyncio
import random
import time
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import ClientWebSocketResponse, WSMsgType
from yarl import URL

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import PACE_SPREAD
from emptyseat.client.gateways import Gateways, lost
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.watch import Watch
from emptyseat.tools.load.workload import Workload

_HELLO_SECONDS = 20
_AWAY_SECONDS = (0.2, 1.0)
_AFTER_AN_ERROR_SECONDS = 1
_AFTER_BUSY_SECONDS = 0.25
# Keeps a person who needs a hint for every move within a connection's limit of messages.
_LEAST_PAUSE_WITH_A_HINT = 0.06


class _Table(msgspec.Struct, gc=False):
    stage: str
    turn: int


class _View(msgspec.Struct, gc=False):
    seat: int | None
    to_move: int | None
    legal: list[str]


class _Update(msgspec.Struct, tag="update", gc=False):
    seat: int
    table: _Table
    view: _View | None
    turn: int | None = None


_Heard = _Update | says.Done | says.Hint | says.NotDone
_HEARD: "msgspec.json.Decoder[_Heard]" = msgspec.json.Decoder(_Heard)


class Person:
    _socket: ClientWebSocketResponse

    def __init__(self, token: str, watch: Watch, workload: Workload, tally: Tally) -> None:
        self._hello = says.Hello(token=token)
        self._watch = watch
        self._workload = workload
        self._tally = tally
        self._latest: _Update
        self._played = self._ready_in = -1
        self._due = self._came_at = 0.0
        self._unanswered: says.Action | None = None
        self._pausing: asyncio.Task[None] | None = None
        self._dropping = False

    async def play(self, gateways: Gateways) -> None:
        """Plays a seat until the table is finished, coming back after each drop or error."""
        while not self._watch.finished:
            with self._tally.counting_errors("playing a seat"):
                await self._connect_and_play(gateways)
                continue
            self._unanswered, self._ready_in = None, -1
            await asyncio.sleep(_AFTER_AN_ERROR_SECONDS)

    async def _say_hello(self, gateways: Gateways, url: URL) -> _Heard:
        """Opens a socket, and returns its first update. Raises Refused."""
        self._socket = await gateways.open_socket(url / "v1/play")
        try:
            await self._write(self._hello)
            frame = await self._socket.receive(timeout=_HELLO_SECONDS)
            if frame.type is not WSMsgType.TEXT:
                raise lost()
            if isinstance(first := _HEARD.decode(frame.data), says.NotDone):
                raise Refused.of(first.error)
        except BaseException:
            await self._socket.close()
            raise
        return first

    async def _connect_and_play(self, gateways: Gateways) -> None:
        self._came_at = time.monotonic()
        first = await gateways.retrying(partial(self._say_hello, gateways))
        try:
            if self._unanswered:
                await self._send(self._unanswered)
            await self._hear(first)
            while not self._dropping and (
                self._unanswered or self._latest.table.stage != "finished"
            ):
                frame = await self._socket.receive()
                if frame.type is not WSMsgType.TEXT:
                    return
                await self._hear(_HEARD.decode(frame.data))
        finally:
            if self._pausing:
                self._pausing.cancel()
            await self._socket.close()
        if self._dropping and not self._watch.finished:
            self._dropping = False
            await self._stay_away()

    async def _stay_away(self) -> None:
        if self._workload.correspondence:
            await asyncio.sleep(self._pause())
            return
        self._tally.drops += 1
        await asyncio.sleep(away := random.uniform(*_AWAY_SECONDS))
        self._watch.restart_wait(excused_seconds=away)

    def _pause(self) -> float:
        return self._workload.mean_pause * random.uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD)

    async def _hear(self, heard: _Heard) -> None:
        if isinstance(heard, _Update):
            self._latest, table = heard, heard.table
            self._watch.reach(table.turn, finished=table.stage == "finished")
        elif isinstance(heard, says.NotDone):
            await self._hear_refusal(heard)
        elif isinstance(heard, says.Hint):
            await self._send(says.Move(turn=heard.turn, move=heard.move))
        elif isinstance(sent := self._unanswered, says.Move):
            self._unanswered, self._played = None, sent.turn
            self._watch.played(sent.turn, sent.move, self._due)
            self._dropping = random.random() < self._workload.drop_chance
        else:
            self._unanswered = None
        if self._unanswered or self._dropping:
            return
        if action := self._next_action():
            await self._send(action)
        else:
            self._dropping = self._workload.correspondence

    async def _hear_refusal(self, refusal: says.NotDone) -> None:
        if refusal.error.code == "unavailable":
            await self._socket.close()  # It may be this gateway alone that is cut off.
        elif refusal.error.code == "busy":  # If no worker is ever free, the table shows as stalled.
            self._pause_and_write(says.AskHint(), _AFTER_BUSY_SECONDS)
        else:
            raise Refused.of(refusal.error)

    def _next_action(self) -> says.Action | None:
        seat, table, view = self._latest.seat, self._latest.table, self._latest.view
        if table.stage in ("lobby", "between_hands"):
            if table.turn == self._ready_in:
                return None
            self._ready_in = table.turn
            self._watch.restart_wait()
            return says.Ready()
        # Someone who has dropped in has the public view, with no seat, until they are dealt in.
        if not (view and view.to_move == view.seat == seat and table.stage == "playing"):
            return None
        # A move that is sealed ahead of its turn may never be played, so it couldn't be audited.
        if table.turn <= self._played or self._latest.turn is not None:
            return None
        # From the start of the turn, so an update that is slow to reach this seat counts.
        since, pause = self._watch.waiting_since, self._pause()
        if self._workload.correspondence:  # They came to move, so waking the table counts too.
            since, pause = max(since, self._came_at), 0
        self._due = since + (pause if view.legal else max(pause, _LEAST_PAUSE_WITH_A_HINT))
        if view.legal:
            return says.Move(turn=table.turn, move=random.choice(view.legal))
        return says.AskHint()

    async def _send(self, action: says.Action) -> None:
        """Sends our one unanswered message. A move waits until it is due."""
        self._unanswered = action
        if isinstance(action, says.Move) and (early := self._due - time.monotonic()) > 0:
            self._pause_and_write(action, early)
        else:
            await self._write(action)

    def _pause_and_write(self, action: says.Action, seconds: float) -> None:
        """Waits in a task, so that the gateway's pings are still answered."""

        async def later() -> None:
            await asyncio.sleep(seconds)
            await self._write(action)

        self._pausing = asyncio.create_task(later())

    async def _write(self, action: says.FromPlayer) -> None:
        with suppress(ConnectionError):  # We will connect again, and send it then.
            await self._socket.send_frame(msgspec.json.encode(action), WSMsgType.TEXT)
