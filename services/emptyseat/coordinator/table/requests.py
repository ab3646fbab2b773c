"""What each request does to a table, and how it is answered."""

from typing import assert_never

import msgspec

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused, problem_of
from emptyseat.api.tables import Player
from emptyseat.bots.registry import split_name
from emptyseat.bus import requests
from emptyseat.bus.requests import Admission, AtSeat, Claim, Create
from emptyseat.coordinator.table import lobby
from emptyseat.coordinator.table.bot_turn import bot_request
from emptyseat.coordinator.table.messages import AskHint, Reply, Request
from emptyseat.coordinator.table.presence import Link
from emptyseat.coordinator.table.stages import TableState
from emptyseat.coordinator.table.updates import describe, updates
from emptyseat.errors import BadInput, IllegalMove, UnreadableMove
from emptyseat.stored.table import Seat, StoredTable


def apply(state: TableState, request: Request, now: float) -> Reply | None:
    """Makes the request's change, or returns its refusal and changes nothing."""
    try:
        _apply(state, request, now)
    except (Refused, BadInput) as error:
        return Reply(refusal=problem_of(error))
    return None


def answer(state: TableState, request: Request) -> Reply | AskHint:
    """Answers a request that has been applied, from the table as it now is."""
    try:
        return _answer(state, request)
    except Refused as refused:
        return Reply(refusal=refused.problem)


def _apply(state: TableState, request: Request, now: float) -> None:
    stored = state.stored
    match request:
        case AtSeat():
            _at_seat(state, request, now)
        case Create():  # The table exists by now, whether this request made it or is a repeat.
            if lobby.digest(request) != stored.order:
                raise Refused("conflict", "that request_id was used for a different request")
        case requests.Join(player):
            _join(state, player, now)
        case requests.Remove(player_id):
            if (number := lobby.seat_of(stored, player_id)) is not None:
                state.leave(number, forfeit=False)
        case requests.Close():
            state.close("closed_by_studio")
        case requests.Erase(player_id) if stored.stage != "finished":
            _erase(stored, player_id)


def _answer(state: TableState, request: Request) -> Reply | AskHint:
    stored = state.stored
    match request:
        case AtSeat(claim, action=requests.Connect()):
            return Reply(msgspec.Raw(updates(state, [claim.seat], with_news=True)[claim.seat]))
        case AtSeat(action=requests.Drop()):
            return Reply()
        case AtSeat(claim, action=says.AskHint(id=id)):
            return _hint(state, claim.seat, id)
        case AtSeat(action=says.FromPlayer(id=id)):
            return Reply(says.Done(id))
        case Create(order) if order.host is None:
            return _admission(state, list(state.presence.links) if order.watch else [])
        case Create(order) if order.host is not None:
            return _admission(state, [_find_seat(state, order.host.id)])
        case requests.Join(Player(id=player_id)) | requests.FindSeat(player_id):
            return _admission(state, [_find_seat(state, player_id)])
        case requests.ReadRecord():
            if stored.stage == "ending":
                raise Refused("unavailable", "the table is waiting for the dealer's reveal")
            if stored.seed is None:
                why = "its seed is lost" if stored.over else "it isn't finished"
                raise Refused("conflict", why)
            return Reply(stored.record())
    return Reply(describe(state))


def _admission(state: TableState, numbers: list[int]) -> Reply:
    claims = [Claim(number, state.stored.seat(number).stay) for number in numbers]
    return Reply(Admission(describe(state), claims))


def _join(state: TableState, player: Player, now: float) -> None:
    number = lobby.seat_of(state.stored, player.id)
    if number is None or state.stored.seat(number).gone or state.stored.over:
        state.presence.expect(lobby.seat_person(state.stored, player, state.policy.random), now)


def _erase(stored: StoredTable, player_id: str) -> None:
    if stored.over:  # Its players' forms may be being written.
        raise Refused("unavailable", "one of the player's tables is ending")
    number = lobby.seat_of(stored, player_id)
    if number is not None and not stored.seat(number).gone:
        raise Refused("conflict", f"the player still sits at the live table {stored.id}")
    stored.erase(player_id)


def _find_seat(state: TableState, player_id: str) -> int:
    number = lobby.seat_of(state.stored, player_id)
    if number is None:
        raise Refused("not_found", "that player has no seat at this table")
    return number


def _at_seat(state: TableState, request: AtSeat, now: float) -> None:
    number, action, presence = request.claim.seat, request.action, state.presence
    if number not in presence.links or state.stored.seat(number).stay != request.claim.stay:
        if isinstance(action, says.Leave | says.GiveUp):
            return  # A repeat: the first freed the seat.
        raise Refused("unauthorized", "this token's seat has been given up")
    link = presence.links[number]
    ours = link.connection in (None, request.connection)
    if isinstance(action, requests.Drop):
        if ours:
            presence.drop(number, now, our_fault=action.our_fault)
    elif not ours and not _takes_over(action, link):
        raise Refused("replaced", "a newer connection has this seat")
    elif isinstance(action, requests.Connect):
        # A gateway whose clock is ahead mustn't keep the player's next connection out.
        link = Link(request.connection, action.gateway, min(action.opened_at, now))
        presence.connect(number, link, state.awaited(), now)
    else:
        _person_says(state, request, action, now)


def _takes_over(action: object, link: Link) -> bool:
    """Whether this is a hello that replaces the seat's connection. Some gateways give no time."""
    if not isinstance(action, requests.Connect) or action.resuming:
        return False
    return not 0 < action.opened_at < link.opened_at


def _person_says(state: TableState, request: AtSeat, action: says.Action, now: float) -> None:
    number = request.claim.seat
    seat = state.stored.seat(number)
    if seat.player is None:
        raise Refused("forbidden", "this is a bot's seat, which can only be watched")
    if seat.gone and not isinstance(action, says.Leave | says.GiveUp):
        raise Refused("forbidden", "you have left this table")
    match action:
        case says.Move():
            _move(state, number, action, now)
        case says.Ready():
            # It is no error to say so after the wait has ended: the two can cross.
            seat.ready |= state.stored.stage in ("lobby", "between_hands")
        case says.Salt():
            _salt(state, seat, action.salt)
        case says.AddBot():
            _add_bot(state, request, action.bot)
        case says.Leave() | says.GiveUp():
            state.leave(number, forfeit=isinstance(action, says.GiveUp))
        case says.AskHint():
            if not state.stored.settings.hints:
                raise Refused("forbidden", "this table doesn't allow hints")
        case _:
            assert_never(action)


def _move(state: TableState, number: int, move: says.Move, now: float) -> None:
    seat, moves = state.stored.seat(number), state.stored.moves
    if seat.last_move and seat.last_move[0] == move.turn:
        if move.move in (seat.last_move[1], moves[move.turn]):
            return
        raise Refused("stale_turn", f"you have made another move in turn {move.turn}")
    if move.turn != len(moves):
        raise Refused("stale_turn", f"this is turn {len(moves)}, not turn {move.turn}")
    _check_turn(state, number)
    try:
        state.play(move.move, now, forced=False)
    except UnreadableMove as error:
        raise Refused("unreadable_move", str(error)) from None
    except IllegalMove as error:
        raise Refused("illegal_move", str(error), error.rule) from None
    seat.last_move = (move.turn, move.move)


def _check_turn(state: TableState, number: int) -> None:
    if state.to_move != number:
        whose = "nobody" if state.to_move is None else f"seat {state.to_move}"
        raise Refused("not_your_turn", f"{whose} is to move")


def _hint(state: TableState, number: int, id: int | None) -> AskHint:
    _check_turn(state, number)
    bot = state.stored.settings.stand_in
    assert bot is not None
    level = state.policy.levels.timing(state.stored.game, split_name(bot)[0])
    return AskHint(level, bot_request(state, number, bot, level), id)


def _salt(state: TableState, seat: Seat, text: str) -> None:
    salt = dealing.read_seat_salt(text, "the salt").hex()
    if salt != seat.salt:
        lobby.check_open(state.stored)
        seat.salt = salt


def _add_bot(state: TableState, request: AtSeat, name: str) -> None:
    stored, added_by = state.stored, f"{request.connection}.{request.serial}"
    if any(seat and seat.added_by == added_by for seat in stored.seats):
        return
    if request.claim.seat != stored.host:
        raise Refused("forbidden", "only the host may add a bot")
    state.policy.levels.check_seatable(stored.game, name)
    lobby.seat_bot(stored, Seat(bot=name, added_by=added_by))
