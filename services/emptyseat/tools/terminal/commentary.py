"""What changed from one update to the next, in sentences that call the players "seat N"."""

from collections.abc import Iterator

from emptyseat.api.seat import Update
from emptyseat.api.tables import DAY, Outcome, SeatInfo, Status, TableInfo
from emptyseat.games import find_game

_STATUS_WORDS: dict[Status, str] = {
    "present": "is back",
    "held": "has lost the connection, and the seat is held",
    "away": "hasn't come back, so a bot plays until they do",
    "left": "has left, and a bot takes over",
    "forfeited": "gives up, and a bot takes over",
}
_IDLE_WORDS = "keeps running out of time, so a bot plays until they are back"
_OUTCOME_WORDS: dict[Outcome, str] = {
    "won": "You win!",
    "lost": "You lose.",
    "drawn": "You draw.",
    "void": "You have no result.",
    "left": "You count as having left.",
    "forfeited": "You gave up.",
}
_UNITS = ((DAY, "days"), (3600, "hours"), (60, "minutes"))
_CLOSED_WORDS = {
    "everyone_left": "everyone has left",
    "abandoned": "it never started",
    "no_match": "too few people were looking for it",
    "closed_by_studio": "its operator closed it",
    "too_many_void_deals": "too many deals in a row were void",
    "too_large": "its record grew too large",
}


def line_up(update: Update) -> Iterator[str]:
    """Who is playing, in the order of play. In a lobby, with the numbers that choose a place."""
    table, own = update.table, update.seat
    players = [
        f"seat {n}{' (you)' * (n == own)}" if s else "empty" for n, s in enumerate(table.seats)
    ]
    if table.stage == "lobby":
        players = [f"{number}: {player}" for number, player in enumerate(players)]
    yield f"{table.game.capitalize()}: {', '.join(players)}."
    game = find_game(table.game)
    if own is None or game.side(own) is None:
        return
    for partner, seat in enumerate(table.seats):
        if partner != own and game.side(partner) == game.side(own):
            who = f"is seat {partner}" if seat else f"will sit in place {partner}"
            yield f"Your partner {who}."


def duration(seconds: float) -> str:
    """In the largest unit of which there are at least two."""
    for size, unit in _UNITS:
        if seconds >= 2 * size:
            return f"{round(seconds / size, 1):g} {unit}"
    return f"{max(0, seconds):.0f} s"


def stepped(before: Update | None, after: Update) -> bool:
    """Whether there has been a move or a deal."""
    return before is None or _position(before) != _position(after)


def _position(update: Update) -> object:
    return update.table.turn, update.table.moved_at, update.view


def latest_step(update: Update) -> Iterator[tuple[str, str]]:
    """What the latest move or deal did: each line with its style."""
    yield from ((line, "yellow") for line in _forced_move(update))
    yield from ((event.text, "") for event in update.events)


def comings_and_goings(before: TableInfo, after: TableInfo) -> Iterator[str]:
    if after.seating and not before.seating:
        yield "The seats are shuffled, so that nobody can pick a partner."
        return
    were_here, are_here = ({_who(seat) for seat in each.seats if seat} for each in (before, after))
    for number, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
        if now and (not was or _who(was) != _who(now)):
            verb = "moves to" if _who(now) in were_here else "sits down in"
            verb = "drops in to" if now.watching else verb
            yield f"Seat {number} {verb} place {number}."
        elif was and not now and _who(was) not in are_here:
            yield f"Seat {number} has left."
        elif was and now and was.watching and not now.watching:
            yield f"Seat {number} is dealt in, and takes over from the bot."
        elif was and now and was.status != now.status and after.stage != "lobby":
            idle = (was.status, now.status) == ("present", "away")
            yield f"Seat {number} {_IDLE_WORDS if idle else _STATUS_WORDS[now.status]}."
    if after.paused and not before.paused:
        yield "Everyone is away, so play stands still."


def _who(seat: SeatInfo) -> tuple[str | None, str]:
    return seat.player_id, seat.name


def _forced_move(update: Update) -> Iterator[str]:
    """Says that time ran out for someone who is there. Of the others, we said when they went."""
    move = update.last_move
    mover = update.table.seats[move.seat] if move else None
    if move and move.forced and mover and not mover.bot and mover.status in ("present", "held"):
        whom = "you" if move.seat == update.seat else f"seat {move.seat}"
        yield f"Time ran out, so a bot moved for {whom}."


def result(update: Update) -> Iterator[str]:
    table, scores, own = update.table, update.table.scores, update.own
    outcome = own.outcome if own else None
    if outcome == "forfeited":
        yield _OUTCOME_WORDS[outcome]
    elif table.closed:
        why = _CLOSED_WORDS.get(table.closed, table.closed.replace("_", " "))
        yield f"The table closed early: {why}." + " You win!" * (outcome == "won")
    elif own and outcome:
        ahead = outcome == "won" and own.place != 1
        yield f"Game over. {'You finish ahead.' if ahead else _OUTCOME_WORDS[outcome]}"
    else:
        yield "Game over."
    if scores:
        yield "Scores: " + ", ".join(f"seat {seat} ({score})" for seat, score in enumerate(scores))
