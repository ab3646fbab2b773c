"""A player's WebSocket, which finds its way back after a dropped connection."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from itertools import count
from typing import Self, TypeVar

import aiohttp
import msgspec
from yarl import URL

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.seat import Done, Hint, NotDone, Pong, Said, ToPlayer, Update
from emptyseat.client.fairness.evidence import Evidence
from emptyseat.client.fairness.verify import Fairness, verify_match
from emptyseat.client.gateways import Gateways
from emptyseat.errors import BadInput, Unavailable

T = TypeVar("T")
_TO_PLAYER: "msgspec.json.Decoder[ToPlayer]" = msgspec.json.Decoder(ToPlayer)
_HELLO_SECONDS = 20
_MOST_UNREAD_CHAT = 1000
_NEVER_RESENT = (says.AddBot, says.Swap, says.Remove, says.Say)
"""The requests that a new connection could double."""


async def say_hello(
    gateways: Gateways, url: URL, hello: says.Hello, decoder: "msgspec.json.Decoder[T]"
) -> tuple[aiohttp.ClientWebSocketResponse, T]:
    """Opens a player's socket, and returns it with its first update. Raises Refused."""
    socket = await gateways.open_socket(url / "v1/play")
    try:
        await socket.send_frame(msgspec.json.encode(hello), aiohttp.WSMsgType.TEXT)
        frame = await socket.receive(timeout=_HELLO_SECONDS)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionResetError(0, "it closed the connection")
        if isinstance(first := decoder.decode(frame.data), NotDone):
            raise Refused.of(first.error)
    except BaseException:
        await socket.close()
        raise
    return socket, first


class Seat:
    """A player's side of a table. Enter it with `async with`, and take updates with `async for`.

    Each request returns once its effect is stored, or raises Refused.
    """

    latest: Update

    def __init__(
        self, gateways: Gateways, token: str, *, chat: bool = False, since_turn: int | None = None
    ) -> None:
        self.evidence = Evidence()
        """What `verify` rests on."""
        self._gateways = gateways
        features = [says.CHAT] if chat else []
        self._hello = says.Hello(token=token, features=features, since_turn=since_turn)
        self._said: deque[Said] = deque(maxlen=_MOST_UNREAD_CHAT)
        self._chat_changed = asyncio.Event()
        self._ids = count()
        self._revision = -1
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._unanswered: dict[int, tuple[says.Action, asyncio.Future[Done | Hint]]] = {}
        self._failure: Exception | None = None
        self._leaving = False

    async def __aenter__(self) -> Self:
        await self._gateways.retrying(self._connect)
        self._reader = asyncio.create_task(self._keep_reading())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reader.cancel()
        await asyncio.wait([self._reader])
        self._fail(Unavailable("this seat's connection is closed"))
        if self._socket is not None:
            await self._socket.close()

    async def __aiter__(self) -> AsyncIterator[Update]:
        """Every update in order, until the table is finished or we have left its lobby."""
        while True:
            update = await self._updates.get()
            if isinstance(update, Exception):
                self._updates.put_nowait(update)
                if self._leaving and isinstance(update, Refused) and update.code == "unauthorized":
                    return
                raise update
            yield update
            if update.table.stage == "finished":
                return

    async def chat(self) -> AsyncIterator[Said]:
        """What is said at the table, your own words included, until the connection is over."""
        if not self._hello.features:
            raise BadInput("to hear the chat, open the seat with chat=True")
        while self._said or not self._failure:
            if self._said:
                yield self._said.popleft()
            else:
                self._chat_changed.clear()
                await self._chat_changed.wait()

    async def move(self, turn: int, move: str) -> None:
        await self._ask(says.Move(turn=turn, move=move))

    async def salt(self, salt: bytes) -> None:
        await self._ask(says.Salt(salt=salt.hex()))
        self.evidence.salt = salt.hex()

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
        self._leaving = True
        await self._ask(says.Leave())

    async def give_up(self) -> None:
        self._leaving = True
        await self._ask(says.GiveUp())

    def verify(self) -> Fairness:
        """Checks the finished match's deals, draws and dice against what this seat saw and gave."""
        if self.latest.record is None:
            raise BadInput("the table hasn't revealed its seed, so there is nothing to check")
        return verify_match(self.latest.record, self.evidence)

    async def _ask(self, action: says.Action) -> Done | Hint:
        if self._failure:
            raise self._failure
        action.id = id = next(self._ids)
        if len(msgspec.json.encode(action)) > says.MAX_FRAME_BYTES:
            # The gateway would hang up, and we would connect and send it again for ever.
            raise Refused("too_large", f"over the limit of {says.MAX_FRAME_BYTES} bytes a message")
        answer: asyncio.Future[Done | Hint] = asyncio.get_running_loop().create_future()
        self._unanswered[id] = action, answer
        try:
            await self._send(action)
            return await answer
        finally:
            del self._unanswered[id]

    async def _send(self, message: says.FromPlayer) -> None:
        if self._socket is not None:
            try:
                await self._socket.send_frame(msgspec.json.encode(message), aiohttp.WSMsgType.TEXT)
            except ConnectionError:
                return  # The reader will reconnect, and send it again.

    async def _connect(self, url: URL) -> None:
        self._socket, first = await say_hello(self._gateways, url, self._hello, _TO_PLAYER)
        if isinstance(first, Update) and first.revision < self._revision:
            self._revision = -1  # The store has gone back, and this is the table as it now is.
        self._take(first)

    async def _keep_reading(self) -> None:
        try:
            while True:
                await self._read_until_closed()
                if self.latest.table.stage == "finished" and not self._unanswered:
                    raise Refused("conflict", "the table is over")
                await self._gateways.retrying(self._connect)
                await self._send_again()
        except Exception as error:  # Whatever it is, nobody may be left waiting on this loop.
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._failure = error
        self._updates.put_nowait(error)
        self._chat_changed.set()
        for _, answer in self._unanswered.values():
            if not answer.done():
                answer.set_exception(error)

    async def _read_until_closed(self) -> None:
        assert self._socket is not None
        async for frame in self._socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                message = _TO_PLAYER.decode(frame.data)
                if isinstance(message, NotDone) and message.error.code == "unavailable":
                    await self._socket.close()  # It may be this gateway alone that is cut off.
                else:
                    self._take(message)
        self._socket = None

    async def _send_again(self) -> None:
        for action, answer in list(self._unanswered.values()):
            if not isinstance(action, _NEVER_RESENT):
                await self._send(action)
            elif not answer.done():
                kind = action.__struct_config__.tag
                cause = f"the connection dropped, so `{kind}` may or may not have had its effect"
                answer.set_exception(Unavailable(cause))

    def _take(self, message: ToPlayer) -> None:
        if isinstance(message, Update):
            if message.revision > self._revision:
                self.latest, self._revision = message, message.revision
                self.evidence.witness(message)
                self._updates.put_nowait(message)
                self._hello.since_turn = message.table.turn
        elif isinstance(message, Said):
            self._said.append(message)
            self._chat_changed.set()
        elif message.id in self._unanswered and not isinstance(message, Pong):
            _, answer = self._unanswered[message.id]
            if answer.done():
                return
            if isinstance(message, NotDone):
                answer.set_exception(Refused.of(message.error))
            else:
                answer.set_result(message)
        elif isinstance(message, NotDone) and message.id is None:
            raise Refused.of(message.error)
