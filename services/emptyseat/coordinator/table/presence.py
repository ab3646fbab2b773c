"""Who is connected to a table, and how long it waits for people: holds and turn clocks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from emptyseat.api.tables import Status
from emptyseat.bus.requests import Claim
from emptyseat.stored.table import Seat, StoredTable


@dataclass(slots=True)
class Link:
    """How a seat is connected. This is not stored: gateways tell a new owner again."""

    connection: str | None = None
    gateway: str | None = None
    opened_at: float = 0.0
    hold_until: float = math.inf
    cut_off_at: float | None = None
    """Since when we, and not the player, have been the reason for the silence."""
    timed_out_at: float = -math.inf
    """When their turn last ran out."""


class Presence:
    """One table's connections and clocks. `awaited` is the people whose move or word it needs."""

    __slots__ = ("_since", "_stored", "deadline", "epoch", "gateways_down", "links")

    def __init__(self, stored: StoredTable, now: float) -> None:
        self._stored = stored
        self.links = {n: Link() for n, seat in enumerate(stored.seats) if seat and seat.stay}
        """For each seat that has a ticket."""
        self.deadline = math.inf
        """When the table stops waiting for people."""
        self._since = now
        """When the present wait began."""
        self.gateways_down = False
        self.epoch = 0
        """Rises when gateways must check their seats: after an outage, or a second connection."""
        self.restart_clocks(now)

    def channels(self) -> dict[int, int]:
        """The seat that each channel's updates are for."""
        return {self._stored.channel(number): number for number in self.links}

    def listeners(self) -> list[int]:
        """The channels to send updates on. In the lobby, whoever comes has theirs from `hello`."""
        stored = self._stored
        if stored.stage != "lobby":
            return list(map(stored.channel, self.links))
        return [stored.channel(n) for n in self.links if stored.seat(n).status != "held"]

    def seat_of(self, claim: Claim) -> int | None:
        """Where a token's person now sits. None if their stay has ended."""
        for number, seat in enumerate(self._stored.seats):
            if seat and seat.stay == claim.stay and number in self.links:
                return number if self._stored.channel(number) == claim.channel else None
        return None

    # Clocks.

    def begin_wait(self, now: float) -> None:
        """Starts the clock for a turn, or for the pause between hands."""
        settings, stage = self._stored.settings, self._stored.stage
        self._since, self.deadline = now, math.inf
        if stage == "playing":
            self.deadline = now + settings.turn_seconds
        elif stage == "between_hands":
            self.deadline = now + settings.ready_seconds

    def count_down_to_the_start(self, now: float, *, can_start: bool) -> None:
        """Runs a lobby's clock while play could start, and only then."""
        if can_start != (self.deadline < math.inf):
            self._since = now
            self.deadline = now + self._stored.settings.ready_seconds if can_start else math.inf

    def restart_clocks(self, now: float) -> None:
        """Gives back the whole turn and every hold, since nobody knows what an outage took."""
        self.epoch += 1
        self.begin_wait(now)
        for link in self._holds():
            link.hold_until = now + self._stored.settings.hold_seconds

    def excuse_absence(self, now: float) -> None:
        """Stops absent people's clocks and holds, for while no gateway is up to let them back."""
        for link in self._holds():
            link.hold_until = now + self._stored.settings.hold_seconds
            if link.cut_off_at is None:
                link.cut_off_at = now

    def time_up(self, awaited: Sequence[int]) -> float:
        """The deadline, unless we have cut off someone whom it would count against."""
        cut_off = any(self.links[number].cut_off_at is not None for number in awaited)
        return math.inf if cut_off else self.deadline

    def _holds(self) -> list[Link]:
        """The links of the people whom we wait for, and who aren't connected."""
        links = (self.links[n] for n, seat in self._stored.people().items() if seat.awaited)
        return [link for link in links if link.connection is None]

    # Coming and going.

    def expect(self, number: int, now: float) -> None:
        """Holds a seat for a person who has taken it, and has yet to connect."""
        self.links[number] = Link(hold_until=now + self._stored.settings.hold_seconds)

    def change_places(self, first: int, second: int) -> None:
        """Keeps each link with its person, and gives everyone the whole time to say ready."""
        other = {first: second, second: first}
        self.links = {other.get(number, number): link for number, link in self.links.items()}
        self.deadline = math.inf

    def connect(self, number: int, link: Link, awaited: Sequence[int], now: float) -> None:
        """Takes a connection. That alone doesn't bring back someone who is idle: `stir` does."""
        old, self.links[number] = self.links[number], link
        if old.connection not in (None, link.connection):
            self.epoch += 1
        if old.cut_off_at is not None and number in awaited:
            self.deadline += now - max(old.cut_off_at, self._since)
            self._since = now
        seat = self._stored.seat(number)
        if seat.player and not seat.gone and not (seat.status == "away" and self._idle(seat)):
            self._set_status(number, "present")

    def stir(self, number: int, now: float) -> None:
        """Brings back a person who is away, and has sent something."""
        seat, link = self._stored.seat(number), self.links[number]
        if seat.status == "away" and not self._stored.over:
            seat.status, seat.timeouts = "present", 0
            if link.connection is None:  # After a takeover, until their gateway checks in.
                link.hold_until = now + self._stored.settings.hold_seconds

    def count_timeout(self, number: int, now: float) -> None:
        """Notes a turn that a person let run out, and stops waiting for one who keeps doing so."""
        seat, self.links[number].timed_out_at = self._stored.seat(number), now
        if self._stored.settings.idle_turns:
            seat.timeouts += 1
            if seat.status == "present" and self._idle(seat):
                self.stop_waiting_for(number, "away")

    def _idle(self, seat: Seat) -> bool:
        return 0 < self._stored.settings.idle_turns <= seat.timeouts

    def drop(self, number: int, at: float, *, our_fault: bool) -> None:
        """Starts the hold of a seat whose connection has ended."""
        seat = self._stored.seat(number)
        if self.links[number].connection is None and seat.status == "held":
            return  # We have heard of it already, and the hold runs from then.
        if our_fault and at < self.links[number].timed_out_at:  # A death takes a while to notice.
            seat.excused_moves += 1
        link = self.links[number] = Link()
        if seat.awaited:
            link.hold_until = at + self._stored.settings.hold_seconds
            link.cut_off_at = at if our_fault else None
            self._set_status(number, "held")

    def stop_waiting_for(self, number: int, status: Status) -> None:
        link = self.links[number]
        link.hold_until, link.cut_off_at = math.inf, None
        self._set_status(number, status)

    def _set_status(self, number: int, status: Status) -> None:
        if not self._stored.over:
            self._stored.seat(number).status = status
