"""One turn of one bot: when to ask, when to ask again, and when to stop waiting."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from emptyseat.api.problems import decode
from emptyseat.bus.bot_call import ANSWER, BUSY_PAUSE_SECONDS
from emptyseat.coordinator.metrics import LevelMetrics
from emptyseat.errors import BadInput

# The share of the time beyond its budget after which a silent worker is taken for dead.
_SILENCE = 0.4
# Another worker may do better, but a bot that is wrong twice will be wrong again.
_BAD_ANSWERS = 2


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    subject: str
    inbox: str
    budget: float
    deadline: float
    """Seconds, like the budget."""
    metrics: LevelMetrics


class BotTurn:
    """It is settled once it has a `move`, or a `fallback` cause in place of one."""

    __slots__ = (
        "ask_at",
        "bad_answers",
        "began",
        "cause",
        "deadline",
        "due",
        "fallback",
        "level",
        "move",
        "reply_to",
        "request",
        "settled_at",
        "thought",
        "wake",
    )

    def __init__(
        self, level: Level, began: float, due: float, now: float, wake: Callable[[], None]
    ) -> None:
        self.level = level
        self.began = began
        self.due = due
        """The end of the pause."""
        self.deadline = now + level.deadline
        self.wake = wake
        self.request = b""
        self.reply_to = ""
        self.ask_at = now
        self.move: str | None = None
        self.fallback: str | None = None
        self.settled_at: float | None = None
        self.thought = 0.0
        self.bad_answers = 0
        self.cause = "deadline"

    def next_alarm(self) -> float:
        return self.due if self.settled_at is not None else min(self.ask_at, self.deadline)

    def should_ask(self, now: float) -> bool:
        """Looks at the clock, and says whether to send the request, perhaps again."""
        if self.settled_at is None and now >= self.deadline:
            self._fall_back(self.cause, now)
        if self.settled_at is not None or now < self.ask_at:
            return False
        level = self.level
        self.ask_at = now + level.budget + _SILENCE * max(level.deadline - level.budget, 0.01)
        return True

    def settle(self, move: str, now: float) -> None:
        self.move, self.settled_at = move, now

    def hear(self, data: bytes, now: float) -> None:
        if self.settled_at is not None:
            self.level.metrics.dropped["late" if self.fallback else "repeated"].inc()
            return
        try:
            answer = decode(ANSWER, data)
        except BadInput:
            self.reject("rubbish", now)
            return
        if answer.error is None and answer.move is not None:
            self.settle(answer.move, now)
            self.thought = answer.thought_ms / 1000
        elif answer.error is None:
            self.reject("rubbish", now)
        elif answer.error.code == "busy":
            self.level.metrics.dropped["busy"].inc()
            self.cause, self.ask_at = "busy", now + BUSY_PAUSE_SECONDS
        elif answer.error.code == "expired":
            self.level.metrics.dropped["late"].inc()
            self.ask_at = math.inf
        else:
            self.reject("error", now)

    def hear_nobody(self, now: float) -> None:
        if self.settled_at is None:
            self._fall_back("no_worker", now)

    def reject(self, cause: str, now: float) -> None:
        self.level.metrics.dropped[cause].inc()
        self.move = self.settled_at = None
        self.cause, self.ask_at = cause, now
        self.bad_answers += 1
        if self.bad_answers >= _BAD_ANSWERS:
            self._fall_back(cause, now)

    def measure(self, played_at: float, stored_at: float) -> float:
        """Records the turn, and returns its latency."""
        assert self.settled_at is not None
        held_for_the_pause = max(0.0, self.due - max(self.settled_at, self.began))
        latency = max(0.0, stored_at - self.began - held_for_the_pause)
        storing = min(latency, stored_at - played_at)
        thinking = min(max(0.0, self.thought), latency - storing)
        metrics = self.level.metrics
        metrics.latency.observe(latency)
        metrics.waiting.observe(latency - storing - thinking)
        metrics.thinking.observe(thinking)
        metrics.storing.observe(storing)
        if self.fallback:
            metrics.fallbacks[self.fallback].inc()
        return latency

    def _fall_back(self, cause: str, now: float) -> None:
        self.fallback, self.settled_at = cause, now
