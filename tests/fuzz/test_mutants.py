"""A short, seeded run without atheris, which keeps the fuzzer's inputs getting all the way in."""

import pytest

from tests.fuzz.mutate import Mutator
from tests.fuzz.seeds import SEEDS
from tests.fuzz.targets import try_on


@pytest.mark.parametrize("target", ["records", "views", "learned"])
def test_real_inputs_are_accepted_and_so_are_some_of_their_mutants(target):
    seeds = SEEDS[target]()[::3]
    mutate = Mutator(seeds)
    assert all(try_on(target, seed) for seed in seeds)
    mutants = {mutate(seed, 1 << 16, number) for number, seed in enumerate(seeds * 4)}
    assert 10 < sum(try_on(target, mutant) for mutant in mutants) < len(mutants)
