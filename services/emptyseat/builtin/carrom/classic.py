"""Classic carrom, after the International Carrom Federation's laws."""

from typing import NamedTuple

from emptyseat.builtin.carrom.board import COINS_A_SIDE, Board
from emptyseat.builtin.carrom.physics.measures import Point
from emptyseat.builtin.carrom.physics.simulator import Drops
from emptyseat.builtin.carrom.verdict import QueenFate, Result, Scores, Verdict, by_side, leader

QUEEN_POINTS = 3
QUEEN_COUNTS_BELOW = 22
MOST_FOR_A_BOARD = 12
GAME_POINTS = 25


class _Tally(NamedTuple):
    """Coins as the shooter counts them: those dropped now, and those then left on the board."""

    own: int
    own_left: int
    theirs_left: int

    @property
    def had_all_nine(self) -> bool:
        return self.own + self.own_left == COINS_A_SIDE


def judge(board: Board, side: int, drops: Drops, scores: Scores) -> Verdict:
    own, theirs = by_side(side ^ board.white_side, drops.white, drops.black)
    tally = _Tally(own, len(board.coins_of(side)) - own, len(board.coins_of(1 - side)) - theirs)
    if ending := _ending(board, side, drops, tally, scores):
        return ending
    keeps_turn, queen = (_foul if drops.striker else _clean_stroke)(board, side, drops, tally)
    # A foul's own coins go back, and they are sure to be down, so they count as dues.
    owed = board.dues[side] + (own + 1 if drops.striker else 0)
    paid = min(owed, COINS_A_SIDE - tally.own_left)
    they_pay = min(board.dues[1 - side], COINS_A_SIDE - tally.theirs_left)
    returned = (board.colour_of(side),) * paid + (board.colour_of(1 - side),) * they_pay
    dues = by_side(side, owed - paid, board.dues[1 - side] - they_pay)
    return Verdict(keeps_turn, queen, returned, dues)


def adjudicate(board: Board) -> Result:
    """The side with fewer coins left wins by the difference."""
    left = len(board.coins_of(0)), len(board.coins_of(1))
    return Result(leader((left[1], left[0])), abs(left[0] - left[1]))


def may_pot(board: Board, side: int) -> tuple[Point, ...]:
    """Its own, but not the last while the queen is on the board: that would lose."""
    coins = board.coins_of(side)
    return () if len(coins) == 1 and board.queen is not None else coins


def _clean_stroke(board: Board, side: int, drops: Drops, tally: _Tally) -> tuple[bool, QueenFate]:
    potted = tally.own > 0
    if not drops.queen:
        if board.queen_awaiting is None:
            return potted, "unchanged"
        return potted, "covered" if potted else "returns"
    if board.dues[side] or not (potted or board.has_pocketed[side]):
        return False, "returns"
    if not potted or (tally.own == 1 and tally.had_all_nine):
        return True, "awaits"
    return True, "covered"


def _foul(board: Board, side: int, drops: Drops, tally: _Tally) -> tuple[bool, QueenFate]:
    potted = tally.own > 0
    if drops.queen:
        return potted or not tally.had_all_nine, "returns"
    if board.queen_awaiting is None:
        return potted, "unchanged"
    return potted, "awaits" if potted else "returns"


def _ending(board: Board, side: int, drops: Drops, tally: _Tally, scores: Scores) -> Verdict | None:
    if tally.own_left and tally.theirs_left:
        return None
    opponent, covered_by = 1 - side, board.queen_covered_by
    queen: QueenFate = "unchanged"
    if tally.own_left:  # The opponent's last, alone.
        winner, coins, with_queen = opponent, tally.own_left, covered_by != side
    elif board.queen is not None and not drops.queen:
        winner, coins, with_queen = opponent, 0, True
    elif drops.striker and tally.theirs_left:
        return None
    elif drops.striker:  # Both lasts.
        winner, coins, with_queen = opponent, 0, covered_by != side
    else:
        if covered_by is None:
            covered_by, queen = side, "covered"
        winner = side if tally.theirs_left else covered_by
        coins, with_queen = tally.theirs_left, covered_by == winner
    for_queen = QUEEN_POINTS if with_queen and scores[winner] < QUEEN_COUNTS_BELOW else 0
    points = min(max(coins + for_queen, 1) + drops.striker, MOST_FOR_A_BOARD)
    return Verdict(queen=queen, dues=board.dues, result=Result(winner, points))
