"""What the referee makes of a stroke, in either mode."""

from typing import Literal, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from emptyseat.builtin.carrom.board import Bank, Board, Piece
from emptyseat.builtin.carrom.physics.measures import Physics, Point
from emptyseat.builtin.carrom.physics.simulator import Drops
from emptyseat.builtin.carrom.spots import put_back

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


def enforced(physics: Physics, board: Board, side: int, drops: Drops, verdict: Verdict) -> Board:
    """The board that a side's stroke left, with the verdict on it carried out."""
    dropped, before = by_side(board.white_side, drops.white, drops.black), board.has_pocketed
    has_pocketed = before[0] or dropped[0] > 0, before[1] or dropped[1] > 0
    board = replace(board, dues=verdict.dues, banked=verdict.banked, has_pocketed=has_pocketed)
    if verdict.queen != "unchanged":
        board = replace(
            board,
            queen_awaiting=side if verdict.queen == "awaits" else None,
            queen_covered_by=side if verdict.queen == "covered" else None,
        )
    if verdict.queen == "returns":
        board = put_back(physics, board, "queen")
    for piece in verdict.returned:
        board = put_back(physics, board, piece)
    return board


def by_side(side: int, own: T, theirs: T) -> tuple[T, T]:
    return (theirs, own) if side else (own, theirs)


def leader(scores: Scores) -> int | None:
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])
