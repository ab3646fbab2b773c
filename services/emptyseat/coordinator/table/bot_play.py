"""Makes one table's bot moves: its own bots', and its stand-ins'."""

import math
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
import structlog

from emptyseat.api.bots import BOT_PROTOCOL, ENTROPY_BITS, BotRequest
from emptyseat.api.seat import Hint
from emptyseat.bots.bot import mix
from emptyseat.bots.registry import split_name
from emptyseat.coordinator.hosting.bot_client import BotLine
from emptyseat.coordinator.table.bot_turn import BotTurn, Level
from emptyseat.coordinator.table.referee import RulesCrashed, game_code
from emptyseat.coordinator.table.stages import Table
from emptyseat.errors import IllegalMove, UnreadableMove

log = structlog.get_logger()


class BotPlay:
    __slots__ = ("_line", "_table", "_wake", "turn")

    def __init__(self, line: BotLine, table: Table, wake: Callable[[], None]) -> None:
        """`wake` is called when an answer comes."""
        self.turn: BotTurn | None = None
        self._line = line
        self._table = table
        self._wake = wake

    def next_alarm(self) -> float:
        return self.turn.next_alarm() if self.turn else math.inf

    def mind(self, bot: str, now: float) -> BotTurn | None:
        """Does what is due in this bot's turn, and returns the turn if that was to move."""
        turn = self.turn = self.turn or self._begin_turn(bot, now)
        if turn.should_ask(now):
            self._line.ask(turn)
        elif turn.settled_at is not None and now >= turn.due and self._play(turn, now):
            self.end_turn()
            return turn
        return None

    def end_turn(self) -> None:
        if self.turn is not None:
            self._line.forget(self.turn)
            self.turn = None

    def hint(self, seat: int, id: int | None) -> Callable[[], Awaitable[Hint]]:
        """Takes the seat's view now, for a question that is put later."""
        stored = self._table.stored
        assert stored.settings.stand_in is not None
        name, character = split_name(stored.settings.stand_in)
        request = self._request(seat, self._line.level(stored.game, name), character)
        return partial(self._line.hint, stored.game, name, request, id)

    def _begin_turn(self, bot: str, now: float) -> BotTurn:
        table, stored, number = self._table, self._table.stored, self._table.to_move
        assert table.match is not None
        assert number is not None
        seat, (name, character) = table.seat(number), split_name(bot)
        level = self._line.level(stored.game, name)
        # The pause counts from the last move, so nobody sits through another after a handover
        # or a person's long silence.
        began = stored.stepped_at if seat.bot else now
        due = now if seat.awaited else stored.stepped_at + table.pause()
        turn = BotTurn(level, began, due, now, self._wake)
        with game_code():
            legal = table.match.state.legal()
        if len(legal) == 1:
            turn.settle(legal[0], now)
        else:
            request = self._request(number, level, character)
            request.deadline = turn.deadline
            request.form = stored.form or 0.0
            request.humanlike = stored.bots_at is not None
            turn.request = msgspec.json.encode(request)
        return turn

    def _play(self, turn: BotTurn, now: float) -> bool:
        table = self._table
        assert table.match is not None
        assert table.to_move is not None
        if turn.move is None:
            stored = table.stored
            log.debug("fallback_move", table=stored.id, turn=len(stored.moves), cause=turn.fallback)
            with game_code():
                table.play(table.match.state.default_move(), now, forced=True)
            return True
        try:
            table.play(turn.move, now, forced=table.seat(table.to_move).bot is None)
        except (IllegalMove, UnreadableMove) as error:
            if not turn.request:
                raise RulesCrashed from error  # The game refused the one move that it listed.
            turn.reject("illegal", now)
            return False
        return True

    def _request(self, seat: int, level: Level, character: str | None) -> BotRequest:
        """All that a bot learns of a table: the seat's own view, and nothing of the seed."""
        stored, match = self._table.stored, self._table.match
        assert match is not None
        with game_code():
            view = msgspec.Raw(msgspec.json.encode(match.state.view(seat)))
        return BotRequest(
            version=BOT_PROTOCOL,
            view=view,
            turn=len(stored.moves),
            entropy=mix(stored.entropy, seat, stored.rounds) >> 64 - ENTROPY_BITS,
            budget_ms=1000 * level.budget,
            character=character,
            table=stored.id,
        )
