"""One turn of one bot: what to ask, when to ask again, when to stop waiting, and when to play."""

import math

import msgspec

from emptyseat.api.bots import ANSWER, BOT_PROTOCOL, BUSY_PAUSE_SECONDS, BotRequest, seat_entropy
from emptyseat.api.problems import decode
from emptyseat.api.tables import PACE_SPREAD
from emptyseat.bots.registry import split_name
from emptyseat.coordinator.table.levels import LevelTiming
from emptyseat.coordinator.table.referee import RulesCrashed
from emptyseat.coordinator.table.stages import TableState
from emptyseat.errors import BadInput, IllegalMove, UnreadableMove
from emptyseat.games import find_game
from emptyseat.games.bot_log import OUTSIDE, BotLog, Stint

_USUAL_PACE_MS = 1000
GRID_SECONDS = 0.025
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
    """The end of the pause."""
    deadline: float
    showing: float = 0.0
    """The seconds before the pause, in which the last move was animated."""
    request: BotRequest | None = None
    """As it is to be sent now. None if there is only one legal move, and so nothing to ask."""
    ask_at: float = -math.inf
    move: str | None = None
    bot_version: str = ""
    """As in the answer that gave the move, like the next two."""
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

    def note_in(self, log: BotLog) -> None:
        """Keeps what it takes to make this turn's move again, once it has been played."""
        if self.move is None:
            log.fallbacks.append(self.number)
        elif asked := self.request:
            version = OUTSIDE if self.level.outside else self.bot_version
            release = "" if self.level.outside else self.bot_release
            stint = Stint(self.number, version, asked.form, asked.humanlike, release)
            log.note_stint(self.level.name, stint)
            if self.work_done and not self.level.outside:
                log.work[self.number] = self.work_done

    def _fall_back(self, cause: str, now: float) -> None:
        self.fallback, self.settled_at = cause, now


def begin_turn(state: TableState, bot: str, now: float) -> BotTurn:
    stored, mover = state.stored, state.to_move
    assert state.referee is not None
    assert mover is not None
    seat, level = stored.seat(mover), state.policy.levels.timing(stored.game, split_name(bot)[0])
    # The pause counts from when the last move had been shown, so nobody sits through another
    # after a handover or a person's long silence.
    began = min(now, max(stored.stepped_at, state.unpaused_at)) if seat.bot else now
    shown_at = max(stored.stepped_at + stored.showing, state.unpaused_at)
    due = now if seat.awaited else _after(pause(state), shown_at)
    turn = BotTurn(len(stored.moves), level, began, due, now + level.deadline, stored.showing)
    legal = state.referee.legal()
    if len(legal) == 1:
        turn.move, turn.settled_at = legal[0], now
    elif level.outside and not seat.bot:
        # The level was ours when the table was set. An outside bot never sees a person's view.
        turn.fallback, turn.settled_at = "no_worker", now
    else:
        turn.request = request = bot_request(state, mover, bot, level)
        request.form, request.humanlike = stored.form or 0.0, stored.quick_match
    return turn


def play_turn(state: TableState, turn: BotTurn, now: float) -> bool:
    """Plays a settled turn. False if the bot's move was illegal, and so nothing was played."""
    assert state.referee is not None
    assert state.to_move is not None
    forced = turn.move is None or state.stored.seat(state.to_move).bot is None
    turn.played_at = now
    try:
        move = state.referee.default_move() if turn.move is None else turn.move
        state.play(move, now, forced=forced)
    except (IllegalMove, UnreadableMove) as error:
        if turn.move is None or not turn.request:
            raise RulesCrashed from error  # The game refused a move of its own giving.
        turn.played_at = None
        return False
    state.stored.bot_log = log = state.stored.bot_log or BotLog()
    turn.note_in(log)
    return True


def _after(seconds: float, start: float) -> float:
    """The end of a pause. A long one ends on a grid, so that processes wake for many at once."""
    end = start + seconds
    return round(end / GRID_SECONDS) * GRID_SECONDS if seconds > 8 * GRID_SECONDS else end


def pause(state: TableState) -> float:
    """Seconds that a bot takes over this turn, however soon it knows its move."""
    stored, uniform = state.stored, state.policy.random.uniform
    pace = stored.settings.pace_ms
    if pace is None and stored.bots_at and (its_own := find_game(stored.game).quick_match_pace_ms):
        return uniform(*its_own) / 1000
    mean = (_USUAL_PACE_MS if pace is None else pace) / 1000
    return mean and mean * uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD)


def bot_request(state: TableState, seat: int, bot: str, level: LevelTiming) -> BotRequest:
    """All that a bot learns of a table: the seat's own view, and nothing of the seed."""
    stored = state.stored
    assert state.referee is not None
    return BotRequest(
        version=BOT_PROTOCOL,
        view=state.referee.view(seat),
        turn=len(stored.moves),
        entropy=seat_entropy(stored.entropy, seat, stored.rounds),
        budget_ms=1000 * level.budget,
        character=split_name(bot)[1],
        table=stored.id,
    )
