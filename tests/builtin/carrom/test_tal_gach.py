import math
from functools import partial

import pytest

from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.opening import SHUFFLE_SIZE, scatter
from emptyseat.builtin.carrom.view import CarromOptions
from emptyseat.builtin.carrom.view_check import flaws
from emptyseat.testing.playthrough import shuffler_for
from tests.builtin.carrom import staging
from tests.builtin.carrom.staging import MISS, PHYSICS, queen_of

after = partial(staging.after, options={"mode": "tal-gach"})
table = partial(staging.table, options={"mode": "tal-gach"})


@pytest.mark.parametrize(("drops", "points"), [("black", 10), ("white", 20), ("white black", 30)])
def test_any_coin_scores_and_keeps_the_turn(drops, points):
    state = after(drops)
    assert (state.scores(), state.to_move) == ([points, 0], 0)


def test_the_queen_scores_once_covered_in_the_same_stroke_or_the_next():
    assert after("queen black").scores() == [60, 0]
    assert after("black", queen="awaiting").scores() == [60, 0]


def test_the_queen_alone_keeps_the_turn_and_returns_after_a_miss():
    state = after("queen")
    assert (queen_of(state), state.to_move, state.scores()) == ("awaiting", 0, [0, 0])
    state.play(MISS)
    assert (state.board.queen, state.to_move) == ((0, 0), 1)


def test_the_last_plain_coin_returns_while_the_queen_is_on_the_board():
    state = after("white", white=1, black=0)
    assert (len(state.board.white), state.scores(), state.to_move) == (1, [0, 0], 0)


def test_the_cheaper_of_the_last_two_coins_is_the_one_that_returns():
    state = after("white black", white=1, black=1)
    assert (len(state.board.black), state.scores()) == (1, [20, 0])


def test_the_striker_returns_the_strokes_pieces_and_the_cheapest_banked_coin():
    state = after("queen white striker", banked=[[20, 10, 20], [10]])
    assert (len(state.board.white), len(state.board.black)) == (5, 6)
    assert (queen_of(state), state.scores(), state.to_move) == ("on the board", [40, 10], 1)


def test_a_side_with_only_the_queen_banked_gives_that_back():
    state = after("striker", queen="ours")
    assert (queen_of(state), state.scores()) == ("on the board", [0, 0])


@pytest.mark.parametrize(("drops", "over"), [("black", False), ("white", True)])
def test_a_side_wins_with_more_than_160(drops, over):
    assert after(drops, white=2, queen="ours", banked=[[20] * 5, []]).finished == over


@pytest.mark.parametrize(("theirs", "winner"), [([], 0), ([10], None), ([20], 1)])
def test_the_most_points_win_an_empty_board(theirs, winner):
    state = after("white", white=1, black=0, queen="theirs", banked=[[20, 20], theirs])
    assert state.finished
    assert state.events()[-1].detail["winner"] == winner


def test_the_board_ends_after_300_strokes():
    state = after("black", strokes=299)
    assert (state.finished, state.scores()) == (True, [10, 0])


def test_a_stroke_that_misses_the_tower_leaves_it_standing():
    state = table(tower=True)
    state.play("strike 20 0 100")
    assert (state.board.tower, state.to_move) == (True, 1)


def test_the_first_hit_waits_for_a_shuffle_that_decides_the_scatter():
    boards = set()
    for order in (range(SHUFFLE_SIZE), shuffler_for(1, 2)(0, SHUFFLE_SIZE)):
        state = table(tower=True)
        state.play("strike 0 0 200")
        assert (state.to_move, state.chance.new_round) == (None, False)
        state.shuffled(order)
        assert (state.board.tower, state.board.strokes) == (False, 1)
        assert len(state.events()[0].detail["discs"]) == 20
        boards.add(state.board)
    assert len(boards) == 2


@pytest.mark.parametrize("seed", range(20))
def test_the_scatter_grows_with_the_impact_and_never_exceeds_its_energy(seed):
    contact, angle = PHYSICS.coin_radius + PHYSICS.striker_radius, 0.15 * (seed - 10)
    x, y = contact * math.sin(angle), -contact * math.cos(angle)
    order = shuffler_for(seed, 2)(0, SHUFFLE_SIZE)
    soft, hard = (scatter(PHYSICS, Board(tower=True), (x, y, 0, v), order) for v in (100, 300))
    coins = sum(PHYSICS.coin_mass * (vx**2 + vy**2) for vx, vy in hard.velocities)
    striker = PHYSICS.striker_mass * (hard.striker[2] ** 2 + hard.striker[3] ** 2)
    assert coins + striker < PHYSICS.striker_mass * 300**2
    assert math.hypot(*hard.velocities[0]) == pytest.approx(3 * math.hypot(*soft.velocities[0]))
    assert not list(flaws(hard.board, CarromOptions(mode="tal-gach"), 0))
    assert min(math.dist((x, y), coin) for coin in hard.board.discs()) > contact
