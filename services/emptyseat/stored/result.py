"""A finished table's result."""

from collections import Counter
from contextlib import suppress
from statistics import fmean

from msgspec.structs import replace

from emptyseat.api.results import Outcome, Result, SeatResult
from emptyseat.errors import BadInput
from emptyseat.games.match import Match
from emptyseat.games.replay import replay
from emptyseat.stored.table import StoredTable, as_time


def result_of(stored: StoredTable) -> Result:
    """Raises BadInput if the table's game isn't installed."""
    if stored.created_at is None:
        stored = _with_what_version_1_left_out(stored)
    return Result(
        table=stored.id,
        game=stored.game,
        options=stored.options,
        closed=stored.closed,
        pool=stored.pool,
        metadata=stored.metadata,
        created_at=as_time(stored.created_at),
        started_at=as_time(stored.started_at),
        ended_at=as_time(stored.ended_at),
        seats=[_seat_result(stored, number) for number, seat in enumerate(stored.seats) if seat],
    )


def outcome_of(stored: StoredTable, number: int) -> Outcome:
    seat = stored.seat(number)
    if seat.settled:
        return seat.settled
    if seat.status == "left" or seat.status == "forfeited":
        return seat.status
    if stored.last_one_in(number):
        return "won"
    if stored.closed or not stored.scores:
        return "void"
    lead = stored.scores[number] - fmean(stored.scores)
    return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


def _seat_result(stored: StoredTable, number: int) -> SeatResult:
    seat = stored.seat(number)
    info = seat.info()
    return SeatResult(
        seat=number,
        player_id=info.player_id,
        name=info.name,
        bot=info.bot,
        rating=info.rating,
        score=stored.scores[number] if stored.scores else None,
        forced_moves=seat.forced_moves,
        status=seat.status,
        outcome=outcome_of(stored, number),
    )


def _with_what_version_1_left_out(stored: StoredTable) -> StoredTable:
    """Replays a table that began in version 1, to fill in `forced_moves` and `settled`."""
    record = stored.record()
    anyone_gone = any(seat.gone for seat in stored.people().values())
    if record is None or stored.closed == "rules_error" or not (stored.forced or anyone_gone):
        return stored
    movers: dict[int, int | None] = {}

    def note_the_mover(match: Match) -> None:
        movers[len(match.moves)] = match.state.to_move

    with suppress(BadInput):  # The result stands without them.
        state = replay(record, note_the_mover).state
        forced = Counter(movers.get(turn) for turn in stored.forced)
        last_turns = {movers.get(turn): turn for turn in range(len(stored.moves))}
        seats = [
            seat and replace(seat, forced_moves=forced[n]) for n, seat in enumerate(stored.seats)
        ]
        for number, seat in enumerate(seats):
            # Whoever made their seat's last move was still there when it was made.
            if seat and seat.gone and last_turns.get(number) not in stored.forced:
                seat.settled = seat.settled or state.settled(number)
        return replace(stored, seats=seats)
    return stored
