"""A table in memory, and how moves, shuffles and departures take it from stage to stage."""

import math
from collections.abc import Callable, Sequence

import msgspec

from emptyseat.api.seat import LastMove
from emptyseat.api.tables import Stage
from emptyseat.coordinator.table import clock, outcomes
from emptyseat.coordinator.table.bot_turn import BotTurn
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.messages import Effect, Moved, TellPool
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.presence import Presence
from emptyseat.coordinator.table.referee import Referee, RulesCrashed
from emptyseat.errors import IllegalMove, UnreadableMove
from emptyseat.games import Chance
from emptyseat.games.bot_log import BotLog
from emptyseat.games.rolls_ahead import RollsAhead
from emptyseat.stored.table import Sealed, StoredTable

Alarm = tuple[float, Callable[[], object]]
"""A time, and what the table does by itself then."""
AT_ONCE = -math.inf


class TableState:
    def __init__(
        self, stored: StoredTable, referee: Referee | None, policy: Policy, now: float
    ) -> None:
        self.stored = stored
        self.referee = referee
        """The match. A table that is over has none if its rules crashed or it lacks its seed."""
        self.policy = policy
        self.now = now
        """The time of the input in hand."""
        self.effects: list[Effect] = []
        """What the input in hand has caused, to be carried out once the table is stored."""
        self.presence = Presence(stored, now)
        self.last_move: LastMove | None = None
        self.said: dict[str, list[str]] = {}
        """A digest of each of a stay's latest chat requests, to know a repeat."""
        self.earlier_events: list[msgspec.Raw] = []
        """The events of each step but the last, when one input has made several."""
        self.events_from: int | None = None
        """The turn of that input's own move, if sealed moves followed it."""
        self.rematch: str | None = None
        """The id of this table's rematch, once it has been set."""
        self._open_turns: dict[int, int] = {}
        self.rolls: RollsAhead | None = None
        if referee and referee.dealing and referee.dealing.dice and not stored.over:
            self.rolls = RollsAhead(referee.dealing.dice.faces)
        self.unpaused_at = 0.0
        """When a pause last ended or a move was sealed. A bot's own pause starts no sooner."""
        self.watched_at = -math.inf
        """When a spectator last asked for the table."""

    # What the table is waiting for.

    @property
    def in_play(self) -> Referee | None:
        """The referee, while the match waits for a move or a shuffle."""
        stored = self.stored
        return self.referee if stored.stage == "playing" and stored.seating != [] else None

    @property
    def to_move(self) -> int | None:
        return referee.match.state.to_move if (referee := self.in_play) else None

    @property
    def chance(self) -> Chance | None:
        return referee.match.state.chance if (referee := self.in_play) else None

    @property
    def begun(self) -> Referee | None:
        """The referee, once play has begun: with a deal or, in a game that has none, a turn."""
        stored = self.stored
        begun = stored.shuffles or stored.moves or self.to_move is not None
        return self.referee if begun else None

    def movers(self) -> dict[int, int]:
        """The seats that may move now, each with the turn that its move will have."""
        return self._open_turns if self.in_play else {}

    def awaited(self) -> list[int]:
        """The people whose move or word the table needs."""
        stored = self.stored
        if stored.stage == "playing":
            return [n for n in self.movers() if stored.seat(n).moves_in_person]
        people = {} if stored.over else stored.people()
        return [number for number, seat in people.items() if seat.awaited and not seat.ready]

    def all_ready_at(self) -> float:
        """When everyone will have said ready, or have had their time to."""
        return max((clock.due(self.stored, n, "ready") for n in self.awaited()), default=AT_ONCE)

    def bot_moves_from(self, number: int) -> float:
        """From when a bot makes this mover's move: the seat's own, or a person's stand-in."""
        stored = self.stored
        if stored.paused_at is not None:
            return math.inf
        return clock.due(stored, number, "move") if stored.seat(number).moves_in_person else AT_ONCE

    # Play.

    def find_movers(self) -> None:
        if self.referee and not self.stored.over:
            self._open_turns = self.referee.open_turns(len(self.stored.moves), self.stored.sealed)

    def play(self, number: int, move: str, bot: BotTurn | None = None) -> str:
        """Makes a mover's move, or seals it until its turn, and returns its standard spelling.

        Raises UnreadableMove or IllegalMove, and then changes nothing.
        """
        referee, stored, seat = self.referee, self.stored, self.stored.seat(number)
        assert referee is not None
        forced = bot is not None and (bot.move is None or not seat.played_by)
        if (turn := self._open_turns[number]) > len(stored.moves):
            move = referee.seal(number, move, stored)
            self._count_move(number, forced=forced)
            stored.sealed[turn] = Sealed(
                move=move, forced=forced, bot_log=bot.note_in(None) if bot else None
            )
            self.effects.append(Moved(turn, None, bot))
            self.find_movers()
            self.unpaused_at = self.now
            return move
        move, seen = referee.play(move)
        self._count_move(number, forced=forced)
        self.earlier_events = []
        if bot:
            stored.bot_log = bot.note_in(stored.bot_log)
        self.effects.append(Moved(turn, seen, bot))
        self._moved(referee, move, LastMove(number, seen, forced))
        self._play_on(referee)
        self.events_from = turn if len(stored.moves) > turn + 1 else None
        return move

    def shuffled(self, order: Sequence[int]) -> None:
        assert self.referee is not None
        self.last_move, self.earlier_events, self.events_from = None, [], None
        self._shuffle(self.referee, order)
        self._play_on(self.referee)

    def leave(self, number: int, *, forfeit: bool = False) -> None:
        """Takes a person out for good. In most lobbies that frees the seat."""
        stored, seat = self.stored, self.stored.seat(number)
        if stored.over or seat.gone:
            return
        self._tell_the_pool()
        if stored.lobby and stored.origin.kind != "studio":
            for freed in seats.free_with_party(stored, number):
                self.presence.sockets.pop(freed.stay, None)
        elif stored.lobby and stored.lobby.starts_at is None:
            self.close("abandoned")  # It deals only once everyone is ready.
            seat.status = "left"
        else:
            seat.status = "forfeited" if forfeit else "left"
            seat.outcome = seat.outcome or ("void" if seat.played_by else seat.status)
            if not stored.lobby and stored.seating != []:  # Until then, nobody has opponents.
                outcomes.settle(stored, None)
        if all(seat.gone for seat in stored.people().values()):
            self.close("everyone_left")

    def close(self, reason: str) -> None:
        """Ends the table early."""
        if not self.stored.over:
            self.stored.closed = reason
            self._end(played_out=False)

    def enter(self, stage: Stage) -> None:
        """Moves on to a stage, for which nobody has yet said ready."""
        for seat in self.stored.people().values():
            seat.ready, seat.party = False, None
        self.stored.stage, self.stored.lobby = stage, None

    def show_again(self) -> None:
        """Has the table stored and sent again, so that every gateway checks its seats."""
        if self.stored.stage != "finished":
            self.stored.revision += 1

    def _tell_the_pool(self) -> None:
        if pool := seats.pool_key_of(self.stored):
            self.effects.append(TellPool(pool))

    def _count_move(self, number: int, *, forced: bool) -> None:
        seat = self.stored.seat(number)
        if seat.played_by:
            seat.forced_moves += forced and seat.player is None
            return
        if not forced and seat.own_moves is not None:
            seat.own_moves += 1
        elif forced:
            seat.forced_moves += 1
            if seat.awaited:
                self.presence.count_timeout(number, self.now)
        clock.end(self.stored, number, "move")

    def _moved(self, referee: Referee, move: str, seen: LastMove) -> None:
        stored = self.stored
        if seen.forced:
            stored.forced.append(len(stored.moves))
        stored.moves.append(move)
        self.last_move = seen
        self._after_step(referee)
        if (chance := self.chance) and chance.new_round:
            if chance.redeal and referee.match.void_deals + 1 >= self.policy.most_void_deals:
                self.close("too_many_void_deals")
            elif stored.people() and not stored.settings.correspondence:
                self.enter("between_hands")

    def _shuffle(self, referee: Referee, order: Sequence[int]) -> None:
        stored = self.stored
        if (chance := self.chance) and chance.new_round:
            seats.deal_in_newcomers(stored)
        stored.shuffles.append(len(order))
        stored.shuffled_at.append(len(stored.moves))
        referee.shuffled(order)
        self._after_step(referee, max(0.0, stored.stepped_at + stored.showing - self.now))

    def _play_on(self, referee: Referee) -> None:
        """Plays the sealed moves and rolls the dice that are now due, all in the one write."""
        stored = self.stored
        while stored.sealed or self.rolls:
            mover, chance, turn = self.to_move, self.chance, len(stored.moves)
            if mover is not None and (sealed := stored.sealed.pop(turn, None)):
                self.earlier_events.append(referee.events(stored.steps))
                try:
                    move, seen = referee.play(sealed.move)
                except (IllegalMove, UnreadableMove) as error:
                    raise RulesCrashed from error  # The game allowed it when it was sealed.
                if sealed.bot_log:
                    stored.bot_log = stored.bot_log or BotLog()
                    stored.bot_log.add(sealed.bot_log)
                self.effects.append(Moved(turn, seen, None, was_sealed=True))
                self._moved(referee, move, LastMove(mover, seen, sealed.forced))
            elif chance and self.rolls and (roll := self.rolls.take(len(stored.shuffles), chance)):
                self.earlier_events.append(referee.events(stored.steps))
                self._shuffle(referee, roll)
            else:
                break
        self.find_movers()

    def _after_step(self, referee: Referee, still_showing: float = 0.0) -> None:
        stored = self.stored
        if stored.steps == 1:
            stored.started_at = self.now
            self._tell_the_pool()
        stored.rounds, stored.stepped_at = referee.match.rounds, self.now
        stored.checkpoint = referee.checkpoint()
        paced = stored.settings.pace_ms != 0
        stored.showing = round(still_showing + referee.seconds_to_show(), 3) if paced else 0.0
        if referee.match.state.finished:
            self._end(played_out=True)
        else:
            outcomes.settle(stored, referee)

    def _end(self, *, played_out: bool) -> None:
        stored = self.stored
        self._tell_the_pool()
        stored.scores = referee.scores() if (referee := self.begun) else None
        outcomes.conclude(stored, referee if played_out else None)
        stored.stage, stored.lobby, stored.paused_at, stored.barred = "ending", None, None, []
        stored.ended_at, stored.waits, stored.idle_until, stored.sealed = self.now, [], None, {}
