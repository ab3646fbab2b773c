import pytest
from hearts.game import GAME
from hearts.view import PACK

from emptyseat.games import IllegalMove, Options
from emptyseat.testing import CHECKS, Setup, positions


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_conforms(check):
    check(Setup(GAME, 4, matches=1))


def table(after=""):
    """Each seat has a whole suit: clubs at seat 0, then diamonds, hearts and spades."""
    state = GAME.start(4, Options())
    state.shuffled([13 * seat + rank for rank in range(13) for seat in range(4)])
    for move in after.split():
        state.play(move)
    return state


PASSES = "3C 4C 5C  2D 3D 4D  2H 3H 4H  2S 3S 4S "


def test_nobody_gets_a_passed_card_until_everyone_has_chosen():
    assert table("3C 4C 5C").view(1).hand == PACK.show(PACK.suits[1])
    assert table(PASSES).view(1).hand[:4] == ("3C", "4C", "5C", "5D")


def test_a_passed_card_goes_face_down():
    state = table()
    move = state.play("Pass the queen of clubs")
    assert (move, GAME.public_move(move)) == ("pass QC", "pass")
    assert [event.text for event in state.events()] == ["seat 0 passes a card"]


@pytest.mark.parametrize(
    ("after", "move", "rule"),
    [
        ("", "pass AS", "not_your_card"),
        ("3C", "pass 3C", "not_your_card"),
        (PASSES, "pass 2C", "passing_is_over"),
        (PASSES, "6C", "open_with_two_of_clubs"),
        (PASSES + "2C", "5D", "follow_suit"),
        (PASSES + "2C 3C", "5H", "no_points_on_first_trick"),
        (PASSES + "2C 3C 2D", "QS", "no_points_on_first_trick"),
    ],
)
def test_an_illegal_move_names_its_rule(after, move, rule):
    state = table(after)
    with pytest.raises(IllegalMove) as refusal:
        state.play(move)
    assert refusal.value.rule == rule


def test_hearts_cannot_be_led_until_one_has_been_played():
    state = table(PASSES + "2C 3C 2D 5S  4C 3D 6S 6C  2S 5D 4D 7S")
    with pytest.raises(IllegalMove) as refusal:
        state.play("2H")
    assert refusal.value.rule == "hearts_not_broken"


def test_the_pass_goes_left_right_across_and_nowhere_until_someone_has_100_points():
    passes, worst = {}, 0
    for match in positions(GAME, seed=0):
        passes[match.rounds] = match.state.view(0).pass_to
        worst = worst if match.state.finished else min(match.state.scores())
    assert list(passes.values())[:5] == [1, 3, 2, 0, 1]
    assert min(match.state.scores()) <= -100 < worst
