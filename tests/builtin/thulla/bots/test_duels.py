"""Rounds that are down to two seats, which master solves."""

from copy import deepcopy
from itertools import islice

import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.thulla.bots.duel_kernel import Duel
from emptyseat.builtin.thulla.bots.expert_kernel import Playouts
from emptyseat.builtin.thulla.bots.table_kernel import MOVES
from emptyseat.builtin.thulla.bots.tuning import TUNING
from emptyseat.games import find_game
from emptyseat.testing import positions
from tests.builtin.thulla.bots.test_kernels import open_table
from tests.builtin.thulla.tables import thulla

GAME, BOTS = find_game("thulla"), bots_of("thulla")
NOBODY, PLENTY = -1, 10**6


def duels(cards):
    """Positions of random play, one from each round, with about this many cards left."""
    for seed in range(10_000):
        for match in positions(GAME, seed, 4):
            state = match.state
            left = sum(hand.bit_count() for hand in state.hands)
            if not state.finished and sum(state.away) == 2 and left <= cards:
                yield state
                break


def loser_by_the_referee(state, known):
    if state.finished:
        return state.loser
    key = *state.hands, state.to_move, state.view(0).trick
    if key not in known:
        losers = (loser_by_the_referee(after(state, move), known) for move in state.legal())
        known[key] = next((seat for seat in losers if seat != state.to_move), state.to_move)
    return known[key]


def after(state, move):
    state = deepcopy(state)
    state.play(move)
    return state


def test_a_duel_is_solved_as_by_trying_every_move_with_the_referee():
    duel, states = Duel(PLENTY), list(islice(duels(8), 60))
    assert {len(state.view(0).trick) for state in states} == {0, 1}
    for state in states:
        assert duel.loser(open_table(state)) == loser_by_the_referee(state, {})


def test_too_little_effort_gives_no_answer_and_never_a_wrong_one():
    hasty, unsolved = Duel(20), 0
    for table in map(open_table, islice(duels(16), 60)):
        loser = hasty.loser(table)
        assert loser in (NOBODY, Duel(PLENTY).loser(table))
        unsolved += loser == NOBODY
    assert 0 < unsolved < 60


@pytest.mark.parametrize(
    "table",
    [
        thulla("AS 2H", "2S 3H", empty_lead="draw", after="AS 2S"),
        thulla("AS 2H", "2S 3H", "3S 4H", after="AS 2S 3S"),
    ],
    ids=["draws", "three seats"],
)
def test_only_a_duel_with_no_chance_in_it_is_solved(table):
    assert Duel(PLENTY).loser(open_table(table.state)) == NOBODY


def test_master_keeps_a_won_duel_against_any_defence():
    duel, choices = Duel(PLENTY), 0
    for state in islice(duels(14), 150):
        if duel.loser(open_table(state)) != (seat := state.to_move):
            others = {duel.loser(open_table(s)) for s in unfinished_after(state, state.legal())}
            choices += seat in others
            move = BOTS["master"].choose(state.view(seat), Ask()).move
            assert all(duel.loser(open_table(s)) != seat for s in unfinished_after(state, [move]))
    assert choices > 20


def unfinished_after(state, moves):
    return [each for move in moves if not (each := after(state, move)).finished]


def test_the_uncompiled_kernels_solve_alike():
    plain = uncompiled("emptyseat.builtin.thulla.bots.expert_kernel").Playouts
    for state in islice(duels(14), 10):
        view = state.view(state.to_move)
        moves = [MOVES.index(move) for move in view.legal]
        compiled = Playouts(view, 7, TUNING, solves=True).losses(moves, 0, 2)
        assert plain(view, 7, TUNING, solves=True).losses(moves, 0, 2) == compiled
