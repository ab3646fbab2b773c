"""What goes into a table, and what comes out."""

import math
from collections.abc import Sequence

from msgspec import Struct

from emptyseat.api.bots import BotRequest
from emptyseat.api.problems import Problem
from emptyseat.api.webhooks import TableTurn
from emptyseat.bus.requests import AtSeat, TableRequest
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.levels import LevelTiming


class Together(Struct):
    """Several people's requests that share one write. Each gets its `Answer`, in order."""

    requests: list[AtSeat]


class Signal(Struct):
    """An input that nobody asked for, and so gets no answer."""


class Tick(Signal):
    """The time that the table asked to be woken at has come."""


class Resumed(Signal):
    """The table has been read from the store, or an outage is over. This is its first input."""

    outage_ended: float = math.inf
    """When our latest outage ended, if not just now. A wait from before then starts afresh."""
    gateways_down: bool = False


class GatewaysChanged(Signal):
    """Some gateways have died, or the first has come back."""

    lost: dict[str, float]
    """The gateways that have died, and when each was last heard."""
    all_down: bool


class BotAnswered(Signal):
    """A worker has answered `AskBot`."""

    turn: BotTurn
    answer: bytes | None
    """The worker's reply, or None if no worker serves the level."""


class Shuffled(Signal):
    """The dealer has answered `AskShuffle`."""

    order: Sequence[int]
    form: float | None = None
    """The people's adaptive form, if that was asked for."""
    ahead: dict[int, Sequence[int]] = {}


class Seated(Signal):
    """The dealer has answered `AskSeating`."""

    order: list[int]


class Revealed(Signal):
    """The dealer has answered `AskReveal`."""

    seed: str | None
    """The match's seed in hex, or None if the dealer has lost it."""


class DealerRefused(Signal):
    """The shuffle that was asked for will never come."""


class Announced(Signal):
    """The webhook of `Announce` can no longer be lost."""

    turn: TableTurn


Input = TableRequest | Together | Signal


class Answer(Struct):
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
    ahead: Sequence[int] = ()
    """The numbers of later shuffles of the same size, to fetch with it: the coming dice."""


class AskSeating(Struct):
    """Asks the dealer for the order of the seats. `Seated` or `DealerRefused` must follow."""


class AskReveal(Struct):
    """Has the dealer close the match. `Revealed` must follow."""


class Announce(Struct):
    """Has a person's turn posted to the studio. `Announced` must follow."""

    turn: TableTurn


class Moved(Struct):
    """Reports a move, as the whole table saw it, for feeds and metrics."""

    turn: int
    move: str | None
    """The move, or None if it is sealed. A sealed one is reported again when it is played."""
    by_bot: BotTurn | None
    was_sealed: bool = False


class AnswerDropped(Struct):
    """Reports a bot's answer that wasn't used."""

    level: LevelTiming
    cause: str


class TellPool(Struct):
    """Has the quick-match pool with this key look at the table again."""

    key: str


class Crashed(Struct):
    """Reports the exception in the game's own code that has closed the table."""

    error: BaseException | None


DealerQuestion = AskShuffle | AskSeating | AskReveal
Effect = (
    Answer
    | AskHint
    | Show
    | ShowSpectators
    | Chat
    | AskBot
    | DealerQuestion
    | Announce
    | Moved
    | AnswerDropped
    | TellPool
    | Crashed
)


class Step(Struct):
    """What a table's driver must do after an input, in this order."""

    write: bytes | None
    """The table as it must now be stored, if that has changed."""
    effects: list[Effect]
    wake_at: float
    """When to send `Tick`, unless another input comes first."""
