"""Hearts' passing, as a driver that takes moves at the same time would run it."""

import pytest
from hearts.game import GAME

from emptyseat.games import IllegalMove, Options
from emptyseat.games.together import as_chosen_by, open_turns, seal


@pytest.fixture
def state():
    """Each seat has a whole suit: clubs at seat 0, then diamonds, hearts and spades."""
    state = GAME.start(4, Options())
    state.shuffled([13 * seat + rank for rank in range(13) for seat in range(4)])
    return state


def test_every_seat_has_a_turn_open_until_it_has_chosen_three_cards(state):
    assert open_turns(state, 100, {}) == {0: 100, 1: 103, 2: 106, 3: 109}
    sealed = {103: "pass 2D", 109: "pass 2S", 110: "pass 3S", 111: "pass 4S"}
    assert open_turns(state, 100, sealed) == {0: 100, 1: 104, 2: 106}


def test_an_early_move_is_refereed_after_the_seats_own_and_changes_nothing(state):
    before = state.view(3)
    assert seal(state, 3, 0, {9: "pass 2S"}, "the queen") == "pass QS"
    with pytest.raises(IllegalMove, match="you have passed it"):
        seal(state, 3, 0, {9: "pass 2S"}, "2S")
    assert state.view(3) == before


def test_a_seat_sees_its_own_sealed_moves_and_no_others(state):
    sealed = {6: "pass 2H", 7: "pass 3H", 8: "pass 4H", 9: "pass 2S"}
    done, choosing = (as_chosen_by(state, seat, 0, sealed).view(seat) for seat in (2, 3))
    assert (done.to_move, done.legal, done.passed) == (0, (), ("2H", "3H", "4H"))
    assert (choosing.to_move, len(choosing.legal), choosing.passed) == (3, 12, ("2S",))
    assert choosing == as_chosen_by(state, 3, 0, {9: "pass 2S"}).view(3)


def test_once_the_passing_is_over_only_the_seat_to_move_has_a_turn(state):
    for _ in range(12):
        state.play(state.default_move())
    assert open_turns(state, 12, {}) == {1: 12}
    assert as_chosen_by(state, 2, 12, {}) is state
