"""Whether a record was dealt and played fairly."""

from collections.abc import Iterator, Mapping

from emptyseat import dealing
from emptyseat.errors import BadInput
from emptyseat.games.record import Record
from emptyseat.games.replay import BadMove, replay, seat_salts


def mismatches(
    record: Record,
    commitment: bytes | None = None,
    salts: Mapping[int, bytes] | None = None,
    *,
    ended: bool = True,
) -> list[str]:
    """Each reason not to call the record fair, as a sentence. Raises BadInput if it is malformed.

    `commitment` is the one that a player saw, and `salts` are those that players gave, by seat.
    `ended` says that the table is known to have ended, so moves that stop short have been cut.
    """
    in_play = list(_in_play(record, ended=ended))  # First, as it also checks the record's form.
    if record.seed is None:
        return ["the record has no seed, so nothing shows how it was dealt", *in_play]
    seed = dealing.read_digest(record.seed, "seed")
    return [*_in_commitments(record, seed, commitment), *_in_salts(record, salts or {}), *in_play]


def _in_commitments(record: Record, seed: bytes, seen: bytes | None) -> Iterator[str]:
    actual = dealing.commitment(seed)
    if record.commitment is None and seen is None:
        yield "there is no commitment to check the seed against, in the record or given with it"
    if record.commitment and dealing.read_digest(record.commitment, "commitment") != actual:
        yield "the seed doesn't match the record's commitment"
    if record.seating and record.seating != dealing.seating(seed, len(seat_salts(record))):
        yield "the players weren't seated as the seed says"
    if seen is not None and seen != actual:
        yield "the seed doesn't match the commitment that you saw"


def _in_salts(record: Record, given: Mapping[int, bytes]) -> Iterator[str]:
    used = seat_salts(record)
    for seat, salt in sorted(given.items()):
        if not 0 <= seat < len(used):
            raise BadInput(f"a salt for seat {seat}: this table's seats are 0 to {len(used) - 1}")
        if salt != used[seat]:
            yield f"the cards weren't shuffled with the salt that seat {seat} gave"


def _in_play(record: Record, *, ended: bool) -> Iterator[str]:
    if record.position is not None:
        yield "the play starts from a `position`, and not from what the seed dealt"
    try:
        finished = replay(record).state.finished
    except BadMove as error:
        yield str(error)
        return
    if ended and not finished and record.closed is None:
        yield "the moves stop before the match ends, and the record doesn't say it was `closed`"
