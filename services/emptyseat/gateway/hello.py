"""Waits for a socket's first message, which must be a hello with a token."""

import asyncio
import time

import msgspec

from emptyseat.api.problems import Refused, decode
from emptyseat.api.seat import Hello
from emptyseat.bus.requests import Claim
from emptyseat.errors import BadInput
from emptyseat.gateway.frames import Other, check_keys
from emptyseat.gateway.socket import Socket
from emptyseat.gateway.tokens import Tokens
from emptyseat.gateway.unproven import MAX_UNPROVEN_BYTES

_HELLO = msgspec.json.Decoder(Hello)
_BESIDE_THE_TOKEN = ("features", "since_turn", "resume")


async def read_hello(
    socket: Socket, tokens: Tokens, seconds: float
) -> tuple[Hello, str, Claim | None]:
    """The first message, with its token's table and claim. A spectator has none. Raises Refused."""
    try:
        async with asyncio.timeout(seconds):
            first = await socket.receive()
        frame = first.frame if isinstance(first, Other) else ""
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
        check_keys(frame, Hello)
    except BadInput as error:
        raise Refused("bad_request", str(error)) from None
    return hello, table_id, claim
