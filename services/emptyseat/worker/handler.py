"""Turns a request's bytes into an answer's: checks it, paces the bot, and counts the outcome."""

import time

import msgspec
import structlog

from emptyseat.api.bots import BOT_PROTOCOL, MAX_REQUEST_BYTES, BotAnswer, BotRequest
from emptyseat.api.problems import Code, Problem, Versioned, decode
from emptyseat.bots import Ask, Bot
from emptyseat.bots.search import must_give_way
from emptyseat.bots.version import release_of, version_of
from emptyseat.bots.work import choose_and_record
from emptyseat.errors import BadInput, BadView, unknown
from emptyseat.games import View, find_game
from emptyseat.games.bot_log import MAX_WORK_CHARACTERS
from emptyseat.games.registry import built_in_games
from emptyseat.worker.metrics import LevelMetrics
from emptyseat.worker.pacing import Pace, SearchQueue

log = structlog.get_logger()
_REQUEST = msgspec.json.Decoder(BotRequest)
_VERSIONED = msgspec.json.Decoder(Versioned)


class RequestHandler:
    """Answers the requests for one bot. `answer` may run on any thread."""

    def __init__(self, bot: Bot, metrics: LevelMetrics, queue: SearchQueue) -> None:
        self.bot = bot
        self.metrics = metrics
        self._queue = queue
        self._game = find_game(bot.game)
        self._version, self._release = version_of(bot), release_of(bot)
        # A plug-in game's `legal` may stand for more than it lists, and may go unchecked.
        self._holds_to_legal = bot.game in built_in_games()

    def answer(self, data: bytes, came_at: float | None = None) -> bytes:
        """`came_at` is the monotonic time since when the request has waited for a thread."""
        request = None
        try:
            request = _read_request(data)
            waited = 0.0 if came_at is None else time.monotonic() - came_at
            left = request.seconds_left(time.time() - waited) - waited
            if left <= 0:
                return self._refuse("expired", "the deadline has passed")
            return self._search(request, left) if self.bot.budget_ms else self._think(request, None)
        except BadInput as error:
            return self._refuse("bad_request", str(error), error.rule)
        except Exception as error:  # One position that trips a bot must not end the worker.
            place = {"table": request.table, "turn": request.turn} if request else {}
            log.error(
                "bot_crashed", game=self.bot.game, bot=self.bot.level, exc_info=error, **place
            )
            return self._refuse("failed", f"the bot crashed with {type(error).__name__}")

    def answer_busy(self) -> bytes:
        self.metrics.forgone_seconds.inc(self.bot.budget_ms / 1000)
        return self._refuse("busy", "this worker's queue is full; ask again")

    def _search(self, request: BotRequest, seconds_left: float) -> bytes:
        usual_ms = self.bot.budget_ms
        pace = Pace(self._queue, request.budget_ms or usual_ms, usual_ms, seconds_left)
        before = must_give_way.set(pace.must_give_way)
        try:
            answer = self._think(request, pace.budget_ms)
        finally:
            must_give_way.reset(before)
        if pace.budget_ms < pace.wanted_ms:
            self.metrics.shortened.inc()
            self.metrics.forgone_seconds.inc((pace.wanted_ms - pace.budget_ms) / 1000)
        return answer

    def _think(self, request: BotRequest, budget_ms: float | None) -> bytes:
        began = time.perf_counter()
        self.bot.check_character(request.character)
        view = self._game.read_view(request.view)
        ask = Ask(
            entropy=request.entropy,
            turn=request.turn,
            budget_ms=budget_ms,
            character=request.character,
            form=request.form,
            humanlike=request.humanlike,
        )
        decision, work = choose_and_record(self.bot, view, ask)
        seconds = time.perf_counter() - began
        self.metrics.busy_seconds.inc(seconds)
        if self._was_left_out(decision.move, view):
            return self._refuse("failed", "the bot chose a move that the view's `legal` leaves out")
        self.metrics.requests["answered"].inc()
        if budget_ms is not None:
            full = request.budget_ms or self.bot.budget_ms
            self.metrics.budget_used.observe(1000 * seconds / full)
        answer = BotAnswer(
            version=BOT_PROTOCOL,
            move=decision.move,
            reason=decision.reason,
            candidates=decision.candidates if request.explain else (),
            thought_ms=round(1000 * seconds, 3),
            bot_release=self._release,
        )
        if len(work) <= MAX_WORK_CHARACTERS:  # A move of very many searches goes unchecked.
            answer.bot_version, answer.work_done = self._version, work
        return msgspec.json.encode(answer)

    def _was_left_out(self, move: str, view: View) -> bool:
        """Whether the rules allow a move that the asker's `legal` doesn't.

        Any other unlisted move is for the asker to judge: it may be a listed one, spelled loosely.
        """
        if not self._holds_to_legal or not view.legal or self._game.is_listed(move, view.legal):
            return False
        try:
            self._game.check_view(msgspec.structs.replace(view, legal=(*view.legal, move)))
        except BadView:
            return False
        return True

    def _refuse(self, code: Code, message: str, rule: str | None = None) -> bytes:
        self.metrics.requests[code].inc()
        problem = Problem(code, message, rule)
        return msgspec.json.encode(BotAnswer(version=BOT_PROTOCOL, error=problem))


def _read_request(data: bytes) -> BotRequest:
    if len(data) > MAX_REQUEST_BYTES:
        raise BadInput("the request is over the limit of 64 KiB")
    try:
        request = decode(_REQUEST, data)
    except BadInput:
        # Another version may have another shape, and the version is then the true cause.
        _check_version(decode(_VERSIONED, data).version)
        raise
    _check_version(request.version)
    return request


def _check_version(version: int) -> None:
    if version != BOT_PROTOCOL:
        raise unknown("protocol version", str(version), [str(BOT_PROTOCOL)])
