"""Who is connected to a table. Connections aren't stored: gateways tell a new owner again."""

import math

import msgspec

from emptyseat.coordinator.table import clock
from emptyseat.stored.table import Seat, StoredTable


class SeatSocket(msgspec.Struct):
    """The connection that holds a seat."""

    connection: str
    gateway: str
    opened_at: float
    reconnected: bool
    """Whether the client opened it by itself, and not at the player's word."""
    timed_out_at: float = -math.inf
    """When its person's turn last ran out."""


class Presence:
    __slots__ = ("_stored", "gateways_down", "listening_since", "outage_ended", "sockets")

    def __init__(self, stored: StoredTable, now: float) -> None:
        self._stored = stored
        self.sockets: dict[str, SeatSocket] = {}
        """Each connected person's socket, by stay, so that it follows them from seat to seat."""
        self.listening_since = now
        """Since when gateways have been able to tell us of their players."""
        self.gateways_down = False
        self.outage_ended = -math.inf
        """When our latest outage ended, as far as this table has been told."""

    def unheard(self) -> list[int]:
        """The people who are stored as present, and whose gateway has yet to tell us so."""
        if self._stored.settings.correspondence or len(self.sockets) == len(self._stored.seats):
            return []
        return [
            number
            for number, seat in enumerate(self._stored.seats)
            if seat and seat.player and seat.status == "present" and seat.stay not in self.sockets
        ]

    def connect(self, number: int, socket: SeatSocket, now: float) -> None:
        """Gives a seat its connection. Someone who is idle stays away until they `stir`."""
        seat = self._stored.seat(number)
        if (old := self.sockets.get(seat.stay)) is None or old.connection != socket.connection:
            self.sockets[seat.stay] = socket
        clock.give_back(self._stored, number, now)
        stays_away = seat.status == "away" and self._idle(seat)
        if seat.player and not (seat.gone or stays_away or self._stored.over):
            seat.status = "present"

    def stir(self, seat: Seat, now: float) -> None:
        """Brings back a person who is away, and has sent something."""
        if seat.status == "away" and not self._stored.over:
            seat.status, seat.timeouts = "present", 0
            if seat.stay not in self.sockets:  # After a takeover, until their gateway checks in.
                self.listening_since = now

    def count_timeout(self, number: int, now: float) -> None:
        """Notes a turn that a person let run out, and stops waiting for one who keeps doing so."""
        seat, wait = self._stored.seat(number), clock.find(self._stored, number, "move")
        if self.gateways_down or (wait and wait.cut_off):
            seat.excused_moves += 1
            return
        if socket := self.sockets.get(seat.stay):
            socket.timed_out_at = now
        if self._stored.settings.idle_turns:
            seat.timeouts += 1
            if seat.status == "present" and self._idle(seat):
                seat.status = "away"

    def drop(self, number: int, at: float, *, our_fault: bool) -> None:
        """Holds the seat of a person whose connection ended at that time."""
        stored, seat = self._stored, self._stored.seat(number)
        socket = self.sockets.pop(seat.stay, None)
        if stored.over or stored.settings.correspondence:
            return
        if our_fault and socket and at < socket.timed_out_at:  # A death takes a while to notice.
            seat.excused_moves, seat.timeouts = seat.excused_moves + 1, max(0, seat.timeouts - 1)
            if seat.status == "away" and not self._idle(seat):
                seat.status = "present"
        if seat.player and seat.status == "present":
            seat.status = "held"
            if our_fault:
                self.hold_for_our_fault(number, at)

    def hold_for_our_fault(self, number: int, since: float) -> None:
        """Holds the seat of a person whom we keep from the table, and stops their clock."""
        self._stored.seat(number).status = "held"
        clock.cut_off(self._stored, number, since)

    def gateways_changed(self, lost: dict[str, float], *, all_down: bool, now: float) -> None:
        """Excuses the players of dead gateways, and while none is up, everyone who is missing."""
        stored = self._stored
        for number, seat in enumerate(stored.seats):
            if seat and (socket := self.sockets.get(seat.stay)) and socket.gateway in lost:
                self.drop(number, lost[socket.gateway], our_fault=True)
        if all_down and not (stored.over or stored.settings.correspondence):
            for number, seat in stored.people().items():
                if seat.awaited and seat.stay not in self.sockets:
                    self.hold_for_our_fault(number, now)
        elif self.gateways_down:
            self.outage_ended = now
            clock.renew_holds(stored, now)
        self.gateways_down = all_down

    def _idle(self, seat: Seat) -> bool:
        return 0 < (self._stored.settings.idle_turns or 0) <= seat.timeouts
