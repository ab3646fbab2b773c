"""Chance that comes out the same on every machine, and in every version of Python."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng


def shuffle(size: cython.int, rng: Rng) -> list[int]:
    i: cython.int
    order = list(range(size))
    for i in range(size - 1):
        other: cython.int = i + rng.below(size - i)
        order[i], order[other] = order[other], order[i]
    return order
