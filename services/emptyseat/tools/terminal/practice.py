"""Offline practice: the table machine with a local seed, bots called directly and no store."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Mapping
from typing import Any

import msgspec

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.bots import BOT_PROTOCOL, BotAnswer, BotRequest
from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewTable, Player, TableSettings
from emptyseat.bots import Ask, Decision, find_bot
from emptyseat.bus.requests import AtSeat, Claim, Connect, Create
from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.levels import LevelTiming
from emptyseat.coordinator.table.lobby import creation
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.rebuild import rebuild
from emptyseat.games import Record
from emptyseat.games.game import AnyGame

OWN_SEAT = 0


class Practice:
    """One person against bots. Raises BadInput if the game can't be set as asked."""

    def __init__(
        self,
        game: AnyGame,
        seats: int,
        options: Mapping[str, Any],
        bot: str,
        name: str,
        pace_ms: int,
    ) -> None:
        order = NewTable(
            game=game.name,
            seats=seats,
            options=dict(options),
            settings=TableSettings(
                turn_seconds=math.inf, ready_seconds=math.inf, pace_ms=pace_ms, hints=True
            ),
            host=Player(id=name, name=name),
            bots=[bot] * (seats - 1),
        )
        policy, now, self._game, self._seed = Policy(), time.time(), game, dealing.new_seed()
        self._stored = creation.set_table("practice", Create(order), policy, now)
        self._stored.commitment = dealing.commitment(self._seed).hex()
        self._table = Table(self._stored, rebuild(self._stored, []), policy, now)
        self._updates: deque[says.Update] = deque()
        self._acted, self._wake_at = asyncio.Event(), now
        self._say(Connect("practice", resuming=False))
        self._say(says.Ready())

    async def __aiter__(self) -> AsyncIterator[says.Update]:
        while self._updates or self._stored.stage != "finished":
            if self._updates:
                yield self._updates.popleft()
            elif self._wake_at == math.inf:
                self._acted.clear()
                await self._acted.wait()
            else:
                await asyncio.sleep(self._wake_at - time.time())
                self._handle(messages.Tick())

    async def move(self, turn: int, move: str) -> None:
        self._say(says.Move(turn=turn, move=move))

    async def ready(self) -> None:
        self._say(says.Ready())

    async def hint(self) -> says.Hint:
        ask = self._say(says.AskHint())
        assert isinstance(ask, messages.AskHint)
        decision = self._decide(ask.level, ask.request)
        return says.Hint(id=None, turn=ask.request.turn, move=decision.move, reason=decision.reason)

    async def leave(self) -> None:
        self._say(says.Leave())

    async def give_up(self) -> None:
        self._say(says.GiveUp())

    def record(self) -> Record:
        """The match's record, for which a person who is still at the table leaves it."""
        self._say(says.Leave())
        while (record := self._stored.record()) is None:
            self._handle(messages.Tick())
        return record

    def _say(self, action: says.Action | Connect) -> messages.Effect:
        """Sends the person's request, and returns its answer. Raises Refused."""
        claim = Claim(OWN_SEAT, self._stored.seat(OWN_SEAT).stay)
        *_, answer = self._handle(AtSeat(claim, "practice", 0, action))
        self._acted.set()
        if isinstance(answer, messages.Answer) and answer.refusal:
            raise Refused.of(answer.refusal)
        return answer

    def _handle(self, input: messages.Input) -> list[messages.Effect]:
        step = self._table.handle(input, time.time())
        self._wake_at = step.wake_at
        for effect in step.effects:
            match effect:
                case messages.Show(updates):
                    update = msgspec.json.decode(updates[OWN_SEAT], type=says.Update)
                    if update.table.stage != "lobby":  # The person has no need to see that.
                        self._updates.append(update)
                case messages.AskShuffle(number, size):
                    order = dealing.shuffle(self._seed, self._stored.salt(), number, size)
                    self._handle(messages.Shuffled(order))
                case messages.AskReveal():
                    self._handle(messages.Revealed(self._seed.hex()))
                case messages.AskBot(turn):
                    assert turn.request is not None
                    move = self._decide(turn.level, turn.request).move
                    answer = msgspec.json.encode(BotAnswer(version=BOT_PROTOCOL, move=move))
                    self._handle(messages.BotAnswered(turn, answer))
                case messages.Crashed(error) if error is not None:
                    raise error  # Whoever is writing the game wants the traceback.
        return step.effects

    def _decide(self, level: LevelTiming, request: BotRequest) -> Decision:
        bot, _ = find_bot(level.game, level.name)
        ask = Ask(entropy=request.entropy, turn=request.turn, character=request.character)
        return bot.choose(self._game.read_view(request.view), ask)
