"""What a person does at the table: moves, gets ready, asks for a hint, chats and leaves."""

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bots.registry import split_name
from emptyseat.coordinator.table.bots import bot_request
from emptyseat.coordinator.table.messages import AskHint, Chat
from emptyseat.coordinator.table.requests.dispatch import HowToAnswer, Sender, done, serves_a_seat
from emptyseat.errors import IllegalMove, UnreadableMove


@serves_a_seat
def move(action: says.Move, sender: Sender) -> HowToAnswer:
    seat, moves = sender.seat, sender.state.stored.moves
    if seat.last_move and seat.last_move[0] == action.turn:
        if action.move in (seat.last_move[1], moves[action.turn]):
            return done(action)
        raise Refused("stale_turn", f"you have made another move in turn {action.turn}")
    if action.turn != len(moves):
        raise Refused("stale_turn", f"this is turn {len(moves)}, not turn {action.turn}")
    _check_turn(sender)
    try:
        sender.state.play(action.move)
    except UnreadableMove as error:
        raise Refused("unreadable_move", str(error)) from None
    except IllegalMove as error:
        raise Refused("illegal_move", str(error), error.rule) from None
    seat.last_move, seat.timeouts = (action.turn, action.move), 0
    return done(action)


@serves_a_seat
def ready(action: says.Ready, sender: Sender) -> HowToAnswer:
    # It is no error to say so after the wait has ended: the two can cross.
    sender.seat.ready |= sender.state.stored.stage in ("lobby", "between_hands")
    return done(action)


@serves_a_seat
def hint(action: says.AskHint, sender: Sender) -> HowToAnswer:
    state, bot = sender.state, sender.state.stored.settings.stand_in
    if not state.stored.settings.hints:
        raise Refused("forbidden", "this table doesn't allow hints")
    _check_turn(sender)
    assert bot is not None
    level = state.policy.levels.timing(state.stored.game, split_name(bot)[0])
    if level.outside:  # It was ours when the table was set.
        raise Refused("conflict", "the table's stand-in is now an outside bot, and gives no hints")
    return lambda: AskHint(level, bot_request(state, sender.number, bot, level), action.id)


@serves_a_seat
def say(action: says.Say, sender: Sender) -> HowToAnswer:
    state, chat = sender.state, Chat(sender.number, action.text)
    if not state.stored.settings.chat:
        raise Refused("forbidden", "this table doesn't allow chat")
    said = state.said.setdefault(sender.seat.stay, [])
    return sender.once(action, said, lambda: state.effects.append(chat))


@serves_a_seat
def leave(action: says.Leave | says.GiveUp, sender: Sender) -> HowToAnswer:
    sender.state.leave(sender.number, forfeit=isinstance(action, says.GiveUp))
    return done(action)


def _check_turn(sender: Sender) -> None:
    if sender.number not in sender.state.movers():
        mover = sender.state.to_move
        whose = "nobody" if mover is None else f"seat {mover}"
        raise Refused("not_your_turn", f"{whose} is to move")
