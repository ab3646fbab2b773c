"""What a studio's backend asks of a table that it has set: its state, tickets, record and end."""

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.tables import Removal
from emptyseat.bus import requests, subjects
from emptyseat.coordinator.table.lobby import creation
from emptyseat.coordinator.table.messages import Answer
from emptyseat.coordinator.table.requests.dispatch import HowToAnswer, serves
from emptyseat.coordinator.table.state import TableState
from emptyseat.coordinator.table.updates import admission, admission_of, describe


@serves
def create(request: requests.Create, state: TableState) -> HowToAnswer:
    """Answers the request that made the table, or a repeat of it."""
    creation.check_repeat(state.stored, request)
    if people := creation.people_of(request):
        return lambda: admission_of(state, people)
    return lambda: admission(state, sorted(state.stored.channels().values()))


@serves
def show(_: requests.Describe, state: TableState) -> HowToAnswer:
    return lambda: Answer(describe(state))


@serves
def find_seat(request: requests.FindSeat, state: TableState) -> HowToAnswer:
    return lambda: admission_of(state, [request.player_id, *request.party])


@serves
def remove(request: requests.Remove, state: TableState) -> HowToAnswer:
    if (number := state.stored.sitting(request.player_id)) is not None:
        state.leave(number)
    removed = number is not None
    return lambda: Answer(Removal(**msgspec.structs.asdict(describe(state)), removed=removed))


@serves
def close(_: requests.Close, state: TableState) -> HowToAnswer:
    state.close("closed_by_studio")
    return lambda: Answer(describe(state))


@serves
def erase(request: requests.Erase, state: TableState) -> HowToAnswer:
    stored = state.stored
    if stored.stage == "ending":
        raise Refused("unavailable", "one of the player's tables is ending")
    if stored.sitting(request.player_id) is not None:
        raise Refused("conflict", f"the player still sits at the live table {stored.id}")
    if not stored.over:
        stored.erase(request.player_id)
    return lambda: Answer(describe(state))


@serves
def read_record(request: requests.ReadRecord, state: TableState) -> HowToAnswer:
    stored = state.stored
    if stored.stage == "ending":
        raise Refused("unavailable", "the table is waiting for the dealer's reveal")
    if stored.seed is None:
        raise Refused("conflict", "its seed is lost" if stored.over else "it isn't finished")
    return lambda: Answer(stored.record(bots=request.bots))


@serves
def plan_rematch(_: requests.PlanRematch, state: TableState) -> HowToAnswer:
    plan = creation.plan_rematch(state.stored)
    return lambda: Answer(plan)


@serves
def rematched(_: requests.Rematched, state: TableState) -> HowToAnswer:
    state.rematch = subjects.rematch_of(state.stored.id)
    return Answer
