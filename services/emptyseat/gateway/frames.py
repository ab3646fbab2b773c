"""Reads what passes over a player's socket: the hello, each message, and a part of each update."""

import asyncio
import time

import msgspec

from emptyseat.api.problems import Refused, decode
from emptyseat.api.seat import Action, FromPlayer, Hello
from emptyseat.bus.requests import Claim
from emptyseat.errors import BadInput, unknown
from emptyseat.gateway.socket import Socket
from emptyseat.gateway.tokens import Tokens
from emptyseat.gateway.unproven import MAX_UNPROVEN_BYTES

_HELLO = msgspec.json.Decoder(Hello)
_ACTION: "msgspec.json.Decoder[Action]" = msgspec.json.Decoder(Action)
_BESIDE_THE_TOKEN = ("features", "since_turn", "resume")
_KEYS = msgspec.json.Decoder(dict[str, msgspec.Raw])


async def read_hello(
    socket: Socket, tokens: Tokens, seconds: float
) -> tuple[Hello, str, Claim | None]:
    """The first message, with its token's table and claim. A spectator has none. Raises Refused."""
    try:
        async with asyncio.timeout(seconds):
            frame = await socket.receive() or ""
        hello = decode(_HELLO, frame)
    except (TimeoutError, BadInput) as error:
        if field := next((key for key in _BESIDE_THE_TOKEN if f"`$.{key}" in str(error)), None):
            raise Refused("bad_request", f"hello's `{field}` is wrong: see /openapi.json") from None
        # Not the decoder's words, which could repeat a misplaced token.
        wanted = '{"type": "hello", "token": ...}'
        within = f"{seconds:g} s and {MAX_UNPROVEN_BYTES >> 10} KiB"
        raise Refused("unauthorized", f"send {wanted} first, within {within}") from None
    table_id, claim = tokens.read(hello.token, time.time())
    try:
        _check_keys(frame, hello)
    except BadInput as error:
        raise Refused("bad_request", str(error)) from None
    return hello, table_id, claim


def read_action(frame: str | bytes) -> Action:
    """The request in a player's frame. Raises BadInput."""
    action = decode(_ACTION, frame)
    _check_keys(frame, action)
    return action


def _check_keys(frame: str | bytes, message: FromPlayer) -> None:
    """Refuses a key that the message doesn't have, and names those that it has."""
    known = ("type", *message.__struct_fields__)
    for key in decode(_KEYS, frame):
        if key not in known:
            raise unknown(f"{message.__struct_config__.tag} key", key, known)


class _SeatHeader(msgspec.Struct):
    status: str


class _TableHeader(msgspec.Struct):
    stage: str
    seats: list[_SeatHeader | None] = []


class UpdateHeader(msgspec.Struct):
    """The fields of an update that the gateway reads. The rest goes through untouched."""

    revision: int
    connection: str | None
    table: _TableHeader
    seat: int | None = None

    @property
    def finished(self) -> bool:
        return self.table.stage == "finished"

    @property
    def away(self) -> bool:
        """Whether the table has stopped waiting for this update's person."""
        own = None if self.seat is None else self.table.seats[self.seat]
        return own is not None and own.status == "away"


read_header = msgspec.json.Decoder(UpdateHeader).decode
