"""Takes each request to its function, after the checks that all of a seat's requests share."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from hashlib import blake2s

import msgspec

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused, problem_of
from emptyseat.bus.requests import AtSeat, Connect, Drop, TableRequest
from emptyseat.coordinator.table.messages import Answer, AskHint
from emptyseat.coordinator.table.state import TableState
from emptyseat.errors import BadInput
from emptyseat.stored.table import Seat

HowToAnswer = Callable[[], Answer | AskHint]
"""Called once all that the request made due has happened, to answer from the table as stored."""
REPLACED = "a newer connection has this seat"
_REQUESTS_TO_REMEMBER = 32
_FROM_THE_GATEWAY = (Connect, Drop)
_SENT_AWAY = {
    None: "this token's holder has left the table, or been removed",
    "party_left": "another player of your party has left the queue",
    "searched_again": "you have searched for another match since",
}


class Sender(msgspec.Struct):
    """Whoever sent a request from a seat's socket."""

    state: TableState
    request: AtSeat
    number: int
    seat: Seat

    @property
    def replaced(self) -> bool:
        """Whether another connection holds the seat. At a finished table, they share it."""
        socket = self.state.presence.sockets.get(self.seat.stay)
        held = socket is not None and socket.connection != self.request.connection
        return held and self.state.stored.stage != "finished"

    def once(self, action: says.Request, made: list[str], act: Callable[[], None]) -> HowToAnswer:
        """Acts, unless the request is among those already `made`, which it then joins."""
        name = action.request_id or f"{self.request.connection}.{self.request.serial}"
        if (digest := blake2s(name.encode(), digest_size=6).hexdigest()) not in made:
            act()
            made[:] = [*made, digest][-_REQUESTS_TO_REMEMBER:]
        return done(action)


@singledispatch
def _of_the_table(request: object, state: TableState) -> HowToAnswer:
    raise NotImplementedError(type(request))


@singledispatch
def _of_a_seat(action: object, sender: Sender) -> HowToAnswer:
    raise NotImplementedError(type(action))


serves, serves_a_seat = _of_the_table.register, _of_a_seat.register


def serve(request: TableRequest, state: TableState) -> HowToAnswer:
    """Carries out a request. A refused one changes nothing, except to bring its sender back."""
    try:
        if type(request) is not AtSeat:
            return _of_the_table(request, state)
        action, number = request.action, state.stored.seat_of_stay(request.claim.stay)
        if number is None or state.stored.channel(number) != request.claim.channel:
            if isinstance(action, says.DEPARTURES):
                return done(action)  # A repeat: the first freed the seat.
            why = state.stored.sent_away.get(request.claim.stay)
            raise Refused("unauthorized", _SENT_AWAY[why], why)
        sender = Sender(state, request, number, state.stored.seat(number))
        if not isinstance(action, _FROM_THE_GATEWAY):
            _check_may_speak(sender)
        return _of_a_seat(action, sender)
    except (Refused, BadInput) as error:
        refusal = Answer(refusal=problem_of(error))
        return lambda: refusal


def done(action: says.FromPlayer) -> HowToAnswer:
    return lambda: Answer(says.Done(action.id))


def _check_may_speak(sender: Sender) -> None:
    if sender.replaced:
        raise Refused("replaced", REPLACED)
    sender.state.presence.stir(sender.seat, sender.state.now)
    if sender.seat.player is None:
        raise Refused("forbidden", "this is a bot's seat, which can only be watched")
    if sender.seat.gone and not is_a_departure(sender.request):
        raise Refused("forbidden", "you have left this table")


def is_a_departure(request: TableRequest) -> bool:
    return isinstance(request, AtSeat) and isinstance(request.action, says.DEPARTURES)


def arrivals(waiting: Iterable[TableRequest]) -> list[AtSeat]:
    """The first requests, as far as they are different people's hellos and `ready`s.

    People often come together, and then one write and one round of updates serves them all.
    """
    found: dict[int, AtSeat] = {}
    for request in waiting:
        if not (isinstance(request, AtSeat) and isinstance(request.action, Connect | says.Ready)):
            break
        if found.setdefault(request.claim.channel, request) is not request:
            break
    return list(found.values())
