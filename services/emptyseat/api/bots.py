"""The bot protocol: a view goes in, and a move comes out. Unknown fields are ignored."""

import math
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from emptyseat.api.problems import Problem
from emptyseat.bots.bot import MAX_BUDGET_MS, Candidate, mix
from emptyseat.games.bot_log import ReleaseText, VersionText, WorkText

BOT_PROTOCOL = 1
MAX_REQUEST_BYTES = 64 << 10
ENTROPY_BITS = 53
BUSY_PAUSE_SECONDS = 0.025
"""How long a caller waits before it asks again after `busy`."""


class BotRequest(msgspec.Struct, kw_only=True, omit_defaults=True):
    """Asks for the move of the seat whose view this is."""

    version: int
    view: msgspec.Raw
    turn: Annotated[int, Meta(ge=0, le=1 << 32)] = 0
    entropy: Annotated[int, Meta(ge=0, lt=1 << ENTROPY_BITS)] = 0
    """Seeds the bot's chance. It is the same for a seat through a hand, and fits a double."""
    budget_ms: Annotated[float, Meta(ge=0, le=MAX_BUDGET_MS)] | None = None
    """How long to think, at most. The level's usual time, if absent or 0."""
    time_left_ms: float | None = None
    """How long the asker will wait for the answer, from when it sent the request."""
    deadline: float | None = None
    """The same, as a Unix time in seconds. It needs clocks that agree, so `time_left_ms` wins."""
    character: Annotated[str, Meta(max_length=32)] | None = None
    """What follows the level in a bot's name: `vikram`, or for `rated` a rating such as `1350`."""
    form: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    humanlike: bool = False
    explain: bool = False
    """Whether to list the candidates too."""
    table: Annotated[str, Meta(max_length=64)] | None = None
    """The table's id, which only the worker's log uses."""

    def with_time_left(self, seconds: float, now: float) -> Self:
        """The request as it is sent at the Unix time `now`, with its time in both ways."""
        left_ms = round(1000 * seconds, 3)
        return msgspec.structs.replace(self, time_left_ms=left_ms, deadline=now + seconds)

    def seconds_left(self, now: float) -> float:
        """How long its asker waits. `now` is the Unix time, which only a `deadline` needs."""
        if self.time_left_ms is not None:
            return self.time_left_ms / 1000
        return math.inf if self.deadline is None else self.deadline - now


class BotAnswer(msgspec.Struct, kw_only=True, omit_defaults=True):
    """Either a move with its reason, or an error."""

    version: int
    move: str | None = None
    reason: str | None = None
    candidates: tuple[Candidate, ...] = ()
    thought_ms: float = 0.0
    bot_version: VersionText = ""
    """A digest of the bot's code. With `work_done`, it lets `verify` make the move again."""
    bot_release: ReleaseText = ""
    """The packages that it came in, with their versions."""
    work_done: WorkText = ""
    error: Problem | None = None


ANSWER = msgspec.json.Decoder(BotAnswer)


def seat_entropy(table_entropy: int, seat: int, rounds: int) -> int:
    """A request's `entropy`, once `rounds` hands have begun. Records rely on it never changing."""
    return mix(table_entropy, seat, rounds) >> 64 - ENTROPY_BITS
