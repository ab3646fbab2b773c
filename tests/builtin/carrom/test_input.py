"""Strokes, positions, options and views that come from outside."""

import math

import msgspec
import pytest

from emptyseat.builtin.carrom import GAME
from emptyseat.games import BadInput, BadView, IllegalMove, UnreadableMove
from tests.builtin.carrom.staging import parked, table
from tests.support import run, run_json

POSITION = {"white": [[0, -25], [10, 10]], "black": [[-10, 10]], "queen": [0, 0]}
TAL_GACH = {"options": {"mode": "tal-gach"}}


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        ("strike 10 nan 1", IllegalMove, "finite"),
        ("strike 10 1 1e999", IllegalMove, "finite"),
        ("strike 10 0 400.001", IllegalMove, "over full power, which is 400"),
        ("strike 10 1e308 1e308", IllegalMove, "over full power"),
        ("strike 22.001 0 100", IllegalMove, "off the baseline"),
        ("strike 1 0 100", IllegalMove, "on a coin; the nearest free spot is 3.646"),
        ("strike 10 100", UnreadableMove, "not a stroke"),
        ("flick 10 0 100", UnreadableMove, "not a stroke"),
    ],
)
def test_a_bad_stroke_is_refused_with_the_reason(move, error, reason):
    with pytest.raises(error, match=reason):
        table(**POSITION).play(move)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("strike 10 nan 1", "finite_numbers"),
        ("strike 22.001 0 100", "on_the_baseline"),
        ("strike 10 0 400.001", "full_power"),
        ("strike 1 0 100", "clear_of_coins"),
    ],
)
def test_an_illegal_stroke_names_its_rule(move, rule):
    with pytest.raises(IllegalMove) as refusal:
        table(**POSITION).play(move)
    assert refusal.value.rule == rule


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("  STRIKE  −22 -0.0001  1e2 ", "strike -22.000 0.000 100.000"),
        ("strike 3.646 282.8427 282.8427", "strike 3.646 282.843 282.843"),
        ("10 0 50", "strike 10.000 0.000 200.000"),
        ("10, -90°, 100%", "strike 10.000 -400.000 0.000"),
        ("-5 150 25", "strike -5.000 50.000 -86.603"),
    ],
)
def test_a_typed_stroke_gets_its_standard_spelling(typed, spelled):
    assert table(**POSITION).play(GAME.typed_move(typed)) == spelled


@pytest.mark.parametrize("typed", ["10 0 50", "-21.999 -90 100", "3.646 150.25 12.34"])
def test_a_stroke_is_shown_as_it_would_be_typed(typed):
    assert GAME.as_typed(GAME.typed_move(typed)) == typed


@pytest.mark.parametrize("typed", ["", "10 20", "left 20 50", "0 inf 50", "0 0 0", "0 0 1e308"])
def test_a_person_is_told_what_to_type(typed):
    with pytest.raises(UnreadableMove, match="power"):
        GAME.typed_move(typed)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"black": [[10, 13]]}, r"black\[0\]: overlaps white\[1\]"),
        ({"queen": [-10, 10]}, r"queen: overlaps black\[0\]"),
        ({"white": parked(10, 20)}, "white: has 10 coins"),
        ({"black": [[35.5, 0]]}, r"black\[0\]: is off the board"),
        ({"black": [[34, 34]]}, r"black\[0\]: is in a pocket"),
        ({"black": [[1, 2, 3]]}, r"length 2.*position\.black\[0\]"),
        ({"black": []}, "the board is over"),
        ({"queen_awaiting": 0}, "queen: must be just one of"),
        ({"queen": None, "queen_awaiting": 1}, "only the side to move"),
        ({"to_move": 2}, "to_move: must be a seat from 0 to 1"),
        ({"dues": [-1, 0]}, r"position\.dues\[0\]"),
        ({"strokes": 300}, "over after 300"),
        ({"tower": True}, "Tal Gach only"),
        ({"whites": []}, "unknown position key 'whites'"),
        (TAL_GACH | {"tower": True}, "holds all 19"),
        (TAL_GACH | {"banked": [[50], []]}, "10 for a black and 20 for a white"),
        (TAL_GACH | {"banked": [[20] * 4, [20] * 4]}, "over 9 coins worth 20"),
        (TAL_GACH | {"banked": [[20] * 7 + [10] * 3, []]}, "over 160"),
        (TAL_GACH | {"dues": [1, 0]}, "classic carrom only"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(change, reason):
    with pytest.raises(BadInput, match=reason):
        table(**POSITION | change)


def test_a_coin_at_nan_is_off_the_board():
    result = run(
        "replay", "-", stdin={"game": "carrom", "position": POSITION | {"queen": [math.nan, 0]}}
    )
    assert result.exit_code == 2
    assert "position.queen: is off the board" in result.output


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"physics": {"friction": 0}}, r">= 0\.02.*physics\.friction"),
        ({"physics": {"friction": math.nan}}, "friction"),
        ({"physics": {"disc_restitution": 1.1}}, "disc_restitution"),
        ({"physics": {"pocket_radius": 2}}, "at least coin_radius and striker_radius"),
        ({"physics": {"baseline": 36}}, "inside the frame"),
        ({"physics": {"baseline": 34, "baseline_reach": 34}}, "out of the pockets"),
        ({"physics": {"spin": 1}}, "spin"),
        ({"boards": 0}, "boards"),
        ({"boards": 2, "mode": "tal-gach"}, "one board"),
    ],
)
def test_options_outside_their_bounds_are_refused(options, reason):
    with pytest.raises(BadInput, match=reason):
        GAME.read_options(options)


@pytest.mark.parametrize(
    ("change", "board_change", "field"),
    [
        ({"seats": 3}, {}, "seats"),
        ({"seat": 2, "to_move": 2}, {}, "seat"),
        ({"legal": ["strike 0 0 0"]}, {}, "legal"),
        ({"options": {"physics": {"gravity": 0}}}, {}, "options.physics.gravity"),
        ({}, {"white": parked(12, 20)}, "board.white"),
        ({}, {"queen": [10, 11]}, "board.queen"),
        ({}, {"queen": None}, "board.queen"),
        ({}, {"white_side": 2}, "board.white_side"),
        ({}, {"white": [(x, -25) for x in range(-21, 22, 7)]}, "to_move"),
    ],
)
def test_a_bad_view_is_refused_by_its_field(change, board_change, field):
    view = msgspec.to_builtins(table(**POSITION).view(0)) | change
    view["board"] |= board_change
    with pytest.raises(BadView) as refusal:
        GAME.read_view(msgspec.json.encode(view))
    assert refusal.value.field == field


@pytest.mark.parametrize("mode", ["classic", "tal-gach"])
def test_the_position_that_replay_reports_can_start_another_record(mode):
    record = {"game": "carrom", "options": {"mode": mode}}
    first, second = "strike 2 -20 380", "strike -21 250 250"
    middle = run_json("replay", "-", stdin=record | {"moves": [first]})["position"]
    resumed = run_json("replay", "-", stdin=record | {"position": middle, "moves": [second]})
    assert resumed == run_json("replay", "-", stdin=record | {"moves": [first, second]})
