import pytest
from gin_rummy.game import GAME
from gin_rummy.melds import PACK
from gin_rummy.view import GinOptions

from emptyseat.games import IllegalMove
from emptyseat.testing import CHECKS, Setup

KNOCKER = "AC 2C 3C 7D 8D 9D KC KD KH 5S"
OTHER = "AH 2H 3H 4H 5H 6H QS QD JS 9C"


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_conforms(check):
    check(Setup(GAME, 2, {"hands": 2}, matches=1))


def table(after, other=OTHER, upcard="4S"):
    top = [card for pair in zip(KNOCKER.split(), other.split(), strict=True) for card in pair]
    state = GAME.start(2, GinOptions())
    state.shuffled([PACK.index[card] for card in dict.fromkeys([*top, upcard, *PACK.names])])
    for move in filter(None, after.split(",")):
        state.play(move)
    return state


@pytest.mark.parametrize(
    ("other", "upcard", "scores"),
    [
        pytest.param(OTHER, "4S", [35, 0], id="a knock"),
        pytest.param("AH 2H 3H 4H 5H 6H 10D JD KS 9C", "4S", [5, 0], id="lay-offs"),
        pytest.param("AH 2H 3H 4H 5H 6H 10D JD KS AS", "4S", [0, 28], id="an undercut"),
        pytest.param("AH 2H 3H 4H 5H 6H 10D JD KS 4D", "4S", [0, 25], id="a tie undercuts"),
        pytest.param("AH 2H 3H 4H 5H 6H 10D JD KS AS", "4C", [56, 0], id="no lay-offs on gin"),
    ],
)
def test_the_show_down(other, upcard, scores):
    assert table("take, knock 5S", other, upcard).scores() == scores


@pytest.mark.parametrize(
    ("after", "move", "rule"),
    [
        ("", "draw", "first_upcard"),
        ("pass, pass", "take", "first_upcard"),
        ("take", "draw", "not_now"),
        ("take", "discard 4S", "just_taken"),
        ("take", "discard QS", "not_your_card"),
        ("take", "knock KC", "too_much_deadwood"),
    ],
)
def test_an_illegal_move_names_its_rule(after, move, rule):
    with pytest.raises(IllegalMove) as refusal:
        table(after).play(move)
    assert refusal.value.rule == rule


def test_seats_that_never_touch_the_stock_still_end_the_hand():
    state = table("")
    while state.to_move is not None:
        state.play(state.legal()[-1])
    assert (state.events()[-1].kind, state.view(0).stock) == ("void", 31)
