"""One turn of one bot: what to ask, when to ask again, and when to stop waiting."""

import math

import msgspec

from emptyseat.api.bots import ANSWER, BUSY_PAUSE_SECONDS, BotRequest
from emptyseat.api.problems import decode
from emptyseat.coordinator.table.levels import LevelTiming
from emptyseat.errors import BadInput
from emptyseat.games.bot_log import OUTSIDE, BotLog, Stint

# The share of the time beyond its budget after which a silent worker is taken for dead.
_SILENCE = 0.4
# Another worker may do better, but a bot that is wrong twice will be wrong again.
_BAD_ANSWERS = 2


class BotTurn(msgspec.Struct, eq=False):
    """A bot's turn. It is settled once it has a `move`, or a `fallback` cause in place of one."""

    number: int
    level: LevelTiming
    began: float
    due: float
    """When the bot's pause ends, and its move may be played."""
    deadline: float
    showing: float = 0.0
    """The seconds before the pause, in which the last move was animated."""
    request: BotRequest | None = None
    """The request to send now. None if there is only one legal move, and so nothing to ask."""
    ask_at: float = -math.inf
    move: str | None = None
    bot_version: str = ""
    """The version of the bot that gave the move. Its answer also gives the next two."""
    bot_release: str = ""
    work_done: str = ""
    fallback: str | None = None
    settled_at: float | None = None
    played_at: float | None = None
    thought: float = 0.0
    bad_answers: int = 0
    cause: str = "deadline"
    """What to blame if the deadline passes."""

    def next_alarm(self) -> float:
        return self.due if self.settled_at is not None else min(self.ask_at, self.deadline)

    def should_ask(self, now: float) -> bool:
        """Looks at the clock, and says whether to send the request, perhaps again."""
        if self.settled_at is None and now >= self.deadline:
            self._fall_back(self.cause, now)
        if self.settled_at is not None or now < self.ask_at:
            return False
        assert self.request is not None
        level, self.request = self.level, self.request.with_time_left(self.deadline - now, now)
        self.ask_at = now + level.budget + _SILENCE * max(level.deadline - level.budget, 0.01)
        return True

    def hear(self, data: bytes | None, now: float) -> str | None:
        """Takes a worker's answer, or None if there is no worker. Returns why it was dropped."""
        if data is None:
            if self.settled_at is None:
                self._fall_back("no_worker", now)
            return None
        if self.settled_at is not None:
            return "late" if self.move is None else "repeated"
        try:
            answer = decode(ANSWER, data)
        except BadInput:
            return self.reject("rubbish", now)
        if answer.error is None:
            if answer.move is None:
                return self.reject("rubbish", now)
            self.move, self.settled_at, self.thought = answer.move, now, answer.thought_ms / 1000
            self.bot_version, self.work_done = answer.bot_version, answer.work_done
            self.bot_release = answer.bot_release
            return None
        if answer.error.code == "busy":
            self.cause, self.ask_at = "busy", now + BUSY_PAUSE_SECONDS
            return "busy"
        if answer.error.code == "expired":
            self.ask_at = math.inf
            return "late"
        return self.reject("error", now)

    def reject(self, cause: str, now: float) -> str:
        """Gives up a bad answer, to ask again or to fall back. Returns the cause."""
        self.move = self.settled_at = None
        self.cause, self.ask_at = cause, now
        self.bad_answers += 1
        if self.bad_answers >= _BAD_ANSWERS:
            self._fall_back(cause, now)
        return cause

    def abandon(self, now: float) -> None:
        """Makes any further answer late, for a turn that the table no longer wants."""
        if self.settled_at is None:
            self.settled_at = now

    def latency(self, stored_at: float) -> float:
        """Seconds from the start of the turn to its stored move, less any wait for the pause."""
        assert self.settled_at is not None
        held_for_the_pause = max(0.0, self.due - max(self.settled_at, self.began))
        return max(0.0, stored_at - self.began - held_for_the_pause)

    def note_in(self, log: BotLog | None) -> BotLog:
        """Adds to a log, or begins one with, what it takes to make this turn's move again."""
        log = log or BotLog()
        if self.move is None:
            log.fallbacks.append(self.number)
        elif asked := self.request:
            version = OUTSIDE if self.level.outside else self.bot_version
            release = "" if self.level.outside else self.bot_release
            stint = Stint(self.number, version, asked.form, asked.humanlike, release)
            log.note_stint(self.level.name, stint)
            if self.work_done and not self.level.outside:
                log.work[self.number] = self.work_done
        return log

    def _fall_back(self, cause: str, now: float) -> None:
        self.fallback, self.settled_at = cause, now
