"""What a person does at the table: moves, gets ready, asks for a hint, chats and leaves."""

import unicodedata

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bots.registry import split_name
from emptyseat.coordinator.table import clock
from emptyseat.coordinator.table.bots import bot_request
from emptyseat.coordinator.table.messages import AskHint, Chat
from emptyseat.coordinator.table.requests.dispatch import HowToAnswer, Sender, done, serves_a_seat
from emptyseat.errors import IllegalMove, UnreadableMove


@serves_a_seat
def move(action: says.Move, sender: Sender) -> HowToAnswer:
    seat, state = sender.seat, sender.state
    again = seat.last_move is not None and seat.last_move[0] == action.turn
    if again and seat.last_move and action.move in (seat.last_move[1], seat.last_spelling):
        return done(action)
    # Where seats choose at the same time, others' moves may have moved the table's turn on.
    turn, wait = len(state.stored.moves), clock.find(state.stored, sender.number, "move")
    in_time = (wait.turn if wait else turn) <= action.turn <= turn
    if not in_time and action.turn != state.movers().get(sender.number):
        if again:
            raise Refused("stale_turn", f"you have made another move in turn {action.turn}")
        raise Refused("stale_turn", f"this is turn {turn}, not turn {action.turn}")
    _check_turn(sender)
    try:
        spelling = state.play(sender.number, action.move)
    except UnreadableMove as error:
        raise Refused("unreadable_move", str(error)) from None
    except IllegalMove as error:
        raise Refused("illegal_move", str(error), error.rule) from None
    seat.last_move, seat.timeouts = (action.turn, action.move), 0
    seat.last_spelling = None if spelling == action.move else spelling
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
    ask = AskHint(level, bot_request(state, sender.number, bot, level), action.id)
    return lambda: ask


@serves_a_seat
def say(action: says.Say, sender: Sender) -> HowToAnswer:
    state, chat = sender.state, Chat(sender.number, action.text)
    if not state.stored.settings.chat:
        raise Refused("forbidden", "this table doesn't allow chat")
    if all(unicodedata.category(letter)[0] in "CZ" for letter in action.text):
        raise Refused("bad_request", "text: it has nothing but blanks")
    said = state.said.setdefault(sender.seat.stay, [])
    return sender.once(action, said, lambda: state.effects.append(chat))


@serves_a_seat
def leave(action: says.Leave | says.GiveUp, sender: Sender) -> HowToAnswer:
    sender.state.leave(sender.number, forfeit=isinstance(action, says.GiveUp))
    return done(action)


def _check_turn(sender: Sender) -> None:
    if sender.seat.played_by:
        raise Refused("not_your_turn", "you play from the next deal")
    if sender.number not in sender.state.movers():
        mover = sender.state.to_move
        whose = "nobody" if mover is None else f"seat {mover}"
        raise Refused("not_your_turn", f"{whose} is to move")
