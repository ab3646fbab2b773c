"""What a few seconds of play can settle. `bench_tarot` measures the rest."""

import pytest

from benchmarks.bench_tarot import contract_reached
from emptyseat.builtin.tarot import GAME
from tests.strength import assert_scores_over, one_among


@pytest.mark.parametrize(
    ("stronger", "weaker", "deals"),
    [("medium", "easy", 30), ("hard", "medium", 40), ("master", "easy", 15)],
)
def test_a_level_gains_on_a_weaker_one(stronger, weaker, deals):
    assert_scores_over(0, one_among(GAME, stronger, weaker, 3, 3 * deals), deals)


def test_four_hard_bots_pass_out_under_a_third_of_their_deals():
    reached = [contract_reached("hard", 4, seed) for seed in range(2000)]
    assert 0.24 < reached.count("no contract") / len(reached) < 0.31
