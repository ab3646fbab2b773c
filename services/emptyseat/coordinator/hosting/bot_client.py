"""Carries tables' questions to the workers, and their answers back."""

import time
from collections import OrderedDict
from collections.abc import Callable

import msgspec
from nats.aio.msg import Msg

from emptyseat.api.problems import Refused
from emptyseat.api.seat import Hint
from emptyseat.bus import subjects
from emptyseat.bus.bot_call import ask_bot
from emptyseat.bus.connection import Bus
from emptyseat.bus.questions import NoResponders, nobody_serves
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.messages import AskHint, BotAnswered

Deliver = Callable[[BotAnswered], None]
# How long past its deadline an answer still counts as late, and not as repeated.
_LATE_SECONDS = 10


class BotClient:
    def __init__(self, bus: Bus, levels: Levels, metrics: Metrics) -> None:
        self._bus = bus
        self._levels = levels.all()
        self._metrics = metrics
        self._inbox = bus.new_inbox()
        self._unanswered: OrderedDict[str, tuple[BotTurn, Deliver]] = OrderedDict()
        for game, level in self._levels:
            timing = levels.timing(game, level)
            metrics.budget.labels(game, level).set(timing.budget)
            metrics.deadline.labels(game, level).set(timing.deadline)
            metrics.built_in.labels(game, level).set(not timing.outside)
            metrics.of_level(game, level)

    async def start(self) -> None:
        await self._bus.serve(f"{self._inbox}.>", self._on_answer)

    def ask(self, turn: BotTurn, deliver: Deliver) -> None:
        """Sends the turn's request, with a new reply subject: a worker may answer one only once."""
        game, level = turn.level.game, turn.level.name
        reply_to = subjects.new_reply(f"{self._inbox}.{game}.{level}")
        self._unanswered[reply_to] = turn, deliver
        self._bus.publish(subjects.bot(game, level), msgspec.json.encode(turn.request), reply_to)

    def forget_unanswered(self, now: float) -> None:
        while self._unanswered:
            turn, _ = next(iter(self._unanswered.values()))
            if now < turn.deadline + _LATE_SECONDS:
                return
            self._unanswered.popitem(last=False)

    def measure(self, turn: BotTurn) -> float:
        """Records a turn whose move has just been stored, and returns its latency."""
        assert turn.played_at is not None
        now = time.time()
        latency = turn.latency(stored_at=now)
        storing = min(latency, now - turn.played_at)
        thinking = min(max(0.0, turn.thought), latency - storing)
        metrics = self._metrics.of_level(turn.level.game, turn.level.name)
        metrics.latency.observe(latency)
        metrics.waiting.observe(latency - storing - thinking)
        metrics.thinking.observe(thinking)
        metrics.storing.observe(storing)
        if turn.fallback:
            metrics.fallbacks[turn.fallback].inc()
        return latency

    async def hint(self, ask: AskHint) -> Hint:
        level, request = ask.level, ask.request
        try:
            answer = await ask_bot(self._bus, level.game, level.name, request, level.deadline)
        except (Refused, NoResponders):
            raise Refused("busy", "no bot is free to give a hint") from None
        return Hint(
            id=ask.id, turn=request.turn, move=answer.move or "", reason=answer.reason or ""
        )

    def _on_answer(self, message: Msg) -> None:
        if asked := self._unanswered.pop(message.subject, None):
            turn, deliver = asked
            deliver(BotAnswered(turn, None if nobody_serves(message) else message.data))
        else:
            game, level, _ = message.subject.split(".")[-3:]
            if (game, level) in self._levels:
                self._metrics.of_level(game, level).dropped["repeated"].inc()
