"""How friends arrange themselves in a lobby: `sit`, `swap`, `remove` and `add_bot`."""

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import AtSeat
from emptyseat.coordinator.table import seating
from emptyseat.coordinator.table.stages import TableState
from emptyseat.errors import BadInput
from emptyseat.stored.table import Seat, StoredTable


def arrange(
    state: TableState, number: int, request: AtSeat, action: says.Sit | says.Swap | says.Remove
) -> None:
    """Carries out the request of the person in that seat, unless it is a gateway's retry."""
    stored, seat = state.stored, state.stored.seat(number)
    if stored.quick_match:
        raise Refused("forbidden", "seats can't be changed in a quick match")
    if request.repeats(seat.arranged) or (isinstance(action, says.Sit) and action.seat == number):
        return
    seating.check_open(stored)
    match action:
        case says.Sit():
            _sit(state, number, action.seat)
        case says.Swap():
            _check_host(stored, number, "swap seats")
            _swap(state, *action.seats)
        case says.Remove():
            _check_host(stored, number, "remove someone")
            _remove(state, action.seat)
    seat.arranged = request.connection, request.serial


def add_bot(state: TableState, number: int, request: AtSeat, action: says.AddBot) -> None:
    stored, added_by = state.stored, f"{request.connection}.{request.serial}"
    if any(seat and seat.added_by == added_by for seat in stored.seats):
        return
    _check_host(stored, number, "add a bot")
    state.policy.levels.check_seatable(stored.game, action.bot)
    seating.seat_bot(stored, Seat(bot=action.bot, name=action.name, added_by=added_by), action.seat)


def _check_host(stored: StoredTable, number: int, deed: str) -> None:
    if number != stored.host:
        raise Refused("forbidden", f"only the host may {deed}")


def _sit(state: TableState, number: int, wanted: int) -> None:
    if wanted in state.stored.people():
        raise Refused("conflict", f"seat {wanted} is taken by a person, whom the host can move")
    _swap(state, number, wanted)


def _swap(state: TableState, first: int, second: int) -> None:
    stored, other = state.stored, {first: second, second: first}
    for number in other:
        seating.check_exists(stored, number)
    if first == second:
        raise BadInput(f"a swap takes two seats, and both of these are seat {first}")
    for number, seat in stored.people().items():
        if number in other:
            seat.channel, seat.ready = stored.channel(number), False
    stored.seats[first], stored.seats[second] = stored.seats[second], stored.seats[first]
    if stored.host is not None:
        stored.host = other.get(stored.host, stored.host)
    state.presence.change_places(first, second)


def _remove(state: TableState, number: int) -> None:
    stored = state.stored
    seating.check_exists(stored, number)
    if (seat := stored.seats[number]) is None:
        raise Refused("conflict", f"seat {number} is empty")
    if number == stored.host:
        raise BadInput(f"seat {number} is your own: to give it up, leave")
    if seat.player is None:
        seating.free_seat(stored, number)
    else:
        seating.bar(stored, seat.player.id)
        state.leave(number, forfeit=False)
