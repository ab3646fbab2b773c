"""A table's state, and how moves, departures and time take it from stage to stage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom

from emptyseat.api.seat import LastMove
from emptyseat.api.tables import Stage
from emptyseat.coordinator.table import lobby, outcomes, pause, seating
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.presence import Presence
from emptyseat.coordinator.table.referee import Referee
from emptyseat.games import Chance
from emptyseat.stored.table import StoredTable


@dataclass(frozen=True)
class Policy:
    """What is the same for every table of one driver."""

    levels: Levels = field(default_factory=Levels)
    random: Random = field(default_factory=SystemRandom)
    """For bots' pauses, ratings and entropy, and the names of stays. Never for a deal."""
    lobby_seconds: float = lobby.LOBBY_SECONDS
    show_within_seconds: float = 0.25
    """How long an update with no news waits for the dealer's answer, which would outdate it."""
    most_void_deals: int = 50
    most_bytes: int = 256 << 10
    """Ten times the longest match, and small enough that `verify` reads the indented record."""


class TableState:
    __slots__ = (
        "last_move",
        "now",
        "policy",
        "presence",
        "referee",
        "said",
        "stored",
        "unpaused_at",
    )

    def __init__(
        self, stored: StoredTable, referee: Referee | None, policy: Policy, now: float
    ) -> None:
        self.stored = stored
        self.referee = referee
        """None once the table is over, if its rules crashed or its seed isn't to hand."""
        self.policy = policy
        self.presence = Presence(stored, now)
        self.last_move: LastMove | None = None
        self.said: dict[int, tuple[str, int]] = {}
        """The connection and serial of each channel's latest chat, to know a repeat of it."""
        self.unpaused_at = 0.0
        self.now = now
        """The time that the table has been advanced to."""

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

    def awaited(self) -> list[int]:
        """The people whose move or word the table needs."""
        if self.stored.stage == "playing":
            mover = self.to_move
            return [mover] if mover is not None and self.stored.seat(mover).awaited else []
        if self.stored.over:
            return []
        return [n for n, seat in self.stored.people().items() if seat.awaited and not seat.ready]

    def bot_to_move(self, now: float) -> str | None:
        """The bot that should be moving now: the seat's own, or a person's stand-in."""
        mover = self.to_move
        if mover is None or self.stored.paused_at is not None:
            return None
        seat = self.stored.seat(mover)
        if seat.bot:
            return seat.bot
        has_time = seat.awaited and now < self.presence.time_up([mover])
        return None if has_time else self.stored.settings.stand_in

    def waits_for_a_person(self, now: float) -> bool:
        return self.to_move is not None and self.bot_to_move(now) is None

    def next_alarm(self, now: float) -> float:
        """When the clocks next need looking at."""
        stored, presence = self.stored, self.presence
        if not presence.links and stored.stage != "lobby":
            return math.inf
        alarms = [link.hold_until for link in presence.links.values()]
        alarms += [presence.time_up(self.awaited()), pause.ends_at(stored)]
        if stored.stage == "lobby":
            alarms += [stored.stepped_at + self.policy.lobby_seconds, stored.bots_at or math.inf]
        return min([alarm for alarm in alarms if alarm > now], default=math.inf)

    # Play.

    def play(self, move: str, now: float, *, forced: bool) -> None:
        """Makes a move. Raises UnreadableMove or IllegalMove, and then changes nothing."""
        mover, referee, stored = self.to_move, self.referee, self.stored
        assert mover is not None
        assert referee is not None
        move, seen = referee.play(move)
        self._note_the_start(now)
        if forced:
            stored.forced.append(len(stored.moves))
            stored.seat(mover).forced_moves += 1
            if stored.seat(mover).awaited:
                self.presence.count_timeout(mover, now)
        elif (seat := stored.seat(mover)).player and seat.own_moves is not None:
            seat.own_moves += 1
        stored.moves.append(move)
        self.last_move = LastMove(mover, seen, forced)
        self._after_step(referee, now)
        if (chance := self.chance) and chance.new_round:
            if chance.redeal and referee.match.void_deals + 1 >= self.policy.most_void_deals:
                self.close("too_many_void_deals")
            elif stored.people():
                self._enter("between_hands", now)

    def shuffled(self, order: Sequence[int], now: float) -> None:
        assert self.referee is not None
        self._note_the_start(now)
        self.stored.shuffles.append(len(order))
        self.stored.shuffled_at.append(len(self.stored.moves))
        self.last_move = None
        self.referee.shuffled(order)
        still_showing = max(0.0, self.stored.stepped_at + self.stored.showing - now)
        self._after_step(self.referee, now, still_showing)

    def leave(self, number: int, *, forfeit: bool) -> None:
        """Takes a person out for good. In the lobby that frees the seat."""
        stored = self.stored
        if stored.over or stored.seat(number).gone:
            return
        if stored.stage == "lobby":
            seating.free_seat(stored, number)
            del self.presence.links[number]
        else:
            self.presence.stop_waiting_for(number, "forfeited" if forfeit else "left")
            seat = stored.seat(number)
            seat.outcome = seat.outcome or ("forfeited" if forfeit else "left")
            outcomes.settle(stored, None)
        if all(seat.gone for seat in stored.people().values()):
            self.close("everyone_left")

    def close(self, reason: str) -> None:
        """Ends the table early."""
        if not self.stored.over:
            self._end(played_out=False)
            self.stored.closed = reason

    def _note_the_start(self, now: float) -> None:
        if not (self.stored.shuffles or self.stored.moves):
            self.stored.started_at = now

    def _after_step(self, referee: Referee, now: float, still_showing: float = 0.0) -> None:
        stored = self.stored
        stored.rounds, stored.stepped_at = referee.match.rounds, now
        stored.checkpoint = referee.checkpoint()
        if stored.settings.pace_ms != 0 and (showing := still_showing + referee.seconds_to_show()):
            stored.showing = round(showing, 3)
        else:
            stored.showing = 0.0
        self.presence.begin_wait(now)
        if referee.match.state.finished:
            self._end(played_out=True)
        else:
            outcomes.settle(stored, referee)

    def _end(self, *, played_out: bool) -> None:
        stored = self.stored
        stored.scores = referee.scores() if (referee := self.begun) else None
        outcomes.conclude(stored, referee if played_out else None, began=stored.stage != "lobby")
        stored.stage, stored.paused_at, self.presence.deadline = "ending", None, math.inf
        lobby.clear_away(stored)

    # Time.

    def advance(self, now: float) -> bool:
        """Acts on whatever time, or the latest input, has made due. False if surely nothing was."""
        stored, presence, self.now = self.stored, self.presence, now
        if stored.over:
            return False
        if clock_was_ahead := now < stored.stepped_at:
            self._turn_clocks_back(now)
        if presence.gateways_down:
            presence.excuse_absence(now)
        expired = False
        for number, link in list(presence.links.items()):
            if now >= link.hold_until:
                self._end_hold(number)
                expired = True
        if stored.stage == "lobby":
            self._advance_lobby(now)
            return True
        may_pause, between_hands = stored.settings.pause_seconds, stored.stage == "between_hands"
        if may_pause and pause.advance(stored, now):
            self.unpaused_at = now
            presence.begin_wait(now)
        if between_hands and stored.paused_at is None and self._all_ready(now):
            self._enter("playing", now)
        return bool(clock_was_ahead or expired or may_pause or between_hands)

    def _turn_clocks_back(self, now: float) -> None:
        """Corrects stored times that came from a clock ahead of ours, so we needn't wait."""
        stored = self.stored
        if stored.bots_at is not None:
            stored.bots_at -= stored.stepped_at - now
        stored.stepped_at, self.unpaused_at = now, 0.0
        self.presence.restart_clocks(now)

    def _end_hold(self, number: int) -> None:
        """Stops waiting for someone. Strangers in a quick match's lobby keep no empty chair."""
        stored = self.stored
        if stored.stage == "lobby" and stored.quick_match and not stored.rematch_of:
            self.leave(number, forfeit=False)
        else:
            self.presence.stop_waiting_for(number, "away")

    def _advance_lobby(self, now: float) -> None:
        stored = self.stored
        if now >= stored.stepped_at + self.policy.lobby_seconds:
            self.close("abandoned")
            return
        if None in stored.seats and stored.bots_at is not None and now >= stored.bots_at:
            seating.fill_with_bots(stored, self.policy.levels, self.policy.random)
        can_start = lobby.can_start(stored)
        self.presence.count_down_to_the_start(now, can_start=can_start)
        if can_start and self._all_ready(now):
            lobby.clear_away(stored)
            self._enter("playing", now)

    def _all_ready(self, now: float) -> bool:
        awaited = self.awaited()
        return not awaited or now >= self.presence.time_up(awaited)

    def _enter(self, stage: Stage, now: float) -> None:
        for seat in self.stored.people().values():
            seat.ready = False
        self.stored.stage = stage
        self.presence.begin_wait(now)
