import json
import random
from hashlib import sha256

import pytest

from emptyseat import dealing
from tests.support import ROOT, run, run_json

KNOWN = json.loads((ROOT / "tests/cases/shuffle.json").read_text())
DIGEST = "00" * 32
SHUFFLES = 5200
# The 99.9th percentile of chi-square with 51 * 51 degrees of freedom.
CHI_SQUARE_LIMIT = 2829.6


def chi_square_of_card_by_position(orders):
    counts = [[0] * 52 for _ in range(52)]
    for order in orders:
        for position, card in enumerate(order):
            counts[card][position] += 1
    expected = SHUFFLES / 52
    # A card takes each position once a shuffle, which widens the plain statistic by 52/51.
    return sum((n - expected) ** 2 / expected for row in counts for n in row) * 51 / 52


@pytest.mark.parametrize("case", KNOWN)
def test_the_known_shuffles(case):
    assert dealing.table_salt(map(bytes.fromhex, case["seat_salts"])).hex() == case["salt"]
    flags = [part for key in ("seed", "salt", "number", "size") for part in (f"--{key}", case[key])]
    assert run_json("shuffle", *flags) == {"order": case["order"], "commitment": case["commitment"]}


def test_no_card_favours_a_position():
    seeds = (sha256(str(n).encode()).digest() for n in range(SHUFFLES))
    orders = (dealing.shuffle(seed, bytes(32), 0, 52) for seed in seeds)
    assert chi_square_of_card_by_position(orders) < CHI_SQUARE_LIMIT


def test_the_same_measure_catches_the_classic_biased_shuffle():
    chance = random.Random(0)

    def swap_each_with_any():
        order = list(range(52))
        for i in range(52):
            j = chance.randrange(52)
            order[i], order[j] = order[j], order[i]
        return order

    orders = (swap_each_with_any() for _ in range(SHUFFLES))
    assert chi_square_of_card_by_position(orders) > CHI_SQUARE_LIMIT


def test_a_word_that_would_favour_small_numbers_is_dropped():
    # 2**32 leaves 1 over when divided by 3, so only the very last word is dropped.
    assert dealing._below(3, iter([2**32 - 1, 2**32 - 2])) == (2**32 - 2) % 3


def test_moving_a_byte_between_seats_changes_the_salt():
    assert dealing.table_salt([b"ab", b""]) != dealing.table_salt([b"a", b"b"])


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--seed", "secret"], "--seed is not hex"),
        (["--salt", "00ff"], "--salt must be 32 bytes of hex, not 2"),
        (["--number", 2**32], "--number"),
        (["--size", 0], "--size"),
        (["--size", 4097], "--size"),
    ],
)
def test_shuffle_refuses_bad_input_without_repeating_a_seed(flags, complaint):
    result = run("shuffle", "--seed", DIGEST, "--salt", DIGEST, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr
    assert "secret" not in result.stderr
