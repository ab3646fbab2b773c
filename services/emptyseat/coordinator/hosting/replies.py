"""Answers to requests on the bus, given at once or after some work of their own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import structlog
from nats.aio.msg import Msg

from emptyseat.api.problems import Problem, Refused, problem_of
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import error_reply, result_reply
from emptyseat.coordinator.table.referee import RulesCrashed
from emptyseat.errors import BadInput
from emptyseat.runtime.tasks import Tasks

log = structlog.get_logger()
_MOST_IN_HAND = 4096
TRY_AGAIN = Problem("unavailable", "the table's coordinator is busy or changing")
REFUSALS = (Refused, BadInput, RulesCrashed)


def refusal_for(error: Refused | BadInput | RulesCrashed) -> Problem:
    """What to answer. A game's crash comes here only when it has no table yet to close."""
    if not isinstance(error, RulesCrashed):
        return problem_of(error)
    log.error("rules_crashed", exc_info=error.__cause__)
    return Problem("failed", f"the game's own code raised {type(error.__cause__).__name__}")


@dataclass(frozen=True)
class Replies:
    bus: Bus
    background: Tasks

    def send(self, request: Msg, result: object = None, refusal: Problem | None = None) -> None:
        self.bus.respond(request, error_reply(refusal) if refusal else result_reply(result))

    def try_again(self, request: Msg) -> None:
        self.send(request, refusal=TRY_AGAIN)

    def when_done(self, request: Msg, work: Callable[[], Awaitable[object]]) -> None:
        """Does the work in the background, and replies with its result."""

        async def run() -> None:
            try:
                self.send(request, await work())
            except REFUSALS as error:
                self.send(request, refusal=refusal_for(error))

        if len(self.background) < _MOST_IN_HAND:
            self.background.start(run())
        else:
            self.try_again(request)
