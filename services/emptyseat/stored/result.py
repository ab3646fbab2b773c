"""A finished table's result."""

from emptyseat.api.results import Result, SeatResult
from emptyseat.stored.table import StoredTable, as_time


def result_of(stored: StoredTable) -> Result:
    return Result(
        id=stored.result_id,
        table=stored.id,
        game=stored.game,
        options=stored.options,
        closed=stored.closed,
        pool=stored.origin.pool,
        metadata=stored.metadata,
        created_at=as_time(stored.created_at),
        started_at=as_time(stored.started_at),
        ended_at=as_time(stored.ended_at),
        seats=[_seat_result(stored, number) for number, seat in enumerate(stored.seats) if seat],
    )


def _seat_result(stored: StoredTable, number: int) -> SeatResult:
    seat = stored.seat(number)
    info = seat.info()
    return SeatResult(
        seat=number,
        side=seat.side,
        player_id=info.player_id,
        name=info.name,
        bot=info.bot,
        rating=info.rating,
        score=stored.scores[number] if stored.scores else None,
        forced_moves=seat.forced_moves,
        status=seat.status,
        outcome=seat.outcome or "void",
        place=seat.place,
        joined_turn=seat.dropped_in.turn if seat.dropped_in else None,
    )
