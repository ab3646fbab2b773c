"""What the one learner makes of games that it has no code for."""

from collections import Counter
from math import inf

import pytest
from msgspec.structs import replace

from emptyseat.bots import Ask, bots_of
from emptyseat.bots.learned.chance_kernel import shuffle
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.training.run import Course, train
from tests.training.toys import ALONE, CHASE, CONTRACT, GOLF, NIM, PAIRS, SNIPER, TIGHTROPE


@pytest.fixture
def trained(tmp_path):
    def levels(game, rounds):
        train(Course(game, tmp_path, rounds=rounds))
        return bots_of(game.name)

    return levels


def openings(game, seats, count=40):
    for deal in range(count):
        state = game.start(seats, None)
        state.shuffled(shuffle(state.chance.size, Rng(deal)))
        yield state.view(state.to_move)


def test_it_finds_the_winning_moves_of_nim_and_lower_levels_miss_more_of_them(trained):
    levels, start = trained(NIM, 6000), NIM.start(2, None).view(0)
    winning = [(replace(start, heap=heap), f"take {heap % 4}") for heap in (3, 5, 6, 7, 9, 10, 14)]
    found = Counter(
        name
        for name in ("easy", "hard", "master")
        for view, move in winning
        for turn in range(50)
        if levels[name].choose(view, Ask(turn=turn)).move == move
    )
    assert found["easy"] < found["hard"] < found["master"] == 50 * len(winning)


def test_it_keeps_the_lowest_die_at_any_number_of_seats_when_the_lowest_score_wins(trained):
    master = trained(GOLF, 4000)["master"]
    for seats in GOLF.seat_counts:
        for view in openings(GOLF, seats):
            assert view.dice[int(master.choose(view, Ask()).move[-1])] == min(view.dice)


def test_a_game_for_one_gets_a_ladder_too(tmp_path):
    steps = train(Course(ALONE, tmp_path, rounds=8000)).contests
    assert 0 < sum(step.lead.mean for step in steps if not step.own) < -steps[-1].lead.mean


def test_it_shows_a_pair_from_a_deck_that_is_not_ours(trained):
    master = trained(PAIRS, 5000)["master"]
    with_pairs = [view for view in openings(PAIRS, 2) if len({c[1] for c in view.mine}) < 5]
    shown = [master.choose(view, Ask()).move.split() for view in with_pairs]
    assert sum(a[1] == b[1] for _, a, b in shown) > 0.9 * len(shown) > 20


def test_it_gives_up_points_to_win_the_match(trained):
    master = trained(CHASE, 4000)["master"]
    assert master.choose(CHASE.start(2, None).view(0), Ask()).move == "gamble"


def test_it_practises_a_rare_contract_until_that_pays(trained):
    master = trained(TIGHTROPE, 28_000)["master"]
    assert master.choose(TIGHTROPE.start(2, None).view(0), Ask()).move == "cross"


def second_bids(game, master):
    """With each die from one to six, after a pass."""
    state = game.start(2, None)
    state.shuffled(range(6))
    state.play("pass")
    return [master.choose(replace(state.view(1), die=die), Ask()).move for die in range(1, 7)]


def test_it_takes_with_its_best_hands_rather_than_pass_every_round_out(trained):
    bids = second_bids(CONTRACT, trained(CONTRACT, 120_000)["master"])
    assert (bids[0], bids[-1]) == ("pass", "take")


def test_it_passes_as_often_as_is_right_when_that_does_not_stall_the_match(trained, at_each_save):
    costs = at_each_save(lambda trainer, spent: trainer.tally.pass_out_cost, every_seconds=inf)
    assert second_bids(SNIPER, trained(SNIPER, 60_000)["master"]) == [*["pass"] * 5, "take"]
    assert costs == [0]
