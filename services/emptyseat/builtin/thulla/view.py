"""Thulla's options and view."""

from typing import Literal

from emptyseat.games import Options, Play, View

SEAT_COUNTS = range(2, 7)
MOVE_LIMIT = 1000


class ThullaOptions(Options, frozen=True):
    empty_lead: Literal["away", "draw"] = "away"
    hand_call: bool = True


class ThullaView(View, frozen=True, kw_only=True):
    options: ThullaOptions
    hand: tuple[str, ...]
    trick: tuple[Play, ...]
    last_trick: tuple[Play, ...]
    waste: tuple[str, ...]
    counts: tuple[int, ...]
    """Each seat's number of cards."""
    away: tuple[bool, ...]
    lacks: tuple[str, ...]
    """For each seat, the letters of the suits that its hidden cards don't include."""
    known: tuple[tuple[str, ...], ...]
    """For each seat, the cards that everyone saw it pick up."""
    pickups: int
    """How many tricks in a row have been picked up."""
    first_trick: bool
    caller: int | None
    """The seat whose Hand Call awaits an answer."""
    drawer: int | None
    """The seat that drew this trick's lead from the waste."""
    moves: int
    loser: int | None
