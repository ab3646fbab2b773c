"""A table in memory, and how moves, shuffles and departures take it from stage to stage."""

import math
from collections.abc import Callable, Sequence

from emptyseat.api.seat import LastMove
from emptyseat.api.tables import Stage
from emptyseat.coordinator.table import clock, outcomes
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.messages import Effect, Moved
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.presence import Presence
from emptyseat.coordinator.table.referee import Referee
from emptyseat.games import Chance
from emptyseat.stored.table import StoredTable

Alarm = tuple[float, Callable[[], object]]
"""A time, and what the table does by itself then."""
AT_ONCE = -math.inf


class TableState:
    def __init__(
        self, stored: StoredTable, referee: Referee | None, policy: Policy, now: float
    ) -> None:
        self.stored = stored
        self.referee = referee
        """None once the table is over, if its rules crashed or its seed isn't to hand."""
        self.policy = policy
        self.now = now
        """The time of the input in hand."""
        self.effects: list[Effect] = []
        """What the input in hand has caused, to be carried out once the table is stored."""
        self.presence = Presence(stored, now)
        self.last_move: LastMove | None = None
        self.said: dict[str, list[str]] = {}
        """A digest of each of a stay's latest chat requests, to know a repeat."""
        self.unpaused_at = 0.0
        self.watched_at = -math.inf
        """When a spectator last asked for the table."""

    # What the table is waiting for.

    @property
    def to_move(self) -> int | None:
        playing = self.stored.stage == "playing"
        return self.referee.match.state.to_move if self.referee and playing else None

    @property
    def chance(self) -> Chance | None:
        playing = self.stored.stage == "playing"
        return self.referee.match.state.chance if self.referee and playing else None

    @property
    def begun(self) -> Referee | None:
        """The referee, once play has begun: with a deal or, in a game that has none, a turn."""
        stored = self.stored
        begun = stored.shuffles or stored.moves or self.to_move is not None
        return self.referee if begun else None

    def movers(self) -> Sequence[int]:
        """The seats that may move now."""
        return () if (mover := self.to_move) is None else (mover,)

    def awaited(self) -> list[int]:
        """The people whose move or word the table needs."""
        stored = self.stored
        if stored.stage == "playing":
            return [number for number in self.movers() if stored.seat(number).awaited]
        people = {} if stored.over else stored.people()
        return [number for number, seat in people.items() if seat.awaited and not seat.ready]

    def all_ready_at(self) -> float:
        """When everyone will have said ready, or have had their time to."""
        return max((clock.due(self.stored, n, "ready") for n in self.awaited()), default=AT_ONCE)

    def bot_moves_from(self, number: int) -> float:
        """From when a bot makes this mover's move: the seat's own, or a person's stand-in."""
        if self.stored.paused_at is not None:
            return math.inf
        awaited = self.stored.seat(number).awaited
        return clock.due(self.stored, number, "move") if awaited else AT_ONCE

    # Play.

    def play(self, move: str, bot: BotTurn | None = None) -> None:
        """Makes a move. Raises UnreadableMove or IllegalMove, and then changes nothing."""
        mover, referee, stored = self.to_move, self.referee, self.stored
        assert mover is not None
        assert referee is not None
        move, seen = referee.play(move)
        seat, turn = stored.seat(mover), len(stored.moves)
        if forced := bot is not None and (bot.move is None or seat.player is not None):
            stored.forced.append(turn)
            seat.forced_moves += 1
            if seat.awaited:
                self.presence.count_timeout(seat, self.now)
        elif seat.player and seat.own_moves is not None:
            seat.own_moves += 1
        if seat.player:
            clock.end(stored, mover, "move")
        self._note_the_start()
        stored.moves.append(move)
        self.last_move = LastMove(mover, seen, forced)
        self.effects.append(Moved(turn, seen, bot))
        self._after_step(referee)
        if (chance := self.chance) and chance.new_round:
            if chance.redeal and referee.match.void_deals + 1 >= self.policy.most_void_deals:
                self.close("too_many_void_deals")
            elif stored.people():
                self.enter("between_hands")

    def shuffled(self, order: Sequence[int]) -> None:
        assert self.referee is not None
        self._note_the_start()
        self.stored.shuffles.append(len(order))
        self.stored.shuffled_at.append(len(self.stored.moves))
        self.last_move = None
        self.referee.shuffled(order)
        still_showing = max(0.0, self.stored.stepped_at + self.stored.showing - self.now)
        self._after_step(self.referee, still_showing)

    def leave(self, number: int, *, forfeit: bool = False) -> None:
        """Takes a person out for good. In the lobby that frees the seat."""
        stored, seat = self.stored, self.stored.seat(number)
        if stored.over or seat.gone:
            return
        if stored.lobby:
            seats.free_seat(stored, number)
            self.presence.sockets.pop(seat.stay, None)
        else:
            seat.status = "forfeited" if forfeit else "left"
            seat.outcome = seat.outcome or seat.status
            outcomes.settle(stored, None)
        if all(seat.gone for seat in stored.people().values()):
            self.close("everyone_left")

    def close(self, reason: str) -> None:
        """Ends the table early."""
        if not self.stored.over:
            self._end(played_out=False)
            self.stored.closed = reason

    def enter(self, stage: Stage) -> None:
        """Moves on to a stage, for which nobody has yet said ready."""
        for seat in self.stored.people().values():
            seat.ready = False
        self.stored.stage, self.stored.lobby = stage, None

    def show_again(self) -> None:
        """Has the table stored and sent again, so that every gateway checks its seats."""
        if self.stored.stage != "finished":
            self.stored.revision += 1

    def _note_the_start(self) -> None:
        if not (self.stored.shuffles or self.stored.moves):
            self.stored.started_at = self.now

    def _after_step(self, referee: Referee, still_showing: float = 0.0) -> None:
        stored = self.stored
        stored.rounds, stored.stepped_at = referee.match.rounds, self.now
        stored.checkpoint = referee.checkpoint()
        if stored.settings.pace_ms != 0 and (showing := still_showing + referee.seconds_to_show()):
            stored.showing = round(showing, 3)
        else:
            stored.showing = 0.0
        if referee.match.state.finished:
            self._end(played_out=True)
        else:
            outcomes.settle(stored, referee)

    def _end(self, *, played_out: bool) -> None:
        stored = self.stored
        stored.scores = referee.scores() if (referee := self.begun) else None
        outcomes.conclude(stored, referee if played_out else None)
        stored.stage, stored.lobby, stored.paused_at = "ending", None, None
        stored.ended_at, stored.waits, stored.idle_until = self.now, [], None
