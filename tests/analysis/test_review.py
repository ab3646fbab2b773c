import pytest

from tests.support import run, run_json

# Under the five, the two gets seat 1 away. The king wins the trick, and with it a fatal lead.
THULLA = {
    "game": "thulla",
    "deals": [{"hands": [["AS", "5H", "3C"], ["2S", "2H", "KH"]]}],
    "moves": ["as", "2s", "5h", "kh"],
    "forced": [3],
}
# Seat 0 has one trump and no ace in euchre, and no oudler in tarot.
EUCHRE = {"game": "euchre", "seed": "00" * 32, "moves": ["order alone"]}
TAROT = {"game": "tarot", "seed": "00" * 32, "moves": ["garde-contre"]}
# The last white is an easy pot, and the stroke goes backwards.
CARROM = {
    "game": "carrom",
    "position": {"white": [[20, 20]], "black": [[-10, 5]], "queen_covered_by": 0},
    "moves": ["strike -20 0 -30"],
}


def review(record, *flags):
    return run_json("review", "-", *flags, stdin=record)


def test_the_costliest_choice_comes_first_and_a_turn_with_no_choice_is_left_out():
    worst, other = review(THULLA)["moves"]
    assert (worst["turn"], worst["seat"], worst["played"], worst["best"]) == (3, 1, "KH", "2H")
    assert 1 <= worst["loss"] < 1.3
    assert (worst["clear"], worst["forced"], other["turn"], other["forced"]) == (
        True,
        True,
        2,
        False,
    )


@pytest.mark.parametrize(
    ("record", "best", "least_loss"),
    [(EUCHRE, "pass", 0.02), (TAROT, "pass", 200), (CARROM, "strike 0.000 45.379 111.197", 15)],
)
def test_a_blunder_is_priced_in_each_game(record, best, least_loss):
    report = review(record)
    [move] = report["moves"]
    assert (move["best"], move["loss"] > least_loss, move["clear"]) == (best, True, True)
    assert report["unit"]


def test_the_move_that_the_bot_would_make_costs_nothing():
    [move] = review(EUCHRE | {"moves": ["pass"]})["moves"]
    assert (move["best"], move["loss"], move["clear"]) == ("pass", 0, False)


def test_a_bot_that_has_no_values_has_expert_price_its_move():
    by_hard, by_expert = review(EUCHRE, "--bot", "hard"), review(EUCHRE)
    [hard], [expert] = by_hard["moves"], by_expert["moves"]
    assert (by_hard["judge"], hard["loss"]) == ("expert", expert["loss"])
    assert (hard["habit"], expert["habit"]) == (None, hard["reason"])


def test_a_move_that_the_search_would_not_have_tried_is_priced_too():
    [move] = review(TAROT | {"moves": ["petite"]})["moves"]
    assert move["loss"] > 5


def test_a_player_is_shown_their_own_position_and_no_other_hand():
    text = run("review", "-", "--seat", 1, stdin=THULLA).stdout
    assert "Turn 3, as seat 1 saw it:" in text
    assert "Hand: 2H KH\nPlayed KH (made for the seat), where expert plays 2H: " in text
    assert "3C" not in text


@pytest.mark.parametrize(
    ("record", "flags", "problem"),
    [
        (THULLA, ["--seat", 2], "this table's seats are 0 to 1"),
        (THULLA, ["--bot", "wizard"], "unknown thulla level 'wizard'"),
        (THULLA | {"moves": ["AS", "2S", "KH", "2H"]}, [], "moves[2] ('KH')"),
    ],
)
def test_bad_input_is_refused_by_name(record, flags, problem):
    result = run("review", "-", *flags, stdin=record)
    assert (result.exit_code, problem in result.stderr) == (2, True), result.stderr
