"""Brings a table that an earlier release stored up to today's version, as it is read.

It works on plain JSON, so nothing else needs to know what an older table looked like. A result
that an earlier release has reported may have been paid on, so its outcomes never change.
"""

from collections import Counter
from contextlib import suppress
from typing import Any

from emptyseat.errors import BadInput
from emptyseat.games import Record, against_the_mean, find_game
from emptyseat.games.match import Match
from emptyseat.games.replay import replay
from emptyseat.stored.places import places

Json = dict[str, Any]
_GONE = ("left", "forfeited")
_LOBBY_SECONDS = 30 * 60
_SETTINGS: Json = {
    "turn_seconds": 30.0,
    "ready_seconds": 20.0,
    "hold_seconds": 25.0,
    "hints": False,
    "adaptive_form": True,
    "idle_turns": 0,
    "pause_seconds": 0.0,
    "wait_for_host": False,
    "chat": False,
}
"""What a setting meant where those versions left it out."""


def migrate(table: Json, result: Json | None = None) -> Json:
    """Takes a table of version 1 or 2, with its result if it is archived.

    Without a result it needs the table's game, and raises BadInput if that isn't installed.
    """
    if result:
        _copy_outcomes(table, result)
    else:
        if "created_at" not in table and table.get("seed"):
            _replay_what_version_1_left_out(table)
        _fix_outcomes(table)
    _regroup(table)
    for seat in _seats(table).values():  # These named requests of gateways that have stopped.
        seat.pop("added_by", None)
        seat.pop("arranged", None)
    return table | {"version": 3}


def _regroup(table: Json) -> None:
    """Gathers the keys of the origin and the lobby. The waits begin when the table is resumed."""
    kind = "friends" if table.get("bots_at") is None else "quick_match"
    origin = {key: table.pop(key) for key in ("pool", "rated_bots", "rematch_of") if key in table}
    lobby = {key: table.pop(key) for key in ("bots_at", "bot_names") if key in table}
    table["origin"] = {"kind": kind, "request": table.pop("order"), **origin}
    table["settings"] = _SETTINGS | table["settings"]
    if table["stage"] == "lobby":
        table["lobby"] = {"closes_at": table["stepped_at"] + _LOBBY_SECONDS, **lobby}
        if table.get("host") is not None and "rematch_of" not in origin:
            table["lobby"]["creator"] = table["seats"][table["host"]]["stay"]
    else:
        table.pop("barred", None)


def _seats(table: Json) -> dict[int, Json]:
    return {number: seat for number, seat in enumerate(table["seats"]) if seat}


def _copy_outcomes(table: Json, result: Json) -> None:
    """Takes from an archived result all that would otherwise be asked of the game."""
    for reported in result["seats"]:
        seat = table["seats"][reported["seat"]]
        seat.pop("settled", None)
        seat |= {key: reported[key] for key in ("outcome", "place", "side", "forced_moves")}
        seat["own_moves"] = None


def _replay_what_version_1_left_out(table: Json) -> None:
    """Finds whose moves were forced, and who went with a result that was already settled."""
    seats, forced, moves = _seats(table), table.get("forced", []), table.get("moves", [])
    gone = [number for number, seat in seats.items() if seat.get("status") in _GONE]
    if table.get("closed") == "rules_error" or not (forced or gone):
        return
    record = Record(
        game=table["game"],
        seats=len(table["seats"]),
        options=table["options"],
        seed=table["seed"],
        seat_salts=[seat.get("salt", "") if seat else "" for seat in table["seats"]],
        moves=moves,
    )
    movers: dict[int, int | None] = {}

    def note_the_mover(match: Match) -> None:
        movers[len(match.moves)] = match.state.to_move

    with suppress(BadInput):  # The result stands without them.
        state = replay(record, note_the_mover).state
        forced_moves = Counter(map(movers.get, forced))
        last_turns = {movers.get(turn): turn for turn in range(len(moves))}
        for number, seat in seats.items():
            seat["forced_moves"] = forced_moves[number]
            # Whoever made their seat's last move was still there when it was made.
            if number in gone and last_turns.get(number) not in forced:
                seat["settled"] = seat.get("settled") or state.settled(number)


def _fix_outcomes(table: Json) -> None:
    """Writes down the outcomes that version 2 worked out afresh at each reading."""
    game, seats, size = find_game(table["game"]), _seats(table), len(table["seats"])
    for seat in seats.values():
        status = seat.get("status")
        seat["outcome"] = seat.pop("settled", None) or (status if status in _GONE else None)
        seat["place"] = 1 if seat["outcome"] == "won" else None
        if table["stage"] != "lobby":
            seat["own_moves"] = None
    if table["stage"] not in ("ending", "finished"):
        return
    scores, walked_out = table.get("scores"), {n for n in seats if seats[n]["outcome"] in _GONE}
    verdicts = against_the_mean(scores) if scores and not table.get("closed") else ["void"] * size
    for number, seat in seats.items():
        opponents = game.opponents(number, size)
        walkover = opponents and walked_out.issuperset(opponents)
        seat["outcome"] = seat["outcome"] or ("won" if walkover else verdicts[number])
    outcomes = [seat and seat["outcome"] for seat in table["seats"]]
    for number, place in enumerate(places(outcomes, scores or [0] * size)):
        if number in seats:
            seats[number] |= {"place": place, "side": game.side(number)}
