"""Finds the numbers that tarot's medium and hard bid by, from hands played among hard bots.

Prints the `hand_values` that fit the margins of gardes best, and then what each bid scores at each
expected margin. `margin_to_bid` is read from that table, where one bid overtakes another.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul
from statistics import fmean

from emptyseat.bots import Ask
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.taking import expected_margin
from emptyseat.builtin.tarot.bots.tuning import HandValues
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.rules import TarotState
from emptyseat.builtin.tarot.view import TarotOptions

BIDS = ("pass", "garde", "garde-sans", "garde-contre")
BAND = 5
"""The points of expected margin that one row of the table covers."""

Deal = tuple[list[int], int]
"""A shuffle, and who deals it."""


def start(seats: int, deal: Deal) -> TarotState:
    order, dealer = deal
    state = GAME.start(seats, TarotOptions(hands=1, dealer=dealer))
    state.shuffled(order)
    return state


def deals(seats: int) -> Iterator[tuple[Deal, int]]:
    """Deals that aren't void, each with the hand of seat 0."""
    chance = random.Random(seats)
    while True:
        deal = chance.sample(range(len(PACK.names)), len(PACK.names)), chance.randrange(seats)
        if (state := start(seats, deal)).to_move is not None:
            yield deal, state.hands[0]


def played(seats: int, deal: Deal, bid: str) -> TarotState:
    """Seat 0 makes this bid. The others bid only if it passes."""
    state = start(seats, deal)
    while (seat := state.to_move) is not None:
        if state.phase == "bid" and (seat == 0 or bid != "pass"):
            state.play(bid if seat == 0 else "pass")
        elif len(legal := state.legal()) == 1:
            state.play(legal[0])
        else:
            state.play(HARD.choose(state.view(seat), Ask()).move)
    return state


def least_squares(rows: Sequence[Sequence[float]], targets: Sequence[float]) -> list[float]:
    """Solves the normal equations by Gauss-Seidel."""
    columns = list(zip(*rows, strict=True))
    gram = [[sum(map(mul, one, other)) for other in columns] for one in columns]
    moments = [sum(map(mul, column, targets)) for column in columns]
    weights = [0.0] * len(columns)
    for _ in range(10_000):
        for i, row in enumerate(gram):
            weights[i] += (moments[i] - sum(map(mul, row, weights))) / row[i]
    return weights


def fit(seats: int, gardes: int) -> HandValues:
    names = HandValues._fields
    each_alone = [HandValues(*(name == one for name in names)) for one in names]
    features, margins = [], []
    for deal, hand in islice(deals(seats), gardes):
        sheet = played(seats, deal, "garde").sheets[0]
        features.append([expected_margin(hand, values) for values in each_alone])
        margins.append(sheet.points - sheet.target)
    return HandValues(*(round(value, 1) for value in least_squares(features, margins)))


def compare_bids(seats: int, values: HandValues, count: int) -> None:
    print("margin", *(f"{bid:>13}" for bid in BIDS))
    shuffled = deals(seats)
    for least in range(-BAND, 6 * BAND, BAND):
        fitting = (d for d, hand in shuffled if 0 <= expected_margin(hand, values) - least < BAND)
        band = list(islice(fitting, count))
        means = (fmean(played(seats, deal, bid).scores()[0] for deal in band) for bid in BIDS)
        print(f"{least + BAND / 2:6}", *(f"{mean:+13.0f}" for mean in means), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, choices=GAME.seat_counts, required=True)
    parser.add_argument("--gardes", type=int, default=5000, help="for the fit")
    parser.add_argument("--deals", type=int, default=150, help="for each row of the table")
    arguments = parser.parse_args()
    values = fit(arguments.seats, arguments.gardes)
    print(values, flush=True)
    compare_bids(arguments.seats, values, arguments.deals)


if __name__ == "__main__":
    main()
