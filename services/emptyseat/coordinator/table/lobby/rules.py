"""The rules of a lobby: who may join, how friends arrange their seats, and when play begins."""

from collections.abc import Callable, Iterator
from functools import partial, wraps
from typing import TypeVar

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import EndSearch, Join, JoinMatch
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.messages import Answer
from emptyseat.coordinator.table.requests.dispatch import (
    HowToAnswer,
    Sender,
    done,
    serves,
    serves_a_seat,
)
from emptyseat.coordinator.table.state import AT_ONCE, Alarm, TableState
from emptyseat.coordinator.table.updates import admission_of
from emptyseat.errors import BadInput
from emptyseat.stored.table import Lobby, Seat, StoredTable

A = TypeVar("A", bound=says.Request)

# What a lobby does by itself.


def alarms(state: TableState) -> Iterator[Alarm]:
    """When a lobby closes, changes its host, seats bots and begins play."""
    stored, lobby = state.stored, seats.check_open(state.stored)
    if lobby.starts_at is not None:
        yield lobby.starts_at, partial(_begin_on_time, state)
        return
    yield lobby.closes_at, partial(state.close, "abandoned")
    if (host := _rightful_host(stored, lobby)) != stored.host:
        yield AT_ONCE, partial(setattr, stored, "host", host)
    if lobby.bots_at is not None and None in stored.seats:
        yield lobby.bots_at, partial(_end_the_wait, state, lobby)
    if counts_down(stored):
        yield state.all_ready_at(), partial(_begin_play, state)


def counts_down(stored: StoredTable) -> bool:
    """Whether the table would deal, once people are ready or have had their time to be."""
    people = stored.people().values()
    if None in stored.seats or not any(seat.awaited for seat in people):
        return False
    if stored.lobby and stored.lobby.starts_at is not None:
        return False
    if seats.needs_every_ready(stored) and not all(seat.ready for seat in people):
        return False
    if stored.settings.wait_for_host and stored.host is not None:
        return stored.seat(stored.host).status == "present"
    return True


def _rightful_host(stored: StoredTable, lobby: Lobby) -> int | None:
    """Who should be host: the creator if present, or else someone present if the host is away."""
    if stored.host is None:
        return None
    there = [number for number, seat in stored.people().items() if seat.status == "present"]
    if (creator := stored.seat_of_stay(lobby.creator or "")) in there:
        return creator
    waits_for_them = stored.settings.wait_for_host and not stored.origin.rematch_of
    hands_over = there and stored.seat(stored.host).status == "away" and not waits_for_them
    return there[0] if hands_over else stored.host


def _end_the_wait(state: TableState, lobby: Lobby) -> None:
    if len(state.stored.people()) < lobby.min_people:
        state.close("no_match")
    else:
        seats.fill_with_bots(state.stored, state.policy.levels, state.policy.random)


def _begin_on_time(state: TableState) -> None:
    """Begins play at `starts_at`. Nobody is a no-show while an outage of ours may be the cause."""
    presence, hold_seconds = state.presence, state.stored.settings.hold_seconds
    if presence.gateways_down or state.now < presence.outage_ended + hold_seconds:
        for number, seat in state.stored.people().items():
            if seat.status == "away":
                presence.hold_for_our_fault(number, state.now)
    _begin_play(state)


def _begin_play(state: TableState) -> None:
    """Leaves the lobby. Strangers' seats are shuffled, so that nobody picks a partner by timing."""
    stored = state.stored
    if not stored.settings.drop_in:
        stored.barred = []
    party = any(seat.party for seat in stored.people().values())
    if stored.quick_match and not (party or stored.origin.rematch_of):
        stored.seating = []
    state.enter("playing")


def end_hold(state: TableState, number: int) -> None:
    """Stops waiting for someone. Strangers in a quick match's lobby keep no empty chair."""
    stored = state.stored
    if stored.lobby and stored.quick_match and not stored.origin.rematch_of:
        state.leave(number)
    else:
        stored.seat(number).status, stored.seat(number).ready = "away", False


# Joining.


@serves
def join(request: Join, state: TableState) -> HowToAnswer:
    number = state.stored.sitting(request.player.id)
    if number is None and _takes_drop_ins(state.stored):
        seats.drop_in(state.stored, [request.player], state.policy.random, request.seat)
    elif number is None:
        seats.seat_person(state.stored, request.player, state.policy.random, request.seat)
    elif request.seat not in (None, number):
        raise Refused("conflict", f"that player already has seat {number}")
    return lambda: admission_of(state, [request.player.id])


@serves
def join_match(request: JoinMatch, state: TableState) -> HowToAnswer:
    stored, ids = state.stored, [player.id for player in request.players]
    seated = [number for number in map(stored.sitting, ids) if number is not None]
    if len(seated) < len(ids) or not seats.together(stored, seated):
        referee = state.referee
        if not (_takes_drop_ins(stored) and referee and not referee.nearly_over()):
            seats.check_open(stored)
        if seated:
            raise Refused.of(seats.PARTY_SPLIT)
        there = {seat.player_id for seat in stored.people().values() if not seat.gone}
        if request.company is not None and not there.issubset(request.company):
            raise Refused("conflict", "someone else has sat down meanwhile")
        if stored.lobby:
            seats.seat_party(stored, request.players, state.policy.random, request.reserved)
        else:
            seats.drop_in(stored, request.players, state.policy.random, None)
    return lambda: admission_of(state, ids)


@serves
def end_search(request: EndSearch, state: TableState) -> HowToAnswer:
    """Takes out someone who has searched again, unless they have been dealt in."""
    stored = state.stored
    if (number := stored.sitting(request.player_id)) is not None:
        seat = stored.seat(number)
        if stored.lobby or seat.played_by:
            state.leave(number)
            state.presence.sockets.pop(seat.stay, None)
            stored.sent_away[seat.stay] = "searched_again"
            seat.stay = seats.new_stay(state.policy.random)  # A drop-in's seat outlasts its token.
    return Answer


def _takes_drop_ins(stored: StoredTable) -> bool:
    return stored.settings.drop_in and not (stored.lobby or stored.over)


@serves_a_seat
def salt(action: says.Salt, sender: Sender) -> HowToAnswer:
    if (given := dealing.read_seat_salt(action.salt, "the salt").hex()) != sender.seat.salt:
        seats.check_open(sender.state.stored)
        sender.seat.salt = given
    return done(action)


# Arranging the seats.


def _arranges(change: Callable[[A, Sender], None]) -> Callable[[A, Sender], HowToAnswer]:
    """Makes a request of a change to the seating: for friends only, and once however often sent."""

    @wraps(change)
    def serve(action: A, sender: Sender) -> HowToAnswer:
        if sender.state.stored.origin.kind != "friends":
            raise Refused("forbidden", "seats can be changed only at a table of friends")
        return sender.once(action, sender.seat.arranged, partial(change, action, sender))

    return serve


@serves_a_seat
@_arranges
def add_bot(action: says.AddBot, sender: Sender) -> None:
    stored = sender.state.stored
    _check_host(sender, "add a bot")
    sender.state.policy.levels.check_seatable(stored.game, action.bot)
    seats.seat_bot(stored, Seat(bot=action.bot, name=action.name), action.seat)


@serves_a_seat
@_arranges
def sit(action: says.Sit, sender: Sender) -> None:
    if (number := action.seat) != sender.number:
        seats.check_open(stored := sender.state.stored)
        if number in stored.people():
            raise Refused("conflict", f"seat {number} is taken by a person, whom the host can move")
        _change_places(stored, sender.number, number)


@serves_a_seat
@_arranges
def swap(action: says.Swap, sender: Sender) -> None:
    seats.check_open(sender.state.stored)
    _check_host(sender, "swap seats")
    _change_places(sender.state.stored, *action.seats)


@serves_a_seat
@_arranges
def remove(action: says.Remove, sender: Sender) -> None:
    stored, number = sender.state.stored, action.seat
    lobby = seats.check_open(stored)
    _check_host(sender, "remove someone")
    seats.check_exists(stored, number)
    if (seat := stored.seats[number]) is None:
        raise Refused("conflict", f"seat {number} is empty")
    if number == stored.host:
        raise BadInput(f"seat {number} is your own: to give it up, leave")
    if seat.stay == lobby.creator:
        raise Refused("forbidden", "the table's creator can't be removed")
    if seat.player is None:
        seats.free_seat(stored, number)
    else:
        seats.bar(stored, seat.player.id)
        sender.state.leave(number)


def _check_host(sender: Sender, deed: str) -> None:
    if sender.number != sender.state.stored.host:
        raise Refused("forbidden", f"only the host may {deed}")


def _change_places(stored: StoredTable, first: int, second: int) -> None:
    for number in (first, second):
        seats.check_exists(stored, number)
    if first == second:
        raise BadInput(f"a swap takes two seats, and both of these are seat {first}")
    seats.change_places(stored, {first: second, second: first})
