import pytest
from spades.game import GAME
from spades.rules import score
from spades.view import SpadesOptions

from emptyseat.games import IllegalMove
from emptyseat.testing import CHECKS, Setup, positions


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_conforms(check):
    check(Setup(GAME, 4, matches=1))


@pytest.mark.parametrize(
    ("after", "move", "rule"),
    [
        ("", "2C", "bid_first"),
        ("9 1", "bid 5", "bid_too_high"),
        ("3 3 3 3", "nil", "bidding_is_over"),
        ("3 3 3 3", "3C", "not_your_card"),
        ("3 3 3 3", "3S", "spades_not_broken"),
        ("3 3 3 3 2C", "2D", "follow_suit"),
    ],
)
def test_an_illegal_move_names_its_rule(after, move, rule):
    state = GAME.start(4, SpadesOptions())
    state.shuffled(range(52))
    for each in after.split():
        state.play(each)
    with pytest.raises(IllegalMove) as refusal:
        state.play(move)
    assert refusal.value.rule == rule


@pytest.mark.parametrize(
    ("bids", "taken", "bags", "result"),
    [
        pytest.param((3, 4), (5, 4), 0, (72, 2), id="two bags"),
        pytest.param((3, 4), (5, 1), 5, (-70, 5), id="set"),
        pytest.param((3, 4), (5, 4), 9, (-28, 1), id="the tenth bag"),
        pytest.param((0, 4), (0, 4), 0, (140, 0), id="nil"),
        pytest.param((0, 4), (1, 3), 0, (-60, 0), id="a failed nil"),
    ],
)
def test_a_sides_points_and_bags(bids, taken, bags, result):
    assert score(bids, taken, bags) == result


def test_a_side_wins_by_reaching_the_points():
    def steady(state, chance):
        return state.default_move()

    *_, match = positions(GAME, 0, options={"points": 100}, mover=steady)
    scores = match.state.scores()
    assert max(scores) >= 100
    assert GAME.verdicts(scores).count("won") == 2
