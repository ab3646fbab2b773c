"""Chooses quick-match lobbies and reserves their seats, in memory and without waiting.

The tables have the last word on who sits where. These lists only send each party to one that is
likely to have room. Someone who comes alone is a party of one.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice, takewhile

from emptyseat.api.tables import QuickMatch, TableInfo
from emptyseat.coordinator.table.lobby.seats import empty_seats, seats_together

_RECHECKS_A_REQUEST = 2


@dataclass(frozen=True, slots=True)
class Party:
    """What a pool needs to know of those who come together."""

    ids: tuple[str, ...]
    rating: float
    window: tuple[int, int]
    wait_seconds: float

    @classmethod
    def of(cls, asked: QuickMatch) -> "Party":
        ids = tuple(player.id for player in asked.players)
        rating = sum(player.rating for player in asked.players) / len(ids)
        return cls(ids, rating, asked.rating_window, asked.wait_seconds)

    def reach(self, waited: float) -> float:
        """How far from its own a rating may be, after this share of a lobby's wait."""
        at_once, at_last = self.window
        return at_once + (at_last - at_once) * waited


@dataclass(eq=False)
class WaitingTable:
    table_id: str
    first: Party
    opened_at: float
    bots_at: float
    free: list[int]
    """Seats that are neither taken nor reserved."""
    arriving: int = 0
    """Parties whose reservation the table has yet to answer."""
    closed: bool = False
    created: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once its first party has had an answer, whether or not that made the table."""

    def suits(self, party: Party, now: float) -> bool:
        """Whether it starts in time, and each side's rating is within the other's window."""
        if not now < self.bots_at <= now + party.wait_seconds:
            return False
        apart = abs(self.first.rating - party.rating)
        if apart > party.window[1]:
            return False
        waited = max(0.0, now - self.opened_at) / (self.bots_at - self.opened_at)
        return apart <= min(self.first.reach(waited), party.reach(waited))


class Pool:
    """The lobbies of everyone who asked for the same pool, game, seats, options and settings."""

    def __init__(self, seats: int, side_of: Callable[[int], int | None]) -> None:
        self._seats = seats
        self._side_of = side_of
        self._by_player: dict[str, WaitingTable] = {}
        self._open: set[WaitingTable] = set()
        self._full: dict[WaitingTable, float] = {}
        """When each filled or was last looked at, earliest first."""

    @property
    def empty(self) -> bool:
        return not (self._by_player or self._open or self._full)

    def choose(self, party: Party, now: float) -> WaitingTable | None:
        """The lobby that one of them is in already, or else the longest waiting that suits."""
        suitable = (e for e in self._open if e.suits(party, now) and self._room(e, party))
        return self._theirs(party) or min(suitable, key=lambda each: each.opened_at, default=None)

    def in_doubt(self, party: Party, now: float) -> WaitingTable | None:
        """A lobby that one of them was sent to on other terms, and may since have left."""
        if (lobby := self._theirs(party)) is None or lobby.arriving:
            return None
        whole = all(self._by_player.get(player_id) is lobby for player_id in party.ids)
        return None if whole and lobby.suits(party, now) else lobby

    def forget(self, lobby: WaitingTable, party: Party) -> None:
        for player_id in party.ids:
            if self._by_player.get(player_id) is lobby:
                del self._by_player[player_id]

    def new_lobby(self, table_id: str, party: Party, now: float) -> WaitingTable:
        """Makes a lobby, which others are offered once its first seats are reserved."""
        return WaitingTable(
            table_id, party, now, now + party.wait_seconds, list(range(self._seats))
        )

    @contextmanager
    def reserve(self, lobby: WaitingTable, party: Party, now: float) -> Iterator[list[int]]:
        """Holds seats while the table is asked. They stay the party's until `release`."""
        seats = []
        if lobby not in map(self._by_player.get, party.ids):
            seats = self._room(lobby, party)
            self._by_player |= dict.fromkeys(party.ids, lobby)
            self._set_free(lobby, [seat for seat in lobby.free if seat not in seats], now)
        lobby.arriving += 1
        try:
            yield seats
        finally:
            lobby.arriving -= 1

    def release(self, lobby: WaitingTable, party: Party, now: float, *, closed: bool) -> None:
        """Drops a reservation that the table refused: it is full, or `closed` for good."""
        self.forget(lobby, party)
        lobby.closed |= closed
        self._set_free(lobby, [], now)

    def update(self, lobby: WaitingTable, table: TableInfo, now: float) -> None:
        """Takes the table's own seats, unless some reservations may be missing from them."""
        lobby.closed |= table.stage != "lobby"
        self._set_free(lobby, lobby.free if lobby.arriving else empty_seats(table.seats), now)

    def to_recheck(self, party: Party, now: float, interval: float) -> list[WaitingTable]:
        """A few full lobbies that someone may have left. Each is given out once an `interval`."""
        due = takewhile(lambda each: self._full[each] + interval <= now, self._full)
        chosen = list(islice((each for each in due if each.suits(party, now)), _RECHECKS_A_REQUEST))
        for lobby in chosen:
            del self._full[lobby]
            self._full[lobby] = now
        return chosen

    def tidy(self, now: float, remember_seconds: float) -> None:
        """Forgets lobbies whose wait is over, and a little later who was in them."""
        self._open = {each for each in self._open if now < each.bots_at}
        self._full = {each: at for each, at in self._full.items() if now < each.bots_at}
        self._by_player = {
            player_id: lobby
            for player_id, lobby in self._by_player.items()
            if now < lobby.bots_at + remember_seconds
        }

    def _theirs(self, party: Party) -> WaitingTable | None:
        return next(filter(None, map(self._by_player.get, party.ids)), None)

    def _room(self, lobby: WaitingTable, party: Party) -> list[int]:
        return seats_together(lobby.free, len(party.ids), self._side_of)

    def _set_free(self, lobby: WaitingTable, free: list[int], now: float) -> None:
        lobby.free = free
        self._open.discard(lobby)
        self._full.pop(lobby, None)
        if lobby.closed or now >= lobby.bots_at:
            return
        if free:
            self._open.add(lobby)
        else:
            self._full[lobby] = now
