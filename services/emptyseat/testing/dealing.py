"""Holds a game to its `dealing`, by checking its matches as a player's device would."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from emptyseat.api.events import next_number, numbered
from emptyseat.api.seat import LastMove, Update
from emptyseat.api.tables import SeatInfo, TableInfo
from emptyseat.client.fairness.evidence import Evidence
from emptyseat.client.fairness.verify import verify_match
from emptyseat.dealing import commitment
from emptyseat.games import Dealing, Record
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import seed_bytes, steps

_PERSON = SeatInfo(name="", player_id="", bot=None, rating=None, status="present", ready=True)


def witness_the_match(played: Match, options: Mapping[str, Any], seed: int) -> None:
    """Every seat must find that each shuffle was used as the game declares."""
    for seat in range(played.seats):
        evidence = Evidence()
        for update in updates(played, options, seed, seat):
            evidence.witness(update)
        assert update.record is not None
        assert evidence.dealing is not None
        found = verify_match(update.record, evidence)
        gaps = (gap for gap in found.gaps if "no salt" not in gap and "no shuffle" not in gap)
        faults = [*found.problems, *gaps]
        unheard = evidence.dealing.events().keys() - {sign.kind for sign in evidence.signs}
        hints = [f"{evidence.dealing.events()[kind]}: no {kind!r} was told." for kind in unheard]
        if faults:
            part = _part_to_blame(faults[0], evidence.dealing)
            raise AssertionError(" ".join([f"seed {seed}: {part} doesn't fit.", faults[0], *hints]))


def _part_to_blame(fault: str, dealing: Dealing) -> str:
    """The part of the declaration that one of a player's sentences is about."""
    parts = {
        "hand dealt": "`dealing.hands`, or what says how a later card comes into one,",
        **dict.fromkeys(("hand", "deal", "redeal"), "`dealing.hands`"),
        **{pile.field: f"`dealing.piles[{n}]`" for n, pile in enumerate(dealing.piles)},
        "draw": "`dealing.stock`" if dealing.stock else "`dealing.pick`",
        "roll": "`dealing.dice`",
    }
    return next((part for what, part in parts.items() if f" {what} at turn" in fault), "`dealing`")


def updates(played: Match, options: Mapping[str, Any], seed: int, seat: int) -> Iterator[Update]:
    """What a table would send this seat: in the lobby, after each step, and with the record."""
    game, seats = played.game, played.seats
    table = TableInfo(
        id="",
        game="",  # An installed game of the same name may not be the one under test.
        stage="lobby",
        turn=0,
        seats=[_PERSON] * seats,
        host=None,
        code=None,
        commitment=commitment(seed_bytes(seed)).hex(),
        dealing=game.read_dealing(seats, game.read_options(options)),
        hints=False,
        scores=None,
        closed=None,
    )
    update = Update(
        version=0,
        revision=0,
        connection=None,
        seat=seat,
        table=table,
        view=None,
        last_move=None,
        events=[],
        deadline=None,
        record=None,
    )
    yield update
    shuffles, mover = [], seat
    for step, (match, move) in enumerate(steps(played, options, seed)):
        state, turn = match.state, len(match.moves)
        shuffles += [] if move else [(turn, match.shuffles[-1])]
        at = datetime.fromtimestamp(step, UTC)
        table = replace(table, stage="playing", turn=turn, to_move=state.to_move, moved_at=at)
        last_move = LastMove(mover, game.public_move(move), False) if move else None
        view, mover = msgspec.to_builtins(state.view(seat)), state.to_move or 0
        update = replace(
            update, events=numbered(state.events(), step + 1), next_event=next_number(step + 1)
        )
        yield replace(update, table=table, view=view, last_move=last_move)
    record = Record(
        game=game.name,
        seats=seats,
        seed=seed_bytes(seed).hex(),
        seat_salts=[""] * seats,
        moves=played.moves,
        shuffles=shuffles,
    )
    yield replace(update, table=replace(table, stage="finished"), events=[], record=record)
