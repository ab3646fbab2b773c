"""Steps of the ladder that a few seconds settle. `bench_tarot` measures the others."""

import pytest

from emptyseat.builtin.tarot import GAME
from tests.strength import assert_scores_over, one_among


@pytest.mark.parametrize(
    ("stronger", "weaker", "deals"),
    [("medium", "easy", 30), ("hard", "medium", 40), ("master", "easy", 15)],
)
def test_a_level_gains_on_a_weaker_one(stronger, weaker, deals):
    assert_scores_over(0, one_among(GAME, stronger, weaker, 3, 3 * deals), deals)
