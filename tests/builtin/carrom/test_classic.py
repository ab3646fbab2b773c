"""Each row of the two tables in docs/carrom.md, played with a real stroke by white."""

import pytest

from emptyseat.builtin.carrom.physics.measures import distance
from tests.builtin.carrom.staging import MISS, after, parked, queen_of, table

STAYS, PASSES = 0, 1
ON = "on the board"


def row(name, *values):
    return pytest.param(*values, id=name)


# fmt: off
STROKES = [
    # What drops, and the board before. Then: the turn, the queen, whites on the board, dues owed.
    row("a miss passes", "", {}, PASSES, ON, 5, 0),
    row("a miss returns a waiting queen", "", {"queen": "awaiting"}, PASSES, ON, 5, 0),
    row("a coin keeps the turn", "white", {}, STAYS, ON, 4, 0),
    row("a coin covers a waiting queen", "white", {"queen": "awaiting"}, STAYS, "ours", 4, 0),
    row("the queen returns before a first coin", "queen", {"white": 9}, PASSES, ON, 9, 0),
    row("the queen returns while a due is owed", "queen",
        {"white": 9, "has_pocketed": [True, True], "dues": [1, 0]}, PASSES, ON, 9, 1),
    row("the queen alone awaits cover", "queen", {}, STAYS, "awaiting", 5, 0),
    row("the queen alone awaits cover once a coin has been down", "queen",
        {"white": 9, "has_pocketed": [True, True]}, STAYS, "awaiting", 9, 0),
    row("queen and coin both return while a due is owed", "queen white",
        {"white": 9, "dues": [1, 0]}, PASSES, ON, 9, 0),
    row("one of nine coins is no cover", "queen white", {"white": 9}, STAYS, "awaiting", 8, 0),
    row("two of nine coins cover", "queen white white", {"white": 9}, STAYS, "ours", 7, 0),
    row("a later coin covers at once", "queen white", {}, STAYS, "ours", 4, 0),
    row("the striker costs a due", "striker", {}, PASSES, ON, 6, 0),
    row("the striker returns a waiting queen", "striker", {"queen": "awaiting"}, PASSES, ON, 6, 0),
    row("coins return with the striker", "white white striker", {}, STAYS, ON, 6, 0),
    row("coin and striker give a waiting queen one more stroke", "white striker",
        {"queen": "awaiting"}, STAYS, "awaiting", 6, 0),
    row("queen and striker pass with all nine up", "queen striker", {"white": 9}, PASSES, ON, 9, 1),
    row("queen and striker keep the turn otherwise", "queen striker", {}, STAYS, ON, 6, 0),
    row("queen, coin and striker all return", "queen white striker", {}, STAYS, ON, 6, 0),
    row("a due is paid with the first coin down", "white", {"white": 9, "dues": [2, 0]},
        STAYS, ON, 9, 1),
    row("the last coin with the striker doesn't end the board", "white striker",
        {"white": 1, "queen": "theirs"}, STAYS, "theirs", 2, 0),
    row("nor do the last coin, queen and striker", "queen white striker", {"white": 1},
        STAYS, ON, 2, 0),
]

LAST = {"white": 1}
THEIR_LAST = {"black": 1}
BOTH = LAST | THEIR_LAST
ENDINGS = [
    row("own last, with our queen", "white", LAST | {"queen": "ours"}, [8, 0]),
    row("own last, with their queen", "white", LAST | {"queen": "theirs"}, [5, 0]),
    row("own last covers a waiting queen", "white", LAST | {"queen": "awaiting"}, [8, 0]),
    row("own last with the queen", "queen white", LAST, [8, 0]),
    row("own last before the queen", "white", LAST, [0, 3]),
    row("own last and striker before the queen", "white striker", LAST, [0, 4]),
    row("their last before the queen", "black", THEIR_LAST, [0, 8]),
    row("their last while covering", "black", THEIR_LAST | {"queen": "awaiting"}, [0, 8]),
    row("their last, with their queen", "black", THEIR_LAST | {"queen": "theirs"}, [0, 8]),
    row("their last, with our queen", "black", THEIR_LAST | {"queen": "ours"}, [0, 5]),
    row("their last and striker", "black striker", THEIR_LAST | {"queen": "ours"}, [0, 6]),
    row("both lasts cover a waiting queen", "white black", BOTH | {"queen": "awaiting"}, [3, 0]),
    row("both lasts with the queen", "queen white black", BOTH, [3, 0]),
    row("both lasts, with our queen", "white black", BOTH | {"queen": "ours"}, [3, 0]),
    row("both lasts, with their queen", "white black", BOTH | {"queen": "theirs"}, [0, 3]),
    row("both lasts before the queen", "white black", BOTH, [0, 3]),
    row("both lasts and striker before the queen", "white black striker", BOTH, [0, 4]),
    row("both lasts and striker, with our queen", "white black striker",
        BOTH | {"queen": "ours"}, [0, 2]),
    row("both lasts and striker, with their queen", "white black striker",
        BOTH | {"queen": "theirs"}, [0, 4]),
    row("both lasts, queen and striker", "queen white black striker", BOTH, [0, 4]),
    row("a board is worth at most 12", "black striker", THEIR_LAST | {"white": 9}, [0, 12]),
    row("the queen counts at 21", "white", LAST | {"queen": "ours", "won": (21, 0)}, [29, 0]),
    row("the queen is nothing at 22", "white", LAST | {"queen": "ours", "won": (22, 0)}, [27, 0]),
    row("the queen alone is 1 at 22", "white", LAST | {"won": (0, 22)}, [0, 23]),
]
# fmt: on


@pytest.mark.parametrize(("drops", "before", "turn", "queen", "whites", "dues"), STROKES)
def test_a_stroke(drops, before, turn, queen, whites, dues):
    state = after(drops, **before)
    assert (state.to_move, queen_of(state)) == (turn, queen)
    assert (len(state.board.white), state.board.dues) == (whites, (dues, 0))


@pytest.mark.parametrize(("drops", "before", "scores"), ENDINGS)
def test_an_ending(drops, before, scores):
    state = after(drops, **before)
    assert state.finished
    assert state.scores() == scores


def test_an_opponents_coin_stays_down_and_does_not_keep_the_turn():
    state = after("black", black=9)
    assert (state.to_move, len(state.board.black)) == (PASSES, 8)
    assert state.board.has_pocketed[1]


def test_an_opponents_coin_pays_the_due_that_they_owe():
    board = after("black", black=9, dues=[0, 1]).board
    assert (len(board.black), board.dues) == (9, (0, 0))


def test_the_queen_returns_to_the_centre_and_a_due_beside_it():
    board = after("striker", queen="awaiting").board
    assert board.queen == (0, 0)
    assert board.white[-1] == pytest.approx((0, -3.19))


def test_a_due_keeps_clear_of_the_empty_centre_circle():
    assert after("striker", queen="ours").board.white[-1] == pytest.approx((0, -3.19))


def test_the_queen_takes_the_nearest_free_spot_when_a_coin_is_on_the_centre():
    state = table(white=[(1, 0)], black=[(20, 20)], queen_awaiting=0)
    state.play(MISS)
    assert state.board.queen == pytest.approx((-2.19, 0))


def test_a_returned_piece_is_wedged_between_two_that_crowd_the_centre():
    state = table(white=[(-2, 0)], black=[(2, 0)], queen_awaiting=0)
    state.play(MISS)
    assert state.board.queen[1] < 0
    assert [distance(state.board.queen, c) for c in ((-2, 0), (2, 0))] == pytest.approx([3.19] * 2)


@pytest.mark.parametrize(("whites", "scores"), [(2, [3, 0]), (5, [0, 0]), (6, [0, 1])])
def test_after_300_strokes_fewer_coins_win_by_the_difference(whites, scores):
    state = table(white=parked(whites, -30), black=parked(5, -25), strokes=299)
    state.play(MISS)
    assert state.finished
    assert state.scores() == scores
