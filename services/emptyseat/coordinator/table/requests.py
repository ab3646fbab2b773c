"""What each request does to a table. One that is refused changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

import msgspec

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import Player
from emptyseat.bus import requests
from emptyseat.bus.requests import Admission, AtSeat, Claim, Create, TableRequest
from emptyseat.coordinator.table import lobby
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.stages import Table
from emptyseat.coordinator.table.stored import Seat
from emptyseat.coordinator.table.updates import describe, updates
from emptyseat.errors import IllegalMove, UnreadableMove


@dataclass(frozen=True)
class HintWanted:
    """The result is a bot's to give, and the table doesn't wait for it."""

    seat: int
    id: int | None


Result = Callable[[], object]
"""Called once any change is stored, so that the result shows nothing that isn't."""


def act(table: Table, request: TableRequest | Create, levels: Levels, now: float) -> Result:
    """Raises Refused or BadInput."""
    stored = table.stored
    match request:
        case AtSeat():
            return _at_seat(table, request, levels, now)
        case Create():
            return _created(table, request)
        case requests.Join(player):
            return _admission(table, [_join(table, player, now)])
        case requests.FindSeat(player_id):
            return _admission(table, [_find_seat(table, player_id)])
        case requests.Remove(player_id):
            if (number := lobby.seat_of(stored, player_id)) is not None:
                table.leave(number, forfeit=False)
        case requests.Close():
            table.close("closed_by_studio")
        case requests.ReadRecord():
            if stored.stage == "ending":
                raise Refused("unavailable", "the table is waiting for the dealer's reveal")
            if stored.seed is None:
                raise Refused(
                    "conflict", "its seed is lost" if stored.over else "it isn't finished"
                )
            return stored.record
    return lambda: describe(table)


def _created(table: Table, create: Create) -> Result:
    """The answer to the request that made this table, the first time or any other."""
    if lobby.digest(create) != table.stored.order:
        raise Refused("conflict", "that request_id was used for a different request")
    if create.order.host is not None:
        return _admission(table, [_find_seat(table, create.order.host.id)])
    return _admission(table, list(table.links) if create.order.watch else [])


def _admission(table: Table, numbers: list[int]) -> Result:
    claims = [Claim(number, table.seat(number).stay) for number in numbers]
    return lambda: Admission(describe(table), claims)


def _join(table: Table, player: Player, now: float) -> int:
    number = lobby.seat_of(table.stored, player.id)
    if number is None or table.seat(number).gone or table.stored.over:
        number = lobby.seat_person(table.stored, player)
        table.arrived(number, now)
    return number


def _find_seat(table: Table, player_id: str) -> int:
    number = lobby.seat_of(table.stored, player_id)
    if number is None:
        raise Refused("not_found", "that player has no seat at this table")
    return number


def _at_seat(table: Table, request: AtSeat, levels: Levels, now: float) -> Result:
    number, action = request.claim.seat, request.action
    if number not in table.links or table.seat(number).stay != request.claim.stay:
        if isinstance(action, says.Leave | says.GiveUp):
            return lambda: says.Done(action.id)  # A repeat: the first freed the seat.
        raise Refused("unauthorized", "this token's seat has been given up")
    ours = table.links[number].connection in (None, request.connection)
    if isinstance(action, requests.Drop):
        if ours:
            table.drop(number, now, our_fault=action.our_fault)
        return lambda: None
    if not ours and (not isinstance(action, requests.Connect) or action.resuming):
        raise Refused("replaced", "a newer connection has this seat")
    if isinstance(action, requests.Connect):
        table.connect(number, request.connection, action.gateway, now)
        return lambda: msgspec.Raw(updates(table, [number], with_news=True)[number])
    if table.seat(number).player is None:
        raise Refused("forbidden", "this is a bot's seat, which can only be watched")
    return _person_says(table, request, action, levels, now)


def _person_says(
    table: Table, request: AtSeat, action: says.Action, levels: Levels, now: float
) -> Result:
    number = request.claim.seat
    if table.seat(number).gone and not isinstance(action, says.Leave | says.GiveUp):
        raise Refused("forbidden", "you have left this table")
    match action:
        case says.Move():
            _move(table, number, action, now)
        case says.Ready():
            _ready(table, number)
        case says.Salt():
            _salt(table, number, action.salt)
        case says.AddBot():
            _add_bot(table, request, action.bot, levels)
        case says.Leave() | says.GiveUp():
            table.leave(number, forfeit=isinstance(action, says.GiveUp))
        case says.AskHint():
            if not table.stored.settings.hints:
                raise Refused("forbidden", "this table doesn't allow hints")
            _check_turn(table, number)
            return lambda: HintWanted(number, action.id)
        case _:
            assert_never(action)
    return lambda: says.Done(action.id)


def _move(table: Table, number: int, move: says.Move, now: float) -> None:
    seat, moves = table.seat(number), table.stored.moves
    if seat.last_move and seat.last_move[0] == move.turn:
        if move.move in (seat.last_move[1], moves[move.turn]):
            return
        raise Refused("stale_turn", f"you have made another move in turn {move.turn}")
    if move.turn != len(moves):
        raise Refused("stale_turn", f"this is turn {len(moves)}, not turn {move.turn}")
    _check_turn(table, number)
    try:
        table.play(move.move, now, forced=False)
    except UnreadableMove as error:
        raise Refused("unreadable_move", str(error)) from None
    except IllegalMove as error:
        raise Refused("illegal_move", str(error)) from None
    seat.last_move = (move.turn, move.move)


def _check_turn(table: Table, number: int) -> None:
    if table.to_move != number:
        whose = "nobody" if table.to_move is None else f"seat {table.to_move}"
        raise Refused("not_your_turn", f"{whose} is to move")


def _ready(table: Table, number: int) -> None:
    """It is no error to say so after the wait has ended: the two can cross."""
    if table.stored.stage in ("lobby", "between_hands") and not table.seat(number).ready:
        table.seat(number).ready = table.changed = True


def _salt(table: Table, number: int, text: str) -> None:
    salt = dealing.read_seat_salt(text, "the salt").hex()
    if salt != table.seat(number).salt:
        lobby.check_open(table.stored)
        table.seat(number).salt, table.changed = salt, True


def _add_bot(table: Table, request: AtSeat, name: str, levels: Levels) -> None:
    stored, added_by = table.stored, f"{request.connection}.{request.serial}"
    if any(seat and seat.added_by == added_by for seat in stored.seats):
        return
    if request.claim.seat != stored.host:
        raise Refused("forbidden", "only the host may add a bot")
    levels.check_seatable(stored.game, name)
    lobby.seat_bot(stored, Seat(bot=name, added_by=added_by))
    table.changed = True
