"""One table's stages, seats and clocks. There is no I/O here, and the time is passed in.

A change sets `changed`. Whoever drives the table must store it before showing anything.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from emptyseat.api.seat import LastMove
from emptyseat.api.tables import Stage, Status
from emptyseat.coordinator.table import lobby
from emptyseat.coordinator.table.referee import game_code
from emptyseat.coordinator.table.stored import Seat, StoredTable
from emptyseat.games import Chance
from emptyseat.games.match import Match

USUAL_PACE_MS = 1000
_PACE_SPREAD = 0.3
MAX_VOID_DEALS = 50


@dataclass(slots=True)
class Link:
    """How a seat is connected. This is not stored: gateways tell a new owner again."""

    connection: str | None = None
    gateway: str | None = None
    hold_until: float = math.inf
    cut_off_at: float | None = None
    """Since when we, and not the player, have been the reason for the silence."""


class Table:
    __slots__ = (
        "changed",
        "deadline",
        "freed",
        "last_move",
        "links",
        "match",
        "since",
        "stepped",
        "stored",
    )

    def __init__(self, stored: StoredTable, match: Match | None, now: float) -> None:
        self.stored = stored
        self.match = match
        """None once the table is over, if its rules crashed or its seed isn't to hand."""
        self.links = {n: Link() for n, seat in enumerate(stored.seats) if seat and seat.stay}
        """For each seat that has a ticket."""
        self.freed: list[int] = []
        """Seats whose people have yet to hear that they have lost them."""
        self.changed = False
        self.stepped = False
        """Whether the change is a move or a shuffle."""
        self.last_move: LastMove | None = None
        self.since = now
        """When the present wait began."""
        self.deadline = math.inf
        """When the table stops waiting for people."""
        self.restart_clocks(now)

    def restart_clocks(self, now: float) -> None:
        """After an outage of ours. Nobody knows how much of it fell in a turn, so none counts."""
        self._begin_wait(now)
        for link in self._holds():
            link.hold_until = now + self.stored.settings.hold_seconds

    def excuse_absence(self, now: float) -> None:
        """No gateway is up, so nobody could have come back: their clocks and holds stand still."""
        for link in self._holds():
            link.hold_until = now + self.stored.settings.hold_seconds
            if link.cut_off_at is None:
                link.cut_off_at = now

    def _holds(self) -> list[Link]:
        """Of the people whom we wait for, and who aren't connected."""
        links = (self.links[n] for n, seat in self.stored.people().items() if seat.awaited)
        return [link for link in links if link.connection is None]

    # What the table is waiting for.

    def seat(self, number: int) -> Seat:
        seat = self.stored.seats[number]
        assert seat is not None
        return seat

    @property
    def to_move(self) -> int | None:
        return self.match.state.to_move if self.match and self.stored.stage == "playing" else None

    @property
    def chance(self) -> Chance | None:
        return self.match.state.chance if self.match and self.stored.stage == "playing" else None

    def awaited(self) -> list[int]:
        """The people whose move or word the table needs."""
        if self.stored.stage == "playing":
            mover = self.to_move
            return [mover] if mover is not None and self.seat(mover).awaited else []
        if self.stored.over:
            return []
        return [n for n, seat in self.stored.people().items() if seat.awaited and not seat.ready]

    def bot_to_move(self, now: float) -> str | None:
        """The bot that should be moving now: the seat's own, or a person's stand-in."""
        mover = self.to_move
        if mover is None:
            return None
        seat = self.seat(mover)
        if seat.bot is None and seat.awaited and now < self._time_up():
            return None
        return seat.bot or self.stored.settings.stand_in

    def pause(self) -> float:
        """Seconds that a bot takes over this turn, however soon it knows its move."""
        assert self.match is not None
        pace = self.stored.settings.pace_ms
        if pace is None and self.stored.bots_at and self.match.game.quick_match_pace_ms:
            return random.uniform(*self.match.game.quick_match_pace_ms) / 1000
        mean = (USUAL_PACE_MS if pace is None else pace) / 1000
        return mean and mean * random.uniform(1 - _PACE_SPREAD, 1 + _PACE_SPREAD)

    def next_alarm(self, now: float) -> float:
        """When the clocks next need looking at."""
        stored = self.stored
        alarms = [link.hold_until for link in self.links.values()]
        if self.links:
            alarms.append(self._time_up())
        if stored.stage == "lobby":
            alarms += [stored.stepped_at + lobby.LOBBY_SECONDS, stored.bots_at or math.inf]
        return min((alarm for alarm in alarms if alarm > now), default=math.inf)

    def _time_up(self) -> float:
        """The deadline, unless we have cut off someone whom it would count against."""
        cut_off = any(self.links[number].cut_off_at is not None for number in self.awaited())
        return math.inf if cut_off else self.deadline

    # Play.

    def play(self, move: str, now: float, *, forced: bool) -> None:
        """Raises UnreadableMove or IllegalMove, and then changes nothing."""
        mover, match, stored = self.to_move, self.match, self.stored
        assert mover is not None
        assert match is not None
        with game_code(may_refuse=True):
            move = match.play(move)
            seen = match.game.public_move(move)
        if forced:
            stored.forced.append(len(stored.moves) - 1)
        self.last_move = LastMove(mover, seen, forced)
        self._after_step(match, now)
        chance = self.chance
        if chance and chance.redeal and match.void_deals + 1 >= MAX_VOID_DEALS:
            self.close("too_many_void_deals")
        elif self.links and chance and chance.new_round and stored.people():
            self._enter("between_hands", now)

    def shuffled(self, order: Sequence[int], now: float) -> None:
        assert self.match is not None
        with game_code():
            self.match.shuffled(order)
        self.last_move = None
        self._after_step(self.match, now)

    def close(self, reason: str) -> None:
        """Ends the table early."""
        if not self.stored.over:
            self.stored.closed = reason
            self._end()

    def _after_step(self, match: Match, now: float) -> None:
        stored = self.stored
        stored.rounds, stored.stepped_at = match.rounds, now
        with game_code():
            stored.checkpoint = match.state.checkpoint()
        self.changed = self.stepped = True
        self._begin_wait(now)
        if match.state.finished:
            self._end()

    def _end(self) -> None:
        stored = self.stored
        with game_code():
            stored.scores = self.match.state.scores() if self.match and stored.shuffles else None
        stored.stage, self.deadline, self.changed = "ending", math.inf, True

    # Clocks.

    def advance(self, now: float) -> None:
        """Acts on whatever time, or the latest request, has made due."""
        if self.stored.over:
            return
        if now < self.stored.stepped_at:
            self._turn_clocks_back(now)
        for number, link in list(self.links.items()):
            if now >= link.hold_until:
                self._release(number)
        if self.stored.stage == "lobby":
            self._advance_lobby(now)
        elif self.stored.stage == "between_hands" and self._all_ready(now):
            self._enter("playing", now)

    def _turn_clocks_back(self, now: float) -> None:
        """The stored times came from a clock that was ahead of ours, and we won't wait for them."""
        stored = self.stored
        if stored.bots_at is not None:
            stored.bots_at -= stored.stepped_at - now
        stored.stepped_at = now
        self.restart_clocks(now)

    def _advance_lobby(self, now: float) -> None:
        stored = self.stored
        if now >= stored.stepped_at + lobby.LOBBY_SECONDS:
            self.close("abandoned")
            return
        if None in stored.seats and stored.bots_at is not None and now >= stored.bots_at:
            lobby.fill_with_bots(stored)
            self.changed = True
        can_start = None not in stored.seats and any(s.awaited for s in stored.people().values())
        if can_start != (self.deadline < math.inf):
            self.since, self.changed = now, True
            self.deadline = now + stored.settings.ready_seconds if can_start else math.inf
        if can_start and self._all_ready(now):
            self._enter("playing", now)

    def _all_ready(self, now: float) -> bool:
        return not self.awaited() or now >= self._time_up()

    def _enter(self, stage: Stage, now: float) -> None:
        for seat in self.stored.people().values():
            seat.ready = False
        self.stored.stage, self.changed = stage, True
        self._begin_wait(now)

    def _begin_wait(self, now: float) -> None:
        settings = self.stored.settings
        self.since, self.deadline = now, math.inf
        if self.stored.stage == "playing":
            self.deadline = now + settings.turn_seconds
        elif self.stored.stage == "between_hands":
            self.deadline = now + settings.ready_seconds

    # Coming and going.

    def arrived(self, number: int, now: float) -> None:
        """A person has taken a seat, and has yet to connect."""
        self.links[number] = Link(hold_until=now + self.stored.settings.hold_seconds)
        self.changed = True

    def connect(self, number: int, connection: str, gateway: str, now: float) -> None:
        old, self.links[number] = self.links[number], Link(connection, gateway)
        if old.connection not in (None, connection):
            self.changed = True  # The update that follows tells the old connection to go.
        if old.cut_off_at is not None and number in self.awaited():
            self.deadline += now - max(old.cut_off_at, self.since)
            self.since, self.changed = now, True
        if self.seat(number).player and not self.seat(number).gone:
            self._set_status(number, "present")

    def drop(self, number: int, at: float, *, our_fault: bool) -> None:
        if self.links[number].connection is None and self.seat(number).status == "held":
            return  # We have heard of it already, and the hold runs from then.
        link = self.links[number] = Link()
        if self.seat(number).awaited:
            link.hold_until = at + self.stored.settings.hold_seconds
            link.cut_off_at = at if our_fault else None
            self._set_status(number, "held")

    def leave(self, number: int, *, forfeit: bool) -> None:
        stored = self.stored
        if stored.over or self.seat(number).gone:
            return
        if stored.stage == "lobby":
            lobby.free_seat(stored, number)
            del self.links[number]
            self.freed.append(number)
            self.changed = True
        else:
            self._stop_holding(number, "forfeited" if forfeit else "left")
        if all(seat.gone for seat in stored.people().values()):
            self.close("everyone_left")

    def _release(self, number: int) -> None:
        """A hold has run out. Strangers in a quick match's lobby don't keep an empty chair."""
        if self.stored.stage == "lobby" and self.stored.bots_at is not None:
            self.leave(number, forfeit=False)
        else:
            self._stop_holding(number, "away")

    def _stop_holding(self, number: int, status: Status) -> None:
        link = self.links[number]
        link.hold_until, link.cut_off_at = math.inf, None
        self._set_status(number, status)

    def _set_status(self, number: int, status: Status) -> None:
        if self.seat(number).status != status and not self.stored.over:
            self.seat(number).status = status
            self.changed = True
