import pytest
from ludo.game import GAME

from emptyseat.games import IllegalMove
from emptyseat.testing import CHECKS, Setup

IN_THE_YARD = (0, 0, 0, 0)


@pytest.mark.parametrize("seats", GAME.seat_counts)
@pytest.mark.parametrize("check", CHECKS)
def test_the_game_conforms(check, seats):
    check(Setup(GAME, seats, matches=1, samples=3))


def table(own, other=IN_THE_YARD, *, die):
    """For two, who start 26 squares apart."""
    state = GAME.start(2, GAME.read_options({}))
    state.tokens = [own, other]
    return roll(state, die)


def roll(state, die):
    state.shuffled([die - 1, *(face for face in range(6) if face != die - 1)])
    return state


@pytest.mark.parametrize(
    ("place", "other", "after", "next_seat"),
    [
        pytest.param(27, (0, 0, 0, 4), IN_THE_YARD, 0, id="a lone token, and rolls again"),
        pytest.param(27, (0, 0, 4, 4), (0, 0, 4, 4), 1, id="but not a pair"),
        pytest.param(32, (0, 0, 0, 9), (0, 0, 0, 9), 1, id="nor on a star"),
        pytest.param(24, (0, 0, 0, 1), (0, 0, 0, 1), 1, id="nor on a start"),
        pytest.param(23, (0, 0, 0, 52), (0, 0, 0, 52), 1, id="nor in a home column"),
    ],
)
def test_a_token_captures(place, other, after, next_seat):
    state = table((0, 0, 0, place), other, die=3)
    state.play(f"move {place}")
    assert (state.view(0).tokens[1], roll(state, 1).to_move) == (after, next_seat)


def test_a_six_enters_and_rolls_again_but_the_third_loses_the_turn():
    state = table(IN_THE_YARD, die=6)
    state.play("enter")
    roll(state, 6).play("move 1")
    assert roll(state, 6).legal() == ("pass",)
    state.play("pass")
    assert (state.view(0).tokens[0], roll(state, 6).to_move) == ((0, 0, 0, 7), 1)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("enter", "six_to_enter"),
        ("move 55", "exact_roll"),
        ("move 9", "no_token_there"),
        ("pass", "must_move"),
    ],
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(IllegalMove) as refusal:
        table((0, 0, 10, 55), die=3).play(move)
    assert refusal.value.rule == rule


def test_the_first_seat_with_every_token_home_wins():
    state = table((54, 57, 57, 57), (0, 57, 57, 57), die=3)
    state.play("move 54")
    assert state.finished
    assert GAME.verdicts(state.scores()) == ["won", "lost"]
