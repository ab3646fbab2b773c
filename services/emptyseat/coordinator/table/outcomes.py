"""Who has won, lost or left. An outcome is fixed as soon as it is certain, and never changes."""

import math
from collections.abc import Sequence

from emptyseat.api.tables import Outcome
from emptyseat.coordinator.table.referee import Referee
from emptyseat.coordinator.table.sides import sides_at
from emptyseat.games.game import Verdict
from emptyseat.stored.places import places
from emptyseat.stored.table import Seat, StoredTable

_WALKED_OUT = ("left", "forfeited")
_UNPLACED = (*_WALKED_OUT, "void")


def settle(stored: StoredTable, referee: Referee | None) -> None:
    """Fixes the outcomes that a move or a departure has just made certain."""
    for number, verdict in referee.settled() if referee else ():
        _fix(stored.seat(number), verdict)
    for seat in stored.seats:
        if seat and seat.outcome in _WALKED_OUT:
            _award_walkovers(stored)
            break


def conclude(stored: StoredTable, referee: Referee | None) -> None:
    """Gives every seat its outcome and place. `referee` is None if the match wasn't played out."""
    seats = {number: seat for number, seat in enumerate(stored.seats) if seat}
    # First, so that a crash in the game leaves no outcome behind.
    verdicts, sides = referee.verdicts() if referee else None, sides_at(stored).side
    if not stored.lobby:
        for seat in seats.values():
            if _absent(seat) or (seat.player and seat.played_by):
                _fix(seat, "left")
        _award_walkovers(stored)
    for number, seat in seats.items():
        seat.outcome = seat.outcome or (verdicts[number] if verdicts else "void")
        seat.side = sides[number]
    _give_places(stored, verdicts)


def _give_places(stored: StoredTable, verdicts: Sequence[Verdict] | None) -> None:
    size = len(stored.seats)
    seats = {number: seat for number, seat in enumerate(stored.seats) if seat}
    ranked_as: list[Outcome | None] = [seat.outcome if seat else None for seat in stored.seats]
    scores: list[float] = [*(stored.scores or [0] * size)]
    best = max((scores[n] for n, seat in seats.items() if seat.outcome == "won"), default=math.inf)
    for number, seat in seats.items():
        if seat.place:  # Someone who was told early that they came first shares that with the best.
            scores[number] = best
        elif seat.dropped_in and verdicts and seat.outcome in _UNPLACED:
            ranked_as[number] = verdicts[number]  # As the bot's, so that quitting raises nobody.
    for number, place in enumerate(places(ranked_as, scores)):
        if number in seats and seats[number].outcome not in _UNPLACED:
            seats[number].place = place


def _award_walkovers(stored: StoredTable) -> None:
    """Lets a seat win once every opponent has walked out."""
    # A seat that someone dropped in to counts as a bot's, or a friend could hand over a win.
    people = stored.people().items()
    walked_out = {n for n, seat in people if seat.outcome in _WALKED_OUT and not seat.dropped_in}
    for seat, opponents in zip(stored.seats, sides_at(stored).opponents, strict=True):
        if seat and opponents and walked_out >= opponents:
            _fix(seat, "won")


def _fix(seat: Seat, earned: Outcome) -> None:
    if seat.outcome is None and seat.player and seat.played_by:
        seat.outcome = "void"  # They dropped in, and were never dealt a hand.
    elif seat.outcome is None:
        seat.outcome = "left" if _absent(seat) else earned
        seat.place = 1 if seat.outcome == "won" else None


def _absent(seat: Seat) -> bool:
    """Whether a person is away, or has let stand-ins make more than half of their moves."""
    forced, own = seat.forced_moves - seat.excused_moves, seat.own_moves
    return seat.player is not None and (seat.status == "away" or (own is not None and forced > own))
