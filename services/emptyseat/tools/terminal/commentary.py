"""What changed from one update to the next, in sentences that call the players "seat N"."""

from collections.abc import Iterator

from emptyseat.api.seat import Update
from emptyseat.api.tables import SeatInfo, Status, TableInfo
from emptyseat.games import find_game

_STATUS_WORDS: dict[Status, str] = {
    "present": "is back",
    "held": "has lost the connection, and the seat is held",
    "away": "hasn't come back, so a bot plays until they do",
    "left": "has left, and a bot takes over",
    "forfeited": "gives up, and a bot takes over",
}
_CLOSED_WORDS = {
    "everyone_left": "everyone has left",
    "abandoned": "it never started",
    "closed_by_studio": "its operator closed it",
    "too_many_void_deals": "too many deals in a row were void",
    "too_large": "its record grew too large",
}


def line_up(update: Update) -> Iterator[str]:
    """Who is playing, in the order of play."""
    table, own = update.table, update.seat
    players = (f"seat {n}{' (you)' * (n == own)}" for n in range(len(table.seats)))
    yield f"{table.game.capitalize()}: {', '.join(players)}."
    if find_game(table.game).two_sides and len(table.seats) == 4:
        yield f"Your partner is seat {(own + 2) % 4}."


def comings_and_goings(before: TableInfo, after: TableInfo) -> Iterator[str]:
    for number, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
        if was and not now:
            yield f"Seat {number} has left."
        elif now and (not was or _who(was) != _who(now)):
            yield f"Seat {number} sits down."
        elif was and now and was.status != now.status and after.stage != "lobby":
            yield f"Seat {number} {_STATUS_WORDS[now.status]}."


def _who(seat: SeatInfo) -> str | None:
    return seat.player_id or seat.bot


def forced_move(update: Update) -> Iterator[str]:
    """Says that time ran out for someone who is there. Of the others, we said when they went."""
    move = update.last_move
    mover = update.table.seats[move.seat] if move else None
    if move and move.forced and mover and not mover.bot and mover.status in ("present", "held"):
        whom = "you" if move.seat == update.seat else f"seat {move.seat}"
        yield f"Time ran out, so a bot moved for {whom}."


def result(update: Update) -> Iterator[str]:
    table, scores = update.table, update.table.scores
    if update.record and update.seat in update.record.forfeits:
        yield "You gave up."
    elif table.closed:
        why = _CLOSED_WORDS.get(table.closed, table.closed.replace("_", " "))
        yield f"The table closed early: {why}."
    elif scores:
        lead = len(scores) * scores[update.seat] - sum(scores)
        verdict = "You lose." if lead < 0 else "You win!" if lead else "You draw."
        if lead > 0 and scores[update.seat] < max(scores):
            verdict = "You finish ahead."
        yield f"Game over. {verdict}"
    if scores:
        yield "Scores: " + ", ".join(f"seat {seat} ({score})" for seat, score in enumerate(scores))
