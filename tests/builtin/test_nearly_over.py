"""When each game says that a quick match should seat nobody new."""

from random import Random

import pytest

from emptyseat.games import find_game


def at_each_deal(name, seats, **options):
    """What a match of default moves says just before and just after each round is dealt."""
    game, random, said = find_game(name), Random(1), []
    state = game.start(seats, game.read_options(options))
    while not state.finished:
        if chance := state.chance:
            before = state.nearly_over()
            state.shuffled(random.sample(range(chance.size), chance.size))
            said += [(before, state.nearly_over())] * (not chance.redeal)
            if state.nearly_over():
                break
        else:
            legal = state.legal()
            state.play(random.choice(legal) if legal else state.default_move())
    return said


@pytest.mark.parametrize(("game", "options"), [("tarot", {"hands": 2}), ("carrom", {"boards": 2})])
def test_a_match_is_nearly_over_once_its_last_round_is_dealt(game, options):
    assert at_each_deal(game, 4, **options) == [(False, False), (False, True)]


@pytest.mark.parametrize(("score", "nearly"), [((7, 7), False), ((0, 8), True)])
def test_euchre_is_nearly_over_two_points_from_the_end(score, nearly):
    game = find_game("euchre")
    assert game.start(4, game.read_options({"score": score})).nearly_over() == nearly
