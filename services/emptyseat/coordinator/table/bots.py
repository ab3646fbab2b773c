"""Moves for bots and stand-ins: begins each seat's turn, asks a worker, and plays the answer."""

import math

from emptyseat.api.bots import BOT_PROTOCOL, BotRequest, seat_entropy
from emptyseat.api.tables import PACE_SPREAD
from emptyseat.bots.registry import split_name
from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.levels import LevelTiming
from emptyseat.coordinator.table.referee import RulesCrashed
from emptyseat.coordinator.table.state import TableState
from emptyseat.errors import IllegalMove, UnreadableMove
from emptyseat.games import find_game

_USUAL_PACE_MS = 1000
GRID_SECONDS = 0.02


class Bots:
    __slots__ = ("_state", "turns")

    def __init__(self, state: TableState) -> None:
        self._state = state
        self.turns: dict[int, BotTurn] = {}
        """The turn that each seat's bot or stand-in is taking now."""

    def play_what_is_due(self) -> bool:
        """Asks each bot that should be thinking. True if it played a bot's move instead."""
        state, now, turns = self._state, self._state.now, self.turns
        movers = state.movers()
        wanted = [seat for seat in movers if now >= state.bot_moves_from(seat)]
        for seat, turn in list(turns.items()):
            if seat not in wanted or turn.number != movers[seat] or now < turn.began:
                turns.pop(seat).abandon(now)
        for seat in wanted:
            turn = turns.get(seat) or turns.setdefault(seat, _begin_turn(state, seat))
            if turn.should_ask(now):
                state.effects.append(messages.AskBot(turn))
            elif turn.settled_at is not None and now >= turn.due and _play_turn(state, seat, turn):
                del turns[seat]
                return True
        return False

    def hear(self, answered: messages.BotAnswered) -> None:
        if cause := answered.turn.hear(answered.answer, self._state.now):
            self._state.effects.append(messages.AnswerDropped(answered.turn.level, cause))

    def ask_again(self) -> None:
        """Begins afresh each turn that has no answer. Asking for the rest could cost the lease."""
        for seat in [seat for seat, turn in self.turns.items() if turn.move is None]:
            self.turns.pop(seat).abandon(self._state.now)

    def next_alarm(self) -> float:
        """When a turn next needs looking at, or a stand-in must begin one."""
        at = math.inf
        for seat in self._state.movers():
            turn = self.turns.get(seat)
            at = min(at, turn.next_alarm() if turn else self._state.bot_moves_from(seat))
        return max(at, self._state.now)

    def waiting_since(self) -> float:
        return min((max(turn.began, turn.due) for turn in self.turns.values()), default=math.inf)


def _begin_turn(state: TableState, number: int) -> BotTurn:
    stored, seat, now = state.stored, state.stored.seat(number), state.now
    bot = seat.played_by or stored.settings.stand_in
    assert state.referee is not None
    assert bot is not None
    level = state.policy.levels.timing(stored.game, split_name(bot)[0])
    # The pause counts from when the last move had been shown, so nobody sits through another
    # after a handover or a person's long silence.
    began = min(now, max(stored.stepped_at, state.unpaused_at)) if seat.played_by else now
    shown_at = max(stored.stepped_at + stored.showing, state.unpaused_at)
    due = now if seat.moves_in_person else _after(pause(state), shown_at)
    turn = BotTurn(state.movers()[number], level, began, due, now + level.deadline, stored.showing)
    legal = state.referee.legal(number, stored)
    if len(legal) == 1:
        turn.move, turn.settled_at = legal[0], now
    elif level.outside and not seat.played_by:
        # The level was ours when the table was set. An outside bot never sees a person's view.
        turn.fallback, turn.settled_at = "no_worker", now
    else:
        turn.request = request = bot_request(state, number, bot, level)
        request.form, request.humanlike = stored.form or 0.0, stored.quick_match
    return turn


def _play_turn(state: TableState, number: int, turn: BotTurn) -> bool:
    """Plays a settled turn. False if the bot's move was illegal, and so nothing was played."""
    assert state.referee is not None
    try:
        move = state.referee.default_move(number, state.stored) if turn.move is None else turn.move
        state.play(number, move, turn)
    except (IllegalMove, UnreadableMove) as error:
        if turn.move is None or not turn.request:
            raise RulesCrashed from error  # The game refused a move of its own giving.
        state.effects.append(messages.AnswerDropped(turn.level, turn.reject("illegal", state.now)))
        return False
    turn.played_at = state.now
    return True


def _after(seconds: float, start: float) -> float:
    """The end of a pause. A long one ends on a grid, so that processes wake for many at once."""
    end = start + seconds
    return round(end / GRID_SECONDS) * GRID_SECONDS if seconds > 10 * GRID_SECONDS else end


def pause(state: TableState) -> float:
    """Seconds that a bot takes over this turn, however soon it knows its move."""
    stored, uniform = state.stored, state.policy.random.uniform
    pace = stored.settings.pace_ms
    if pace is None and stored.quick_match and (own := find_game(stored.game).quick_match_pace_ms):
        return uniform(*own) / 1000
    mean = (_USUAL_PACE_MS if pace is None else pace) / 1000
    return mean and mean * uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD)


def bot_request(state: TableState, seat: int, bot: str, level: LevelTiming) -> BotRequest:
    """All that a bot learns of a table: the seat's own view, and nothing of the seed."""
    stored = state.stored
    assert state.referee is not None
    return BotRequest(
        version=BOT_PROTOCOL,
        view=state.referee.view(seat, stored),
        turn=state.movers()[seat],
        entropy=seat_entropy(stored.entropy, seat, stored.rounds),
        budget_ms=1000 * level.budget,
        character=split_name(bot)[1],
        table=stored.id,
    )
