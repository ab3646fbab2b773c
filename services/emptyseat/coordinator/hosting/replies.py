"""Replies to requests that need a little time of their own."""

from collections.abc import Awaitable, Callable

from nats.aio.msg import Msg

from emptyseat.api.problems import Problem, Refused
from emptyseat.bus.requests import error_reply, result_reply
from emptyseat.coordinator.house import House
from emptyseat.errors import BadInput

MAX_ERRANDS = 4096
TRY_AGAIN = error_reply(Problem("unavailable", "the table's coordinator is busy or changing"))


def refusal(error: Refused | BadInput) -> bytes:
    problem = error.problem if isinstance(error, Refused) else Problem("bad_request", str(error))
    return error_reply(problem)


def run_errand(house: House, message: Msg, errand: Callable[[], Awaitable[object]]) -> None:
    """Replies with the errand's result when it comes."""

    async def run() -> None:
        try:
            reply = result_reply(await errand())
        except (Refused, BadInput) as error:
            reply = refusal(error)
        house.bus.respond(message, reply)

    if len(house.errands) < MAX_ERRANDS:
        house.errands.start(run())
    else:
        house.bus.respond(message, TRY_AGAIN)
