"""What each request from a seat's socket does, and how it is answered."""

from typing import assert_never

import msgspec

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bots.registry import split_name
from emptyseat.bus.requests import AtSeat, Connect, Drop
from emptyseat.coordinator.table import arranging, seating
from emptyseat.coordinator.table.bot_turn import bot_request
from emptyseat.coordinator.table.messages import AskHint, Chat, Effect, Reply
from emptyseat.coordinator.table.presence import Link
from emptyseat.coordinator.table.stages import TableState
from emptyseat.coordinator.table.updates import updates
from emptyseat.errors import IllegalMove, UnreadableMove
from emptyseat.stored.table import Seat


def apply(state: TableState, request: AtSeat, now: float) -> bool:
    """Raises Refused or BadInput. False for chat that has been passed on before."""
    action, presence = request.action, state.presence
    if isinstance(action, says.DEPARTURES) and presence.seat_of(request.claim) is None:
        return True  # A repeat: the first freed the seat.
    number = _seat_of(state, request)
    link = presence.links[number]
    ours = link.connection in (None, request.connection)
    if isinstance(action, Drop):
        if ours:
            presence.drop(number, now, our_fault=action.our_fault)
    elif not ours and not _takes_over(action, link):
        raise Refused("replaced", "a newer connection has this seat")
    elif isinstance(action, Connect):
        # A gateway whose clock is ahead mustn't keep the player's next connection out.
        link = Link(request.connection, action.gateway, min(action.opened_at, now))
        presence.connect(number, link, state.awaited(), now)
        if action.stirred or not action.resuming:
            presence.stir(number, now)
    else:
        presence.stir(number, now)
        return _person_says(state, number, request, action, now)
    return True


def answer(state: TableState, request: AtSeat, *, repeat: bool) -> list[Effect]:
    match request.action:
        case Connect(since_turn=since_turn):
            channel = state.stored.channel(_seat_of(state, request))
            first = updates(state, [channel], with_news=True, since_turn=since_turn, greeting=True)
            return [Reply(msgspec.Raw(first[channel]))]
        case Drop():
            return [Reply()]
        case says.AskHint(id=id):
            return [_hint(state, _seat_of(state, request), id)]
        case says.Say(id=id, text=text) if not repeat:
            return [Chat(_seat_of(state, request), text), Reply(says.Done(id))]
        case action:
            return [Reply(says.Done(action.id))]


def _seat_of(state: TableState, request: AtSeat) -> int:
    if (number := state.presence.seat_of(request.claim)) is None:
        raise Refused("unauthorized", "this token's holder has left the table, or been removed")
    return number


def _takes_over(action: object, link: Link) -> bool:
    """Whether this is a hello that replaces the seat's connection. Some gateways give no time."""
    if not isinstance(action, Connect) or action.resuming:
        return False
    return not 0 < action.opened_at < link.opened_at


def _person_says(
    state: TableState, number: int, request: AtSeat, action: says.Action, now: float
) -> bool:
    seat = state.stored.seat(number)
    if seat.player is None:
        raise Refused("forbidden", "this is a bot's seat, which can only be watched")
    if seat.gone and not isinstance(action, says.DEPARTURES):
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
            arranging.add_bot(state, number, request, action)
        case says.Sit() | says.Swap() | says.Remove():
            arranging.arrange(state, number, request, action)
        case says.Say():
            return _say(state, request)
        case says.Leave() | says.GiveUp():
            state.leave(number, forfeit=isinstance(action, says.GiveUp))
        case says.AskHint():
            if not state.stored.settings.hints:
                raise Refused("forbidden", "this table doesn't allow hints")
        case _:
            assert_never(action)
    return True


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
    seat.last_move, seat.timeouts = (move.turn, move.move), 0


def _check_turn(state: TableState, number: int) -> None:
    if state.to_move != number:
        whose = "nobody" if state.to_move is None else f"seat {state.to_move}"
        raise Refused("not_your_turn", f"{whose} is to move")


def _hint(state: TableState, number: int, id: int | None) -> AskHint:
    _check_turn(state, number)
    bot = state.stored.settings.stand_in
    assert bot is not None
    level = state.policy.levels.timing(state.stored.game, split_name(bot)[0])
    if level.outside:  # It was ours when the table was set.
        raise Refused("conflict", "the table's stand-in is now an outside bot, and gives no hints")
    return AskHint(level, bot_request(state, number, bot, level), id)


def _salt(state: TableState, seat: Seat, text: str) -> None:
    salt = dealing.read_seat_salt(text, "the salt").hex()
    if salt != seat.salt:
        seating.check_open(state.stored)
        seat.salt = salt


def _say(state: TableState, request: AtSeat) -> bool:
    if not state.stored.settings.chat:
        raise Refused("forbidden", "this table doesn't allow chat")
    if request.repeats(state.said.get(request.claim.channel)):
        return False
    state.said[request.claim.channel] = request.connection, request.serial
    return True
