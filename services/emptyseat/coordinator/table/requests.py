"""What each request does to a table, and how it is answered."""

from collections.abc import Iterable, Sequence

import msgspec

from emptyseat.api.problems import Problem, Refused, problem_of
from emptyseat.api.seat import DEPARTURES, Ready
from emptyseat.api.tables import Player, Removal
from emptyseat.bus import requests
from emptyseat.bus.requests import (
    Admission,
    AtSeat,
    Claim,
    Connect,
    Create,
    CreateMatch,
    CreateRematch,
)
from emptyseat.coordinator.table import lobby, rematch, seat_requests, seating
from emptyseat.coordinator.table.messages import Effect, Reply, Request
from emptyseat.coordinator.table.stages import TableState
from emptyseat.coordinator.table.updates import describe, public_update
from emptyseat.errors import BadInput


class Outcome(msgspec.Struct):
    refusal: Problem | None = None
    nothing_to_do: bool = False
    """Whether a removal found nobody, or a chat message had been passed on before."""


def arrivals(waiting: Iterable[Request]) -> list[AtSeat]:
    """The first requests, as far as they are different people's hellos and `ready`s.

    People often come together, and then one write and one round of updates serves them all.
    """
    found: dict[int, AtSeat] = {}
    for request in waiting:
        if not (isinstance(request, AtSeat) and isinstance(request.action, Connect | Ready)):
            break
        if found.setdefault(request.claim.channel, request) is not request:
            break
    return list(found.values())


def is_a_departure(request: Request) -> bool:
    return isinstance(request, AtSeat) and isinstance(request.action, DEPARTURES)


def apply(state: TableState, request: Request, now: float) -> Outcome:
    """Makes the request's change. One that is refused at most shows that its sender is back."""
    try:
        return Outcome(nothing_to_do=not _apply(state, request, now))
    except (Refused, BadInput) as error:
        return Outcome(problem_of(error))


def answer(state: TableState, request: Request, outcome: Outcome) -> list[Effect]:
    """Answers a request that has been applied, from the table as it now is."""
    if outcome.refusal:
        return [Reply(refusal=outcome.refusal)]
    try:
        if isinstance(request, AtSeat):
            return seat_requests.answer(state, request, repeat=outcome.nothing_to_do)
        return [Reply(_result(state, request, outcome))]
    except Refused as refused:
        return [Reply(refusal=refused.problem)]


def _apply(state: TableState, request: Request, now: float) -> bool:
    stored = state.stored
    match request:
        case AtSeat():
            return seat_requests.apply(state, request, now)
        case Create():  # The table exists by now, whether this request made it or is a repeat.
            lobby.check_repeat(stored, request)
        case requests.Join(player, wanted):
            _join(state, player, wanted, now)
        case requests.JoinMatch(players, reserved):
            _join_match(state, players, reserved, now)
        case requests.Remove(player_id):
            if (number := _sitting(state, player_id)) is None:
                return False
            state.leave(number, forfeit=False)
        case requests.Watch() if stored.stage != "finished":
            stored.watched = True
        case requests.Close():
            state.close("closed_by_studio")
        case requests.Erase(player_id) if stored.stage != "finished":
            _erase(state, player_id)
    return True


def _result(state: TableState, request: Request, outcome: Outcome) -> object:
    stored = state.stored
    match request:
        case CreateRematch():
            return _admission(state, sorted(state.presence.links))
        case Create(order) if order.host is None:
            return _admission(state, list(state.presence.links) if order.watch else [])
        case Create(order) if order.host is not None:
            party = request.party if isinstance(request, CreateMatch) else []
            return _admit(state, *(player.id for player in (order.host, *party)))
        case requests.Join(player):
            return _admit(state, player.id)
        case requests.FindSeat(player_id, others):
            return _admit(state, player_id, *others)
        case requests.JoinMatch(players):
            return _admit(state, *(player.id for player in players))
        case requests.Remove():
            table = msgspec.structs.asdict(describe(state))
            return Removal(**table, removed=not outcome.nothing_to_do)
        case requests.Watch(since_turn):
            return msgspec.Raw(public_update(state, with_news=True, since_turn=since_turn))
        case requests.PlanRematch():
            return rematch.plan(stored)
        case requests.ReadRecord(bots):
            if stored.stage == "ending":
                raise Refused("unavailable", "the table is waiting for the dealer's reveal")
            if stored.seed is None:
                why = "its seed is lost" if stored.over else "it isn't finished"
                raise Refused("conflict", why)
            return stored.record(bots=bots)
    return describe(state)


def _admit(state: TableState, *player_ids: str) -> Admission:
    """Admits those of them who have a seat."""
    seats = (seating.seat_of(state.stored, player_id) for player_id in player_ids)
    if not (numbers := [number for number in seats if number is not None]):
        raise Refused("not_found", "that player has no seat at this table")
    return _admission(state, numbers)


def _admission(state: TableState, numbers: list[int]) -> Admission:
    claims = [Claim(state.stored.channel(n), state.stored.seat(n).stay) for n in numbers]
    return Admission(describe(state), claims, numbers)


def _sitting(state: TableState, player_id: str) -> int | None:
    """The player's seat, unless they have left it or the table is over."""
    number = seating.seat_of(state.stored, player_id)
    gone = number is None or state.stored.seat(number).gone or state.stored.over
    return None if gone else number


def _join(state: TableState, player: Player, wanted: int | None, now: float) -> None:
    number = _sitting(state, player.id)
    if number is None:
        number = seating.seat_person(state.stored, player, state.policy.random, wanted)
        state.presence.expect(number, now)
    elif wanted not in (None, number):
        raise Refused("conflict", f"that player already has seat {number}")


def _join_match(
    state: TableState, party: Sequence[Player], reserved: Sequence[int], now: float
) -> None:
    seated = [n for player in party if (n := _sitting(state, player.id)) is not None]
    if len(seated) == len(party) and seating.together(state.stored, seated):
        return
    seating.check_open(state.stored)
    if seated:
        raise Refused.of(seating.PARTY_SPLIT)
    for number in seating.seat_party(state.stored, party, state.policy.random, reserved):
        state.presence.expect(number, now)


def _erase(state: TableState, player_id: str) -> None:
    if state.stored.over:  # Its finished copy may be being written.
        raise Refused("unavailable", "one of the player's tables is ending")
    if _sitting(state, player_id) is not None:
        raise Refused("conflict", f"the player still sits at the live table {state.stored.id}")
    state.stored.erase(player_id)
