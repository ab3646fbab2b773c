"""Carries tables' questions to the workers, and their answers back."""

import time
from collections import OrderedDict
from itertools import count

from nats.aio.msg import Msg

from emptyseat.api.bots import BotRequest
from emptyseat.api.problems import Refused
from emptyseat.api.seat import Hint
from emptyseat.bus import subjects
from emptyseat.bus.bot_call import ask_bot
from emptyseat.bus.connection import Bus, NoResponders, nobody_serves
from emptyseat.coordinator.metrics import LevelMetrics, Metrics
from emptyseat.coordinator.table.bot_turn import BotTurn, Level
from emptyseat.coordinator.table.levels import Levels

_UNANSWERED_TO_REMEMBER = 10_000


class BotLine:
    def __init__(self, bus: Bus, levels: Levels, metrics: Metrics) -> None:
        self._bus = bus
        self._settings = levels
        self._metrics = metrics
        self._inbox = bus.new_inbox()
        self._serials = count()
        self._levels: dict[tuple[str, str], Level] = {}
        self._turns: dict[str, BotTurn] = {}
        self._unanswered: OrderedDict[str, None] = OrderedDict()
        """Turns that ended with no answer, to tell a late one from a repeated one."""

    async def start(self) -> None:
        for game, level in self._settings.all():
            self.level(game, level)
        await self._bus.serve(f"{self._inbox}.>", self._on_answer)

    def level(self, game: str, name: str) -> Level:
        level = self._levels.get((game, name))
        if level is None:
            level = self._levels[game, name] = Level(
                name=name,
                subject=subjects.bot(game, name),
                inbox=f"{self._inbox}.{game}.{name}",
                budget=self._settings.budget_ms(game, name) / 1000,
                deadline=self._settings.deadline_ms(game, name) / 1000,
                metrics=LevelMetrics(self._metrics, game, name),
            )
            self._metrics.budget.labels(game, name).set(level.budget)
            self._metrics.deadline.labels(game, name).set(level.deadline)
        return level

    def ask(self, turn: BotTurn) -> None:
        """Each ask has its own reply subject, since a worker may answer only once to one."""
        if not turn.reply_to:
            turn.reply_to = f"{turn.level.inbox}.{next(self._serials)}"
            self._turns[turn.reply_to] = turn
        self._bus.publish(
            turn.level.subject, turn.request, f"{turn.reply_to}.{next(self._serials)}"
        )

    def forget(self, turn: BotTurn) -> None:
        if self._turns.pop(turn.reply_to, None) and turn.move is None:
            self._unanswered[turn.reply_to] = None
            if len(self._unanswered) > _UNANSWERED_TO_REMEMBER:
                self._unanswered.popitem(last=False)

    async def hint(self, game: str, name: str, request: BotRequest, id: int | None) -> Hint:
        try:
            answer = await ask_bot(self._bus, game, name, request, self.level(game, name).deadline)
        except (Refused, NoResponders):
            raise Refused("busy", "no bot is free to give a hint") from None
        return Hint(id=id, turn=request.turn, move=answer.move or "", reason=answer.reason or "")

    async def _on_answer(self, message: Msg) -> None:
        reply_to = message.subject.rpartition(".")[0]
        turn = self._turns.get(reply_to)
        if turn is not None:
            if nobody_serves(message):
                turn.hear_nobody(time.time())
            else:
                turn.hear(message.data, time.time())
            turn.wake()
        elif not nobody_serves(message):
            game, name, _ = reply_to.split(".")[-3:]
            if level := self._levels.get((game, name)):
                cause = "late" if reply_to in self._unanswered else "repeated"
                level.metrics.dropped[cause].inc()
