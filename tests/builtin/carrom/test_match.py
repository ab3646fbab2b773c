"""Openings, turns, boards and checkpoints."""

import json
import math
from pathlib import Path

import msgspec
import pytest

from emptyseat.builtin.carrom import GAME
from emptyseat.builtin.carrom.opening import SHUFFLE_SIZE, classic_opening
from emptyseat.builtin.carrom.view import CarromOptions
from emptyseat.builtin.carrom.view_check import flaws
from emptyseat.games import BadInput, read_record, replay
from emptyseat.testing import CHECKS, Setup
from emptyseat.testing.playthrough import shuffler_for
from tests.builtin.carrom.staging import MISS, PHYSICS, after, parked, table

SAMPLES = json.loads(Path(__file__).with_name("version_1.json").read_text())
IN_ORDER = range(SHUFFLE_SIZE)


def wall(y):
    """Seven coins that leave no room on the baseline at this y."""
    return [(x, y) for x in range(-21, 22, 7)]


def stored(state):
    return msgspec.json.decode(msgspec.json.encode(state.checkpoint()))


@pytest.mark.parametrize("check", CHECKS)
def test_tal_gach_conforms(check):
    check(Setup(GAME, 4, {"mode": "tal-gach"}, matches=1))


@pytest.mark.parametrize("check", CHECKS)
def test_a_game_of_several_boards_conforms(check):
    check(Setup(GAME, 2, {"boards": 2, "physics": {"pocket_radius": 4}}, matches=1))


@pytest.mark.parametrize("seed", range(10))
def test_the_opening_has_a_white_in_line_behind_each_inner_coin(seed):
    board = classic_opening(PHYSICS, shuffler_for(seed, 2)(0, SHUFFLE_SIZE), white_side=0)
    assert not list(flaws(board, CarromOptions(), 0))
    assert (board.queen, len(board.white), len(board.black)) == ((0, 0), 9, 9)
    coins = sorted(board.white + board.black, key=lambda coin: math.atan2(*coin))
    inner = [coin for coin in coins if math.hypot(*coin) < 3.2]
    outer = [coin for coin in coins if coin not in inner]
    for ring in (inner, outer):
        assert all(
            (ring[i] in board.white) != (ring[i - 1] in board.white) for i in range(len(ring))
        )
    for x, y in inner:
        assert min(math.dist((2 * x, 2 * y), white) for white in board.white) < 0.02


def test_play_goes_round_four_seats_to_the_right_and_each_strikes_in_its_own_frame():
    state = table(4, white=parked(2, -10), black=parked(2, -15))
    starts = []
    for seat in range(4):
        assert state.to_move == seat
        state.play("strike 20 0 1")
        striker = state.events()[0].detail["discs"][-1]
        starts.append((striker["x"], striker["y"]))
    assert starts == [(20, -25.26), (25.26, 20), (-20, 25.26), (-25.26, -20)]


def test_two_seats_face_each_other():
    state = table(white=[(9, 9)], black=[(-20, -20), (-5, 0)], to_move=1)
    state.play("strike 5 0 80")
    assert state.board.black[1][1] < -10


def test_partners_share_their_sides_points():
    assert after("white", seats=4, white=1, queen="ours").scores() == [8, 0, 8, 0]


def test_a_seat_with_no_free_spot_loses_its_turn():
    state = table(white=wall(25.26), black=[(0, 0)])
    state.play(MISS)
    assert state.to_move == 0
    assert state.events()[-1].kind == "lost_turn"


def test_a_lost_turn_returns_a_queen_that_awaits_cover():
    state = table(white=wall(-25.26), black=[(9, 9)], queen_awaiting=0)
    assert (state.to_move, state.board.queen, state.board.queen_awaiting) == (1, (0, 0), None)


def test_a_board_on_which_nobody_can_strike_is_decided_on_the_coins_left():
    state = table(white=wall(-25.26), black=[*wall(25.26), (0, 0)])
    assert (state.finished, state.scores()) == (True, [1, 0])


def test_the_default_move_strikes_the_nearest_coin_that_may_be_potted():
    state = table(white=[(-20, 20), (10, -5)], black=[(-10, -15)])
    assert state.default_move() == "strike 10.000 0.000 280.000"


def test_the_break_alternates_and_the_breaker_plays_white():
    state = after("white", white=1, queen="ours", options={"boards": 3})
    assert (state.to_move, state.chance.new_round) == (None, True)
    state.shuffled(IN_ORDER)
    assert (state.to_move, state.board.colour_of(1), state.scores()) == (1, "white", [8, 0])
    assert state.report()["position"]["white"] == state.board.black


def test_a_game_ends_at_25_points():
    for before, over in ((16, False), (17, True)):
        state = after("white", white=1, queen="ours", options={"boards": 8}, won=(before, 0))
        assert state.finished == over


@pytest.mark.parametrize(
    ("won", "played", "over"), [([3, 1], 1, True), ([3, 3], 1, False), ([3, 3], 2, True)]
)
def test_a_tie_gets_one_more_board(won, played, over):
    drawn = table(white=[(9, 9)], black=[(0, 0)], strokes=299)
    state = GAME.restore(
        2, CarromOptions(boards=2), stored(drawn) | {"won": won, "boards_played": played}
    )
    state.play(MISS)
    assert state.finished == over


@pytest.mark.parametrize("options", [CarromOptions(boards=2), CarromOptions(mode="tal-gach")])
def test_a_match_restored_at_every_moment_plays_on_the_same(options):
    options = msgspec.structs.replace(options, physics=type(PHYSICS)(pocket_radius=4))
    whole, restored, waits = GAME.start(4, options), GAME.start(4, options), set()
    while True:
        restored = GAME.restore(4, options, stored(restored))
        waits.add(stored(restored)["waits_for"])
        assert (restored.view(1), restored.chance) == (whole.view(1), whole.chance)
        assert GAME.sketch(restored.view(1))
        if whole.finished:
            break
        for state in (whole, restored):
            state.shuffled(IN_ORDER) if state.chance else state.play(state.default_move())
    assert waits == {"opening", "stroke", "nothing"} | (
        {"scatter"} if options.is_tal_gach else set()
    )


def test_a_checkpoint_of_an_unknown_version_is_refused():
    with pytest.raises(BadInput, match=r"checkpoint\.version"):
        GAME.restore(2, CarromOptions(), SAMPLES["classic"]["checkpoint"] | {"version": 2})


@pytest.mark.parametrize("mode", SAMPLES)
def test_a_version_1_record_and_checkpoint_give_the_same_board_to_the_bit(mode):
    record, checkpoint = SAMPLES[mode]["record"], SAMPLES[mode]["checkpoint"]
    state = replay(read_record(json.dumps(record).encode())).state
    assert GAME.restore(2, state.options, checkpoint).view(0) == state.view(0)
