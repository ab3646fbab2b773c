"""The worker's subscriptions and threads."""

import asyncio
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import structlog
from nats.aio.msg import Msg

from emptyseat.bots import Bot
from emptyseat.bus import subjects
from emptyseat.bus.connection import BusSettings
from emptyseat.errors import Unavailable
from emptyseat.runtime.service import Service
from emptyseat.runtime.tasks import Tasks
from emptyseat.worker.handler import RequestHandler
from emptyseat.worker.metrics import LevelMetrics, WorkerMetrics
from emptyseat.worker.pacing import SearchQueue

log = structlog.get_logger()
_DRAIN_SECONDS = 5
# A search wants the GIL back between its batches. By default it could wait 5 ms each time.
_GIL_SWITCH_SECONDS = 0.0005


class Worker(Service):
    name = "worker"
    asks = False

    def __init__(self, bus: BusSettings, bots: Sequence[Bot], threads: int) -> None:
        super().__init__(bus)
        metrics = WorkerMetrics(self.registry)
        self._queue = SearchQueue(threads)
        self._handlers = [
            RequestHandler(bot, LevelMetrics(metrics, bot.game, bot.level), self._queue)
            for bot in _prepared(bots)
        ]
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="search")
        self._searches = Tasks()
        metrics.threads.set(threads)
        metrics.waiting.set_function(lambda: self._queue.waiting)

    async def start(self) -> None:
        sys.setswitchinterval(_GIL_SWITCH_SECONDS)
        for handler in self._handlers:
            subject = subjects.bot(handler.bot.game, handler.bot.level)
            on_request = self._queue_search if handler.bot.budget_ms else self._answer
            await self.bus.serve(subject, partial(on_request, handler), subjects.WORKERS_QUEUE)
            handler.metrics.serving.set(1)

    async def drain(self) -> None:
        await self.bus.leave_queue_groups(_DRAIN_SECONDS)
        await self._searches.stop(grace=_DRAIN_SECONDS)
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _answer(self, handler: RequestHandler, request: Msg) -> None:
        """Answers on the event loop: a rule of thumb is quicker than a hand-over to a thread."""
        self.bus.respond(request, handler.answer(request.data))

    def _queue_search(self, handler: RequestHandler, request: Msg) -> None:
        if self._queue.full:
            self.bus.respond(request, handler.answer_busy())
        else:
            self._queue.add()
            self._searches.start(self._search(handler, request))

    async def _search(self, handler: RequestHandler, request: Msg) -> None:
        loop, came_at = asyncio.get_running_loop(), time.monotonic()
        try:
            answer = await loop.run_in_executor(self._pool, handler.answer, request.data, came_at)
        finally:
            self._queue.finish()
        self.bus.respond(request, answer)


def _prepared(bots: Sequence[Bot]) -> list[Bot]:
    """The bots that can play. Raises Unavailable if none of them can."""
    ready, troubles = [], []
    for bot in bots:
        try:
            if bot.prepare:
                bot.prepare()
            ready.append(bot)
        except Unavailable as error:
            log.error("level_not_served", game=bot.game, bot=bot.level, cause=str(error))
            troubles.append(str(error))
    if troubles and not ready:
        raise Unavailable("; ".join(troubles))
    return ready
