"""What the referee makes of a stroke, in either mode."""

from typing import Literal, NamedTuple, Protocol, TypeVar

from emptyseat.games.carrom.board import Bank, Board, Piece
from emptyseat.games.carrom.physics import Point
from emptyseat.games.carrom.simulator import Drops

QueenFate = Literal["unchanged", "awaits", "covered", "returns"]
Scores = tuple[int, int]
T = TypeVar("T")


class Result(NamedTuple):
    """How a board ended. A draw has no winner."""

    winner: int | None
    points: int


class Verdict(NamedTuple):
    keeps_turn: bool = False
    queen: QueenFate = "unchanged"
    returned: tuple[Piece, ...] = ()
    """The plain coins that go back on the board."""
    dues: tuple[int, int] = (0, 0)
    banked: tuple[Bank, Bank] = ((), ())
    result: Result | None = None


class Mode(Protocol):
    """What the modules `classic` and `tal_gach` both offer."""

    def judge(self, board: Board, side: int, drops: Drops, scores: Scores) -> Verdict:
        """The verdict on a side's stroke, from the board and the scores before it."""

    def adjudicate(self, board: Board) -> Result:
        """The result of a board that can't go on."""

    def may_pot(self, board: Board, side: int) -> tuple[Point, ...]:
        """The plain coins that it pays this side to pocket."""


def by_side(side: int, own: T, theirs: T) -> tuple[T, T]:
    return (theirs, own) if side else (own, theirs)


def leader(scores: Scores) -> int | None:
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])
