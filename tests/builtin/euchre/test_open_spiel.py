"""OpenSpiel's euchre is an independent referee of one hand."""

import random
from collections import Counter

import pytest

from benchmarks.euchre_twins import Twins


@pytest.mark.parametrize(("defend_alone", "hands"), [(False, 2000), (True, 1000)])
def test_open_spiel_agrees_at_every_step(defend_alone, hands):
    results = Counter()
    for seed in range(hands):
        twins = Twins(seed, stick_the_dealer=seed % 2 == 0, defend_alone=defend_alone)
        chance = random.Random(-seed)
        while legal := twins.ours.legal():
            if twins.ours.phase != "defend":
                assert twins.ours.to_move == twins.theirs.current_player(), seed
                assert set(legal) == twins.their_legal_moves(), seed
            assert twins.ours.scores() == twins.theirs.returns() == [0] * 4, seed
            # Evenly random bidding would hardly ever reach the second round.
            shy = "pass" in legal and chance.random() < 0.6
            twins.play("pass" if shy else chance.choice(legal))
        assert twins.theirs.is_terminal(), seed
        assert [twins.lead_of(seat % 2) for seat in range(4)] == twins.theirs.returns(), seed
        results[max(twins.ours.scores())] += 1
    assert set(results) == {0, 1, 2, 4}
