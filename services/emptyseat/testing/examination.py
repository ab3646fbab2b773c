"""Puts positions to whoever serves a level on the bus, and marks the answers."""

import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Literal

import msgspec

from emptyseat.api.bots import BOT_PROTOCOL, ENTROPY_BITS, BotRequest
from emptyseat.api.problems import Refused
from emptyseat.bots.bot import mix
from emptyseat.bus.bot_call import ask_bot
from emptyseat.bus.connection import Bus
from emptyseat.errors import IllegalMove, Unavailable, UnreadableMove, plain, quoted
from emptyseat.testing.situations import Situation

# A bot that has fallen silent would otherwise cost a whole deadline for every position.
_LATE_IN_A_ROW_TO_STOP = 5
_LATE_CODES = ("unavailable", "busy", "expired")

Mark = Literal["illegal", "late"]


class Fault(msgspec.Struct):
    mark: Mark
    situation: str
    problem: str
    request: BotRequest


class Report(msgspec.Struct):
    asked: int = 0
    illegal: int = 0
    """Answers that came in time and held no legal move."""
    late: int = 0
    slowest_ms: float = 0
    faults: list[Fault] = []


@dataclass(frozen=True)
class Examination:
    bus: Bus
    game: str
    level: str
    budget_ms: float
    deadline_ms: float
    character: str | None = None

    async def run(self, situations: Sequence[Situation], on_answer: Callable[[], None]) -> Report:
        """Raises NoResponders if nobody serves the level."""
        report, late_in_a_row = Report(), 0
        for situation in situations:
            request, began = self._request(situation, report.asked), time.perf_counter()
            verdict = await self._mark(situation, request)
            milliseconds = round(1000 * (time.perf_counter() - began), 1)
            report.asked += 1
            report.slowest_ms = max(report.slowest_ms, milliseconds)
            on_answer()
            if verdict:
                report.faults.append(Fault(verdict[0], situation.kind, verdict[1], request))
            late_in_a_row = late_in_a_row + 1 if verdict and verdict[0] == "late" else 0
            if late_in_a_row == _LATE_IN_A_ROW_TO_STOP:
                break
        report.late = sum(fault.mark == "late" for fault in report.faults)
        report.illegal = len(report.faults) - report.late
        return report

    def _request(self, situation: Situation, number: int) -> BotRequest:
        state = situation.state
        assert state.to_move is not None
        return BotRequest(
            version=BOT_PROTOCOL,
            view=msgspec.Raw(msgspec.json.encode(state.view(state.to_move))),
            turn=situation.turn,
            entropy=mix(number) % (1 << ENTROPY_BITS),
            budget_ms=self.budget_ms,
            character=self.character,
        )

    async def _mark(self, situation: Situation, request: BotRequest) -> tuple[Mark, str] | None:
        try:
            answer = await ask_bot(
                self.bus, self.game, self.level, request, self.deadline_ms / 1000
            )
        except Refused as refused:
            if trouble := self.bus.trouble():
                raise Unavailable(trouble) from None
            if refused.code in _LATE_CODES:
                return "late", f"no move within {self.deadline_ms:g} ms: {plain(str(refused))}"
            return "illegal", plain(f"{refused.code}: {refused}")
        move = answer.move or ""
        try:
            deepcopy(situation.state).play(move)
        except (IllegalMove, UnreadableMove) as error:
            return "illegal", f"it played {quoted(move)}: {error}"
        return None
