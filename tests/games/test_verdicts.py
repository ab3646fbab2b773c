import pytest
from hearts.game import GAME as HEARTS

from emptyseat.games import find_game


@pytest.mark.parametrize(
    ("game", "scores", "verdicts"),
    [
        (HEARTS, [-38, -57, -61, -104], "won lost lost lost"),
        (HEARTS, [-38, -38, -61, -104], "drawn drawn lost lost"),
        (find_game("euchre"), [10, 7, 10, 7], "won lost won lost"),
        (find_game("carrom"), [3, 3, 3, 3], "drawn drawn drawn drawn"),
        (find_game("carrom"), [0, 1], "lost won"),
        (find_game("thulla"), [0, -1, 0], "won lost won"),
        (find_game("tarot"), [90, 10, 0, -100], "won won drawn lost"),
    ],
)
def test_the_game_says_who_won(game, scores, verdicts):
    assert game.verdicts(scores) == verdicts.split()


def test_partners_share_a_side_and_are_not_opponents():
    euchre = find_game("euchre")
    assert [euchre.side(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert euchre.opponents(2, 4) == [1, 3]


def test_without_sides_everyone_else_is_an_opponent():
    assert HEARTS.side(1) is None
    assert HEARTS.opponents(1, 4) == [0, 2, 3]
