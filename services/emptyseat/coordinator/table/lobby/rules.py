"""The rules of a lobby: who may join, how friends arrange their seats, and when play begins."""

from collections.abc import Iterator
from functools import partial

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Join, JoinMatch
from emptyseat.coordinator.table import clock
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.requests.dispatch import (
    HowToAnswer,
    Sender,
    done,
    serves,
    serves_a_seat,
)
from emptyseat.coordinator.table.state import Alarm, TableState
from emptyseat.coordinator.table.updates import admission_of
from emptyseat.errors import BadInput
from emptyseat.stored.table import Seat, StoredTable

# What a lobby does by itself.


def alarms(state: TableState) -> Iterator[Alarm]:
    stored, policy = state.stored, state.policy
    if (lobby := stored.lobby) is None:
        return
    yield lobby.closes_at, partial(state.close, "abandoned")
    if lobby.bots_at is not None and None in stored.seats:
        yield lobby.bots_at, partial(seats.fill_with_bots, stored, policy.levels, policy.random)
    if can_start(stored):
        yield state.all_ready_at(), partial(state.enter, "playing")


def can_start(stored: StoredTable) -> bool:
    """Whether the table would deal, once people are ready or have had their time to be."""
    people = stored.people().values()
    if None in stored.seats or not any(seat.awaited for seat in people):
        return False
    if stored.origin.rematch_of and not all(seat.ready for seat in people):
        return False
    if stored.settings.wait_for_host and stored.host is not None:
        return stored.seat(stored.host).status == "present"
    return True


def end_hold(state: TableState, number: int) -> None:
    """Stops waiting for someone. Strangers in a quick match's lobby keep no empty chair."""
    stored = state.stored
    if stored.lobby and stored.quick_match and not stored.origin.rematch_of:
        state.leave(number)
    else:
        stored.seat(number).status = "away"


# Joining.


@serves
def join(request: Join, state: TableState) -> HowToAnswer:
    number = state.stored.sitting(request.player.id)
    if number is None:
        seats.seat_person(state.stored, request.player, state.policy.random, request.seat)
    elif request.seat not in (None, number):
        raise Refused("conflict", f"that player already has seat {number}")
    return lambda: admission_of(state, [request.player.id])


@serves
def join_match(request: JoinMatch, state: TableState) -> HowToAnswer:
    stored, ids = state.stored, [player.id for player in request.players]
    seated = [number for number in map(stored.sitting, ids) if number is not None]
    if len(seated) < len(ids) or not seats.together(stored, seated):
        seats.check_open(stored)
        if seated:
            raise Refused.of(seats.PARTY_SPLIT)
        seats.seat_party(stored, request.players, state.policy.random, request.reserved)
    return lambda: admission_of(state, ids)


@serves_a_seat
def salt(action: says.Salt, sender: Sender) -> HowToAnswer:
    if (given := dealing.read_seat_salt(action.salt, "the salt").hex()) != sender.seat.salt:
        seats.check_open(sender.state.stored)
        sender.seat.salt = given
    return done(action)


# Arranging the seats.


@serves_a_seat
def arrange(
    action: says.AddBot | says.Sit | says.Swap | says.Remove, sender: Sender
) -> HowToAnswer:
    return sender.once(action, sender.seat.arranged, partial(_arrange, action, sender))


def _arrange(action: says.AddBot | says.Sit | says.Swap | says.Remove, sender: Sender) -> None:
    if isinstance(action, says.AddBot):
        _add_bot(action, sender)
    elif sender.state.stored.quick_match:
        raise Refused("forbidden", "seats can't be changed in a quick match")
    elif isinstance(action, says.Sit):
        _sit(action.seat, sender)
    elif isinstance(action, says.Swap):
        _swap(action.seats, sender)
    else:
        _remove(action.seat, sender)


def _add_bot(action: says.AddBot, sender: Sender) -> None:
    stored = sender.state.stored
    _check_host(sender, "add a bot")
    sender.state.policy.levels.check_seatable(stored.game, action.bot)
    seats.seat_bot(stored, Seat(bot=action.bot, name=action.name), action.seat)


def _sit(number: int, sender: Sender) -> None:
    if number != sender.number:
        seats.check_open(stored := sender.state.stored)
        if number in stored.people():
            raise Refused("conflict", f"seat {number} is taken by a person, whom the host can move")
        _change_places(stored, sender.number, number)


def _swap(numbers: tuple[int, int], sender: Sender) -> None:
    seats.check_open(sender.state.stored)
    _check_host(sender, "swap seats")
    _change_places(sender.state.stored, *numbers)


def _remove(number: int, sender: Sender) -> None:
    seats.check_open(stored := sender.state.stored)
    _check_host(sender, "remove someone")
    seats.check_exists(stored, number)
    if (seat := stored.seats[number]) is None:
        raise Refused("conflict", f"seat {number} is empty")
    if number == stored.host:
        raise BadInput(f"seat {number} is your own: to give it up, leave")
    if seat.player is None:
        seats.free_seat(stored, number)
    else:
        seats.bar(stored, seat.player.id)
        sender.state.leave(number)


def _check_host(sender: Sender, deed: str) -> None:
    if sender.number != sender.state.stored.host:
        raise Refused("forbidden", f"only the host may {deed}")


def _change_places(stored: StoredTable, first: int, second: int) -> None:
    other = {first: second, second: first}
    for number in other:
        seats.check_exists(stored, number)
    if first == second:
        raise BadInput(f"a swap takes two seats, and both of these are seat {first}")
    for number, seat in stored.people().items():
        if number in other:
            seat.channel, seat.ready = stored.channel(number), False
    stored.seats[first], stored.seats[second] = stored.seats[second], stored.seats[first]
    if stored.host is not None:
        stored.host = other.get(stored.host, stored.host)
    clock.change_places(stored, other)
