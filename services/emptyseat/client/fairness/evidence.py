"""What a seat notes while it plays, to hold the revealed record to afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

import msgspec

from emptyseat.api.seat import Update
from emptyseat.api.tables import SeatInfo
from emptyseat.games import Dealing, Event


class Sighting(msgspec.Struct):
    """What the view's declared fields showed, from one turn until another."""

    turn: int
    until: int
    shown: dict[str, list[str]]


class Sign(msgspec.Struct, omit_defaults=True):
    """An event of a declared kind, with the turn that it led to."""

    turn: int
    kind: str
    seat: int | None
    values: list[str]
    """Its cards, or its roll."""
    among: list[str] | None = None
    """For a pick, the cards that were left, if the seat was there to see them."""


class Evidence(msgspec.Struct, kw_only=True):
    """It holds the seat's cards, so keep it private."""

    version: int = 1
    commitment: str | None = None
    """As it was first shown, like the next three."""
    game: str = ""
    options: dict[str, Any] = {}
    dealing: Dealing | None = None
    before_deal: bool = False
    """Whether those came in the lobby. After the deal, they promise nothing about it."""
    reopened: bool = False
    """Whether the table went back to its lobby after a deal, where the salts could change."""
    is_bot: list[bool] | None = None
    """By seat, as play began."""
    seat: int | None = None
    lobby_seat: int | None = None
    """Our seat in a lobby that had no host to move us."""
    seating: list[int] | None = None
    salt: str | None = None
    turn: int = 0
    moved_at: datetime | None = None
    next_event: int = 0
    sightings: list[Sighting] = []
    signs: list[Sign] = []
    unheard: list[tuple[int, int]] = []
    """The first and last turn of each stretch whose events the seat missed."""

    def witness(self, update: Update) -> None:
        table = update.table
        if self.commitment is None:
            self.commitment, self.dealing = table.commitment, table.dealing
            self.game, self.options = table.game, table.options
            self.before_deal = table.stage == "lobby"
        self.seat = update.seat
        if table.stage == "lobby":
            if self.lobby_seat is None and table.host is None:  # With no host, nobody can move.
                self.lobby_seat = update.seat
            self.seating = None
            if self.is_bot:
                self._forget(since=0)
                self.reopened, self.is_bot, self.salt = True, None, None
            return
        earlier = table.moved_at and self.moved_at and table.moved_at < self.moved_at
        if table.turn < self.turn or (table.turn == self.turn and earlier):
            self._forget(since=table.turn)
        if not self.is_bot or (table.seating and not self.seating):
            self.is_bot, self.seating = [*map(_began_as_a_bot, table.seats)], table.seating
        if self.dealing:
            self._hear(update, self.dealing)
            # While nobody is to move, the view may be from before this turn's shuffles.
            watching = update.own and update.own.watching
            if update.view and table.to_move is not None and not watching:
                shown = {field: _texts(update.view.get(field)) for field in self.dealing.fields()}
                self._see(table.turn, shown)
        self.turn, self.moved_at, self.next_event = table.turn, table.moved_at, update.next_event

    def _forget(self, since: int) -> None:
        """After a restore, moves are made again, and may come out differently."""
        self.turn, self.moved_at = max(0, since - 1), None
        self.signs = [sign for sign in self.signs if sign.turn < since]
        self.unheard = [(a, min(b, since - 1)) for a, b in self.unheard if a < since]
        self.sightings = [each for each in self.sightings if each.turn < since]
        for each in self.sightings:
            each.until = min(each.until, since - 1)

    def _see(self, turn: int, shown: dict[str, list[str]]) -> None:
        last = self.sightings[-1] if self.sightings else None
        if last and last.shown == shown and turn - last.until in (0, 1):
            last.until = turn
        else:
            self.sightings.append(Sighting(turn, turn, shown))

    def _hear(self, update: Update, dealing: Dealing) -> None:
        turn, heard = update.table.turn, self.turn
        told = {move.turn + 1: move.events for move in update.missed or () if move.turn >= heard}
        first = turn - bool(update.last_move) if update.events_from is None else update.events_from
        first_heard = min(told, default=first + 1)
        if first_heard > heard + 1:
            self.unheard.append((heard + 1, first_heard - 1))
        if heard + 1 in told:
            told = {heard: [e for e in update.before_missed if e.number >= self.next_event]} | told
        elif not told and (turn, update.table.moved_at) != (heard, self.moved_at):
            told = {turn: update.events}
        for at, events in told.items():
            self.signs += _signs(at, events, dealing, update.view if at == turn else None)


def _began_as_a_bot(seat: SeatInfo | None) -> bool:
    return bool(seat and (seat.bot or seat.watching or seat.joined_turn is not None))


def _signs(
    turn: int, events: Sequence[Event], dealing: Dealing, view: Mapping[str, Any] | None
) -> Iterator[Sign]:
    dice, pick, kinds = dealing.dice, dealing.pick, dealing.events()
    for event in events:
        if event.kind in kinds:
            sign = Sign(turn, event.kind, event.seat, list(event.cards))
            if dice and event.kind == dice.event:
                sign.values = _texts((event.detail or {}).get("die"))
            if pick and event.kind == pick.event and view:
                left_out = _texts(view.get(pick.but or ""))
                sign.among = [c for c in _texts(view.get(pick.field)) if c not in left_out]
            yield sign


def _texts(value: object) -> list[str]:
    """The cards or numbers in a field, however it nests them."""
    if isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item)]
    return [] if value is None else [str(value)]
