"""A board between strokes, and how it looks from each seat."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from emptyseat.builtin.carrom.physics.measures import Point

COINS_A_SIDE = 9
STROKE_LIMIT = 300
CENTRE = (0.0, 0.0)

Piece = Literal["white", "black", "queen"]
Side = Annotated[int, Meta(ge=0, le=1)]
"""Even seats are side 0, and odd seats side 1."""
Due = Annotated[int, Meta(ge=0)]
Bank = tuple[int, ...]


class Board(msgspec.Struct, frozen=True, kw_only=True):
    """All that the rules know of one board. Its points are in seat 0's frame."""

    white: tuple[Point, ...] = ()
    black: tuple[Point, ...] = ()
    queen: Point | None = None
    tower: bool = False
    """Whether all the pieces still stand in one pile at the centre, and so are not listed."""
    white_side: Side = 0
    queen_covered_by: Side | None = None
    queen_awaiting: Side | None = None
    """The side that has pocketed the queen, and has one stroke to cover it."""
    dues: tuple[Due, Due] = (0, 0)
    """By side, the coins that it must put back as soon as it has any down."""
    has_pocketed: tuple[bool, bool] = (False, False)
    banked: tuple[Bank, Bank] = ((), ())
    """By side, what each plain coin that it holds is worth in Tal Gach."""
    strokes: Annotated[int, Meta(ge=0, le=STROKE_LIMIT)] = 0

    def colour_of(self, side: int) -> Piece:
        return "white" if side == self.white_side else "black"

    def coins_of(self, side: int) -> tuple[Point, ...]:
        return self.white if side == self.white_side else self.black

    def queens(self) -> tuple[Point, ...]:
        return () if self.queen is None else (self.queen,)

    def discs(self) -> tuple[Point, ...]:
        """All that a striker can hit: the tower, or the whites, the blacks and the queen."""
        return (CENTRE,) if self.tower else self.white + self.black + self.queens()

    def disc_names(self) -> list[str]:
        if self.tower:
            return ["tower"]
        counts = {"white": len(self.white), "black": len(self.black), "queen": len(self.queens())}
        return [name for name, count in counts.items() for _ in range(count)]

    def with_piece(self, piece: Piece, point: Point) -> "Board":
        if piece == "queen":
            return replace(self, queen=point)
        return replace(self, **{piece: (*getattr(self, piece), point)})

    def seen_by(self, seat: int, seats: int) -> "Board":
        """The same board in the seat's own frame."""
        turns = -quarter_turns(seat, seats)
        return replace(
            self,
            white=tuple(turned(coin, turns) for coin in self.white),
            black=tuple(turned(coin, turns) for coin in self.black),
            queen=self.queen and turned(self.queen, turns),
        )


def side_of(seat: int) -> int:
    return seat % 2


def quarter_turns(seat: int, seats: int) -> int:
    """How far round the board a seat sits. Play passes to the right: anticlockwise."""
    return seat * 4 // seats


def turned(point: Point, quarters: int) -> Point:
    """Turned anticlockwise about the centre, which loses no bits."""
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]
