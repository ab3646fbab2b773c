"""A player's WebSocket, which finds its way back after a dropped connection."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import count
from typing import Self

import aiohttp
import msgspec
from yarl import URL

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.seat import Done, Hint, NotDone, Pong, Said
from emptyseat.client.fairness.evidence import Evidence
from emptyseat.client.fairness.verify import Fairness, verify_match
from emptyseat.client.gateways import Gateways, OnConnection, lost, tell
from emptyseat.client.messages import Message, Update, read_message
from emptyseat.errors import BadInput, Unavailable

_MOST_UNREAD_CHAT = 1000


class Seat:
    """A player's side of a table. Enter it with `async with`, and take updates with `async for`.

    Each request returns once its effect is stored, or raises Refused.
    """

    latest: Update

    def __init__(
        self,
        gateways: Gateways,
        token: str,
        chat: bool,
        since_turn: int | None,
        evidence: Evidence | None,
        on_connection: OnConnection | None,
    ) -> None:
        self.evidence = evidence or Evidence()
        """What `verify` rests on."""
        self._gateways = gateways
        self._on_connection = on_connection
        features = [says.CHAT] if chat else []
        self._hello = says.Hello(token=token, features=features, since_turn=since_turn)
        self._salt = self.evidence.salt or secrets.token_hex(16)
        self._said: deque[Said] = deque(maxlen=_MOST_UNREAD_CHAT)
        self._changed = asyncio.Event()
        self._ids, self._id_prefix = count(), secrets.token_hex(8)
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        """Set from the answer to the hello."""
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._unanswered: dict[int | None, tuple[says.Action, asyncio.Future[Done | Hint]]] = {}
        self._clock_lag = 0.0
        self._failure: Exception | None = None
        self._leaving = False

    async def __aenter__(self) -> Self:
        self._reader = asyncio.create_task(self._stay_connected())
        try:
            await self._until(self._has_connected)
            if self._failure and not self._has_connected():
                raise self._failure
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reader.cancel()
        await asyncio.wait([self._reader])
        self._fail(Unavailable("this seat's connection is closed"))

    async def __aiter__(self) -> AsyncIterator[Update]:
        """Every update in order, until the table is finished or we have left its lobby."""
        while True:
            update = await self._updates.get()
            if isinstance(update, Exception):
                self._updates.put_nowait(update)
                if self._has_left(update):
                    return
                raise update
            yield update
            if update.table.stage == "finished":
                return

    async def chat(self) -> AsyncIterator[Said]:
        """What is said at the table, your own words included, until the connection is over."""
        if not self._hello.features:
            raise BadInput("to hear the chat, open the seat with chat=True")
        while await self._until(lambda: bool(self._said)):
            yield self._said.popleft()

    async def rematch(self) -> str | None:
        """Waits for the id of the table's rematch. None if a minute after the end there is none."""
        await self._until(lambda: self.latest.table.rematch is not None)
        return self.latest.table.rematch

    def now(self) -> float:
        """The server's Unix time, however wrong this machine's clock is."""
        return time.time() + self._clock_lag

    async def move(self, turn: int, move: str) -> None:
        await self._ask(says.Move(turn=turn, move=move))

    async def salt(self, salt: bytes) -> None:
        """Stirs these bytes into every shuffle, in place of the seat's own random ones."""
        self._salt = salt.hex()
        await self._ask(says.Salt(salt=self._salt))

    async def ready(self) -> None:
        await self._ask(says.Ready())

    async def add_bot(self, bot: str, seat: int | None = None, name: str | None = None) -> None:
        await self._ask(says.AddBot(bot=bot, seat=seat, name=name))

    async def sit(self, seat: int) -> None:
        await self._ask(says.Sit(seat=seat))

    async def swap(self, first: int, second: int) -> None:
        await self._ask(says.Swap(seats=(first, second)))

    async def remove(self, seat: int) -> None:
        await self._ask(says.Remove(seat=seat))

    async def say(self, text: str) -> None:
        await self._ask(says.Say(text=text))

    async def hint(self) -> Hint:
        hint = await self._ask(says.AskHint())
        assert isinstance(hint, Hint)
        return hint

    async def leave(self) -> None:
        await self._go(says.Leave())

    async def give_up(self) -> None:
        await self._go(says.GiveUp())

    def verify(self) -> Fairness:
        """Checks the finished match's deals, draws and dice against what this seat saw and gave."""
        if self.latest.record is None:
            raise BadInput("the table hasn't revealed its seed, so there is nothing to check")
        return verify_match(self.latest.record, self.evidence)

    async def _go(self, departure: says.Leave | says.GiveUp) -> None:
        self._leaving = True
        try:
            await self._ask(departure)
        except Refused as refused:
            if not self._has_left(refused):
                raise

    def _has_left(self, error: Exception) -> bool:
        """Leaving a lobby frees the seat, and its token dies with it."""
        return self._leaving and isinstance(error, Refused) and error.code == "unauthorized"

    def _has_connected(self) -> bool:
        return self._hello.resume is not None

    async def _until(self, condition: Callable[[], bool]) -> bool:
        """False if the seat ends first."""
        while not (condition() or self._failure):
            self._changed.clear()
            await self._changed.wait()
        return condition()

    async def _ask(self, action: says.Action) -> Done | Hint:
        if self._failure:
            raise self._failure
        answer = self._add(action)
        try:
            if self._socket is not None:
                await _send(self._socket, action)
            return await answer
        finally:
            self._unanswered.pop(action.id, None)

    def _add(self, action: says.Action) -> asyncio.Future[Done | Hint]:
        action.id = next(self._ids)
        action.request_id = f"{self._id_prefix}-{action.id}"
        try:
            size = len(msgspec.json.encode(action))
        except UnicodeError:
            raise Refused("bad_request", "the request holds text that is not UTF-8") from None
        if size > says.MAX_FRAME_BYTES:
            # The gateway would hang up, and we would connect and send it again for ever.
            raise Refused("too_large", f"over the limit of {says.MAX_FRAME_BYTES} bytes a message")
        answer: asyncio.Future[Done | Hint] = asyncio.get_running_loop().create_future()
        self._unanswered[action.id] = action, answer
        return answer

    async def _stay_connected(self) -> None:
        try:
            async with asyncio.timeout(None) as self._lingering:
                await self._gateways.retrying(self._read_until_lost, self._has_connected)
        except TimeoutError:
            self._fail(Refused("conflict", "the table is over"))
        except Exception as error:  # Whatever it is, nobody may be left waiting on this loop.
            self._fail(error)

    async def _read_until_lost(self, url: URL) -> None:
        async with await self._gateways.open_socket(url / "v1/play") as socket:
            try:
                await _send(socket, self._hello)
                await _send(socket, says.Ping())
                async for frame in socket:
                    is_text = frame.type is aiohttp.WSMsgType.TEXT
                    self._take(message := read_message(frame.data) if is_text else None)
                    if self._socket is None and isinstance(message, Update):
                        await self._begin(socket)
                raise lost()
            except (OSError, Refused) as error:
                will_retry = not isinstance(error, Refused) or error.code == "unavailable"
                if self._socket is not None and will_retry:
                    tell(self._on_connection, False)
                raise
            finally:
                self._socket = None

    async def _begin(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Gives the salt, and sends in order what is still unanswered."""
        if self.latest.table.stage == "lobby" and (own := self.latest.own) and not own.bot:
            # If play starts first, `verify` reports the gap.
            self._add(says.Salt(salt=self._salt)).add_done_callback(asyncio.Future.exception)
        sent = set[int | None]()
        while unsent := [each for each, _ in self._unanswered.values() if each.id not in sent]:
            for action in unsent:
                sent.add(action.id)
                await _send(socket, action)
        self._socket = socket

    def _fail(self, error: Exception) -> None:
        self._failure = error
        self._updates.put_nowait(error)
        self._changed.set()
        for _, answer in self._unanswered.values():
            if not answer.done():
                answer.set_exception(error)

    def _take(self, message: Message | None) -> None:
        """Raises a refusal that is about the connection."""
        match message:
            case Update():
                self._take_update(message)
            case Said():
                self._said.append(message)
            case Pong():
                self._clock_lag = message.time - time.time()
            case NotDone() if message.id is None or message.error.code == "unavailable":
                raise Refused.of(message.error)
            case Done() | Hint() | NotDone() if message.id in self._unanswered:
                self._settle(*self._unanswered.pop(message.id), message)
        self._changed.set()

    def _take_update(self, update: Update) -> None:
        seen, first = self._hello.resume, self._socket is None
        if first and seen is not None:
            tell(self._on_connection, True)
        # A hello's answer is the table as it now is, even if the store has gone back.
        if seen is not None and (update.revision == seen if first else update.revision <= seen):
            return
        update.follow(None if seen is None else self.latest)
        self.latest = update
        self._hello.resume, self._hello.since_turn = update.revision, update.table.turn
        self.evidence.witness(update)
        self._updates.put_nowait(update)
        if update.table.stage == "finished" and self._lingering.when() is None:
            self._lingering.reschedule(asyncio.get_running_loop().time() + says.LINGER_SECONDS)

    def _settle(
        self, action: says.Action, answer: asyncio.Future[Done | Hint], sent: Done | Hint | NotDone
    ) -> None:
        if isinstance(action, says.Salt) and isinstance(sent, Done):
            self.evidence.salt = action.salt
        if answer.done():
            return
        if isinstance(sent, NotDone):
            answer.set_exception(Refused.of(sent.error))
        else:
            answer.set_result(sent)


async def _send(socket: aiohttp.ClientWebSocketResponse, message: says.FromPlayer) -> None:
    with suppress(ConnectionError):  # The reader will reconnect, and send it again.
        await socket.send_frame(msgspec.json.encode(message), aiohttp.WSMsgType.TEXT)
