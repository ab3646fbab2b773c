"""Tal Gach: house rules after point carrom, in which any coin may be potted."""

from msgspec.structs import replace

from emptyseat.builtin.carrom.board import Bank, Board, Piece
from emptyseat.builtin.carrom.physics.measures import Point
from emptyseat.builtin.carrom.physics.simulator import Drops
from emptyseat.builtin.carrom.verdict import QueenFate, Result, Scores, Verdict, by_side, leader

WORTH: dict[Piece, int] = {"black": 10, "white": 20, "queen": 50}
HALF_THE_POINTS = 160


def judge(board: Board, side: int, drops: Drops, scores: Scores) -> Verdict:
    potted = (WORTH["black"],) * drops.black + (WORTH["white"],) * drops.white
    if drops.striker:
        return _foul(board, side, drops, potted)
    queen_down = drops.queen or board.queen_awaiting is not None
    queen: QueenFate = "unchanged"
    if queen_down:
        queen = "covered" if potted else "awaits" if drops.queen else "returns"
    queen_on_board = queen == "returns" or (board.queen is not None and not drops.queen)
    cleared = len(potted) == len(board.white) + len(board.black) and not board.tower
    returned = potted[:1] if cleared and queen_on_board else ()
    banked = _with_bank(board, side, board.banked[side] + potted[len(returned) :])
    covered_by = side if queen == "covered" else board.queen_covered_by
    after = replace(board, banked=banked, queen_covered_by=covered_by)
    over = (cleared and not queen_on_board) or points(after)[side] > HALF_THE_POINTS
    result = adjudicate(after) if over else None
    keeps_turn = bool(potted) or drops.queen
    return Verdict(keeps_turn, queen, _pieces(returned), banked=banked, result=result)


def adjudicate(board: Board) -> Result:
    return Result(leader(points(board)), max(points(board)))


def may_pot(board: Board, side: int) -> tuple[Point, ...]:
    """Any, but not the last while the queen is on the board: that would come straight back."""
    coins = board.white + board.black
    return () if len(coins) == 1 and board.queen is not None else coins


def points(board: Board) -> Scores:
    first, second = (
        sum(bank) + WORTH["queen"] * (board.queen_covered_by == side)
        for side, bank in enumerate(board.banked)
    )
    return first, second


def _foul(board: Board, side: int, drops: Drops, potted: Bank) -> Verdict:
    bank = tuple(sorted(board.banked[side]))
    forfeits_queen = not bank and board.queen_covered_by == side
    queen_returns = drops.queen or board.queen_awaiting is not None or forfeits_queen
    return Verdict(
        queen="returns" if queen_returns else "unchanged",
        returned=_pieces(potted + bank[:1]),
        banked=_with_bank(board, side, bank[1:]),
    )


def _with_bank(board: Board, side: int, bank: Bank) -> tuple[Bank, Bank]:
    return by_side(side, tuple(sorted(bank)), board.banked[1 - side])


def _pieces(bank: Bank) -> tuple[Piece, ...]:
    return tuple("white" if worth == WORTH["white"] else "black" for worth in bank)
