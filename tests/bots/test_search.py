from contextvars import copy_context

import pytest

from emptyseat.bots import Ask, search_moves
from emptyseat.bots.search import Budget, must_give_way, search


class FakeKernel:
    """Each candidate scores itself in every deal, and each playout moves the clock on."""

    def __init__(self, playout_ms=0.01):
        self.playout_ms = playout_ms
        self.ms = 0.0
        self.tried = {}

    def clock(self):
        return self.ms / 1000

    def totals(self, candidates, first, count):
        self.ms += self.playout_ms * count * len(candidates)
        for candidate in candidates:
            self.tried.setdefault(candidate, []).extend(range(first, first + count))
        return [candidate * count for candidate in candidates]

    def search(self, candidates, ms, halving=False):
        return search(candidates, self.totals, Budget(ms, 60, self.clock), halving=halving)


def test_without_a_budget_every_candidate_meets_the_same_fixed_deals():
    kernel = FakeKernel()
    ranked = kernel.search([1, 3, 2], None)
    assert [(each.candidate, each.mean) for each in ranked] == [(3, 3), (2, 2), (1, 1)]
    assert kernel.tried == {candidate: list(range(60)) for candidate in (1, 2, 3)}


def test_halving_moves_the_same_work_to_the_better_candidates():
    ranked = FakeKernel().search(range(8), None, halving=True)
    assert [each.candidate for each in ranked] == [7, 6, 5, 4, 3, 2, 1, 0]
    assert [each.samples for each in ranked] == [140, 140, 60, 60, 20, 20, 20, 20]


@pytest.mark.parametrize("halving", [False, True])
@pytest.mark.parametrize("playout_ms", [0.002, 0.03, 0.15])
def test_a_budget_is_used_and_not_overrun(halving, playout_ms):
    kernel = FakeKernel(playout_ms)
    assert kernel.search(range(5), 10, halving)[0].candidate == 4
    assert 9 < kernel.ms <= 10.001
    assert kernel.tried[4] == list(range(len(kernel.tried[4])))


def test_a_spent_budget_still_tries_one_deal():
    ranked = FakeKernel(playout_ms=5).search(range(4), 1, halving=True)
    assert [(each.candidate, each.samples) for each in ranked] == [(3, 1), (2, 1), (1, 1), (0, 1)]


def stopped_after(trials):
    """Each move's mean and samples, and the trials made, when the search must give way."""
    made, context = [], copy_context()

    def trial(move, entropy):
        made.append(entropy)
        return int(move)

    context.run(must_give_way.set, lambda: len(made) >= trials)
    decision = context.run(search_moves, "1324", trial, Ask(budget_ms=60_000))
    return [(each.value, each.detail["samples"]) for each in decision.candidates], made


def test_a_search_stopped_in_its_first_sample_ranks_the_moves_that_it_reached():
    ranked, made = stopped_after(3)
    assert ranked == [(3, 1), (2, 1), (1, 1)]
    assert made == made[:1] * 3


def test_a_later_sample_that_some_moves_missed_counts_for_none():
    ranked, made = stopped_after(6)
    assert (ranked, len(made)) == ([(4, 1), (3, 1), (2, 1), (1, 1)], 6)


def test_a_spent_budget_allows_one_trial():
    decision = search_moves("132", lambda move, _: int(move), Ask(budget_ms=1e-9))
    assert [each.move for each in decision.candidates] == ["1"]


def test_a_tie_goes_to_the_candidate_given_first():
    ranked = search("cab", lambda moves, *_: [0] * len(moves), Budget(None, 4), halving=True)
    assert [each.candidate for each in ranked] == ["c", "a", "b"]
