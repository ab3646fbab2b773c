import random
from collections import Counter
from itertools import product

import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.bots import sampler_kernel
from emptyseat.bots.sampler_kernel import NoDealFits, Rng, Sampler
from emptyseat.games.cards.pack import mask_of


def deals(cards, counts, allowed, how_many, kernel=sampler_kernel):
    sampler, rng = kernel.Sampler(cards, counts, allowed), kernel.Rng()
    for sample in range(how_many):
        rng.restart(2**64 - 1, sample)
        sampler.deal(rng)
        yield tuple(sampler.hands())


def constraints_of_a_real_deal(seed, size, holders):
    chance = random.Random(seed)
    owners = [chance.randrange(holders) for _ in range(size)]
    hands = [mask_of(c for c in range(size) if owners[c] == h) for h in range(holders)]
    allowed = [hand | chance.getrandbits(size) for hand in hands]
    return sum(hands), [hand.bit_count() for hand in hands], allowed


def test_the_generator_gives_splitmix64s_known_answers():
    rng = Rng(1234567)
    assert [rng.bits(), rng.bits()] == [6457827717110365317, 3203168211198807973]


def test_any_card_of_a_mask_can_be_picked_and_no_other():
    rng = Rng(1)
    assert {rng.one_of(mask_of([0, 17, 63])) for _ in range(50)} == {0, 17, 63}


@pytest.mark.parametrize(("size", "holders"), [(0, 2), (18, 4), (24, 8), (78, 4), (128, 2)])
def test_no_deal_breaks_a_constraint(size, holders):
    for seed in range(10):
        cards, counts, allowed = constraints_of_a_real_deal(seed, size, holders)
        for hands in deals(cards, counts, allowed, 20):
            assert sum(hands) == cards
            assert [hand.bit_count() for hand in hands] == counts
            assert not any(hand & ~mask for hand, mask in zip(hands, allowed, strict=True))


def test_every_deal_that_fits_is_equally_likely():
    counts, allowed = [2, 2, 1, 1], [0b001111, 0b111100, 0b111111, 0b111111]
    fitting = sum(
        all(allowed[h] >> card & 1 for card, h in enumerate(owners))
        and [owners.count(h) for h in range(4)] == counts
        for owners in product(range(4), repeat=6)
    )
    seen = Counter(deals(0b111111, counts, allowed, 500 * fitting))
    assert len(seen) == fitting == 38
    chi_square = sum((count - 500) ** 2 / 500 for count in seen.values())
    assert chi_square < 69.3  # The 99.9th percentile for 37 degrees of freedom.


@pytest.mark.parametrize(
    ("counts", "allowed"),
    [([1, 1, 1], [0b001, 0b001, 0b111]), ([1, 1], [0b111, 0b111]), ([4, -1], [0b111, 0b111])],
)
def test_constraints_that_no_deal_fits_are_refused(counts, allowed):
    with pytest.raises(NoDealFits):
        Sampler(0b111, counts, allowed)


@pytest.mark.parametrize(("size", "holders"), [(129, 2), (20, 9), (120, 8)])
def test_work_past_the_limits_is_refused(size, holders):
    with pytest.raises(ValueError, match="holders"):
        Sampler(*constraints_of_a_real_deal(0, size, holders))


def test_the_uncompiled_sampler_deals_the_same_cards():
    constraints = constraints_of_a_real_deal(0, 78, 3)
    plain = uncompiled("emptyseat.bots.sampler_kernel")
    assert list(deals(*constraints, 5, plain)) == list(deals(*constraints, 5))
