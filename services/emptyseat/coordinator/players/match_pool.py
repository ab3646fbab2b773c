"""Chooses quick-match lobbies and reserves their seats, in memory and without waiting.

The tables have the last word on who sits where. These counts only send each player to one that
is likely to have room.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice, takewhile

from emptyseat.api.tables import QuickMatch, TableInfo

NEAR_RATING = 100
"""From the first player's, so that one bot can be within 120 of them all."""
_RECHECKS_A_REQUEST = 2


@dataclass(eq=False)
class Lobby:
    table_id: str
    rating: int
    opened_at: float
    bots_at: float
    free: int
    """Seats that are neither taken nor reserved."""
    arriving: int = 0
    """Players whose reservation the table has yet to answer."""
    closed: bool = False
    created: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once its first player has had an answer, whether or not that made the table."""

    def suits(self, asked: QuickMatch, now: float) -> bool:
        in_time = now < self.bots_at <= now + asked.wait_seconds
        return in_time and abs(self.rating - asked.player.rating) <= NEAR_RATING


class Pool:
    """The lobbies of everyone who asked for the same game, seats, options and settings."""

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._by_player: dict[str, Lobby] = {}
        self._open: set[Lobby] = set()
        self._full: dict[Lobby, float] = {}
        """When each filled or was last looked at, earliest first."""

    @property
    def empty(self) -> bool:
        return not (self._by_player or self._open or self._full)

    def choose(self, asked: QuickMatch, now: float) -> Lobby | None:
        """The lobby that the player is in already, or else the longest waiting that suits them."""
        theirs = self._by_player.get(asked.player.id)
        suitable = (each for each in self._open if each.suits(asked, now))
        return theirs or min(suitable, key=lambda each: each.opened_at, default=None)

    def new_lobby(self, table_id: str, asked: QuickMatch, now: float) -> Lobby:
        """Makes a lobby, which others are offered once its first seat is reserved."""
        return Lobby(table_id, asked.player.rating, now, now + asked.wait_seconds, self._seats)

    @contextmanager
    def reserve(self, lobby: Lobby, player_id: str, now: float) -> Iterator[None]:
        """Holds a seat while the table is asked. It stays the player's until `release`."""
        if self._by_player.get(player_id) is not lobby:
            self._by_player[player_id] = lobby
            self._set_free(lobby, lobby.free - 1, now)
        lobby.arriving += 1
        try:
            yield
        finally:
            lobby.arriving -= 1

    def release(self, lobby: Lobby, player_id: str, now: float, *, closed: bool) -> None:
        """Drops a reservation that the table refused: it is full, or `closed` for good."""
        if self._by_player.get(player_id) is lobby:
            del self._by_player[player_id]
        lobby.closed |= closed
        self._set_free(lobby, 0, now)

    def update(self, lobby: Lobby, table: TableInfo, now: float) -> None:
        """Takes the table's own count, unless some reservations may be missing from it."""
        lobby.closed |= table.stage != "lobby"
        self._set_free(lobby, lobby.free if lobby.arriving else table.seats.count(None), now)

    def to_recheck(self, asked: QuickMatch, now: float, interval: float) -> list[Lobby]:
        """A few full lobbies that someone may have left. Each is given out once an `interval`."""
        due = takewhile(lambda each: self._full[each] + interval <= now, self._full)
        chosen = list(islice((each for each in due if each.suits(asked, now)), _RECHECKS_A_REQUEST))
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

    def _set_free(self, lobby: Lobby, free: int, now: float) -> None:
        lobby.free = free
        self._open.discard(lobby)
        self._full.pop(lobby, None)
        if lobby.closed or now >= lobby.bots_at:
            return
        if free > 0:
            self._open.add(lobby)
        else:
            self._full[lobby] = now
