"""One question to a bot, for callers that can wait: hints, the HTTP route and tools."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from emptyseat.api.bots import ANSWER, BUSY_PAUSE_SECONDS, BotAnswer, BotRequest
from emptyseat.api.problems import Refused, decode
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.bus.questions import NoResponders
from emptyseat.errors import BadInput, Unavailable

_CONNECT_SECONDS = 3


@asynccontextmanager
async def calling(settings: BusSettings) -> AsyncIterator[Bus]:
    """A tool's connection, for asking bots and nothing else. Raises Unavailable or BadInput."""
    bus = Bus(settings, "caller")
    try:
        try:
            await bus.connect(_CONNECT_SECONDS)
        except BadInput:
            raise BadInput(f"NATS user {settings.user!r} may not ask bots: use 'caller'") from None
        yield bus
    finally:
        await bus.close()


async def ask_bot(
    bus: Bus, game: str, level: str, request: BotRequest, timeout: float
) -> BotAnswer:
    """Asks a bot for a move. Raises NoResponders if nobody serves the level, else Refused."""
    subject, began = subjects.bot(game, level), time.monotonic()
    wanted_for = min(timeout, request.seconds_left(time.time()))
    while (waited := time.monotonic() - began) < timeout:
        data = msgspec.json.encode(request.with_time_left(wanted_for - waited, time.time()))
        try:
            answer = decode(ANSWER, await bus.request(subject, data, timeout - waited))
        except NoResponders:
            raise NoResponders(f"no worker serves {subject}") from None
        except Unavailable as error:
            raise Refused("unavailable", str(error)) from None
        except BadInput as error:
            raise Refused("failed", f"the bot's answer can't be read: {error}") from None
        if answer.error is None:
            if answer.move is None:
                raise Refused("failed", "the bot's answer has neither a move nor an error")
            return answer
        if answer.error.code in ("bad_request", "expired", "failed"):
            raise Refused.of(answer.error)
        if answer.error.code != "busy":
            # An outside bot's own code mustn't pass for one of ours, such as `unauthorized`.
            raise Refused("failed", answer.error.message)
        await asyncio.sleep(BUSY_PAUSE_SECONDS)
    raise Refused("busy", f"every worker on {subject} is busy")
