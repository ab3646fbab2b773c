"""The board, and what everyone sees of it.

A token's place is how far it has come: 0 in the yard, 1 to 51 round the track from its own start,
52 to 56 in its home column, and 57 at home.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from emptyseat.games import Options, View

YARD, START, LAST_ON_TRACK, HOME, TRACK = 0, 1, 51, 57, 52
SAFE = frozenset(start + past for start in range(START, TRACK, 13) for past in (0, 8))
"""Every colour's start and star. They are at the same places for each seat."""
CORNERS = {2: (0, 26), 3: (0, 13, 26), 4: (0, 13, 26, 39)}
"""By the number of seats, how far round the track each one starts."""

Place = Annotated[int, Meta(ge=YARD, le=HOME)]
Tokens = tuple[Place, Place, Place, Place]


class LudoOptions(Options, frozen=True):
    first_seat: Annotated[int, Meta(ge=0, le=3)] = 0  # Who rolls first.


class LudoView(View, frozen=True, kw_only=True):
    tokens: Annotated[tuple[Tokens, ...], Meta(min_length=2, max_length=4)]  # Hindmost first.
    die: Annotated[int, Meta(ge=1, le=6)] | None
    sixes: Annotated[int, Meta(ge=0, le=3)]  # In a row, counting this roll.


def landing(place: int, die: int) -> int:
    return START if place == YARD else place + die


def as_seen_by(other: int, seat: int, place: int, seats: int) -> int:
    """What another seat calls this place on the track, from 1 to 52."""
    corners = CORNERS[seats]
    return (place - START + corners[seat] - corners[other]) % TRACK + START


def captured(tokens: Sequence[Tokens], seat: int, place: int) -> list[tuple[int, int]]:
    """The seats, with their places, whose lone tokens this seat sends back by landing here."""
    if place in SAFE or place > LAST_ON_TRACK:
        return []
    return [
        (other, theirs)
        for other, own in enumerate(tokens)
        if other != seat
        and (theirs := as_seen_by(other, seat, place, len(tokens))) <= LAST_ON_TRACK
        and own.count(theirs) == 1
    ]
