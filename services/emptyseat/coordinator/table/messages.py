"""What goes into a table, and what comes out."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from emptyseat.api.bots import BotRequest
from emptyseat.api.problems import Problem
from emptyseat.bus.requests import AtSeat, Create, TableRequest
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.levels import LevelTiming

Request = TableRequest | Create


class Together(Struct):
    """Several people's requests that share one write. Each gets its `Reply`, in order."""

    requests: list[AtSeat]


class Event(Struct):
    """An input that nobody asked for, and so gets no reply."""


class Tick(Event):
    """The time that the table asked to be woken at has come."""


class Resumed(Event):
    """A takeover or an outage is over. People get fresh clocks, and their views again."""


class GatewaysChanged(Event):
    lost: Mapping[str, float]
    """The gateways that have died, and when each was last heard."""
    all_down: bool


class BotAnswered(Event):
    turn: BotTurn
    answer: bytes | None
    """None if no worker serves the level."""


class Shuffled(Event):
    order: Sequence[int]
    form: float | None = None
    """The people's adaptive form, if that was asked for."""


class Revealed(Event):
    seed: str | None
    """None if the dealer has lost it."""


class DealerRefused(Event):
    """The shuffle that was asked for will never come."""


Input = Request | Together | Event


class Reply(Struct):
    """Answers the request that was handled."""

    result: object = None
    refusal: Problem | None = None


class AskHint(Struct):
    """Has a bot answer the request that was handled. The table doesn't wait for it."""

    level: LevelTiming
    request: BotRequest
    id: int | None


class Show(Struct):
    """Sends each of these channels its person's update, which is JSON."""

    updates: dict[int, bytes]


class ShowSpectators(Struct):
    """Sends the public update, once for any number of spectators."""

    update: bytes


class Chat(Struct):
    """Passes on what a person said, to the table and to its feed."""

    seat: int
    text: str


class AskBot(Struct):
    """Sends the turn's request to a worker. `BotAnswered` may follow."""

    turn: BotTurn


class AskShuffle(Struct):
    """Asks the dealer for a shuffle. `Shuffled` or `DealerRefused` must follow."""

    number: int
    size: int
    with_form: bool


class AskReveal(Struct):
    """Has the dealer close the match. `Revealed` must follow."""


class Moved(Struct):
    """Reports a move, as the whole table saw it, for feeds and metrics."""

    turn: int
    move: str
    by_bot: BotTurn | None


class AnswerDropped(Struct):
    """Reports a bot's answer that wasn't used."""

    level: LevelTiming
    cause: str


class Crashed(Struct):
    """Reports the exception in the game's own code that has closed the table."""

    error: BaseException | None


Effect = (
    Reply
    | AskHint
    | Show
    | ShowSpectators
    | Chat
    | AskBot
    | AskShuffle
    | AskReveal
    | Moved
    | AnswerDropped
    | Crashed
)


class Step(Struct):
    """What a table's driver must do after an input, in this order."""

    write: bytes | None
    """The table as it must now be stored, if that has changed."""
    effects: list[Effect]
    wake_at: float
    """When to send `Tick`, unless another input comes first."""
