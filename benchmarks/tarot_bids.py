"""Finds the numbers that tarot's bots bid by, from hands that they play.

`fit` prints the `hand_values` that best fit the margins of gardes between hard bots. `compare`
prints what each bid gains over the one below at each expected margin. `margin_to_bid` and
`margin_to_jump` are read from that table, where a gain turns positive.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice, pairwise
from math import sqrt
from operator import mul, sub
from statistics import fmean, stdev

from emptyseat.bots import Ask, bots_of
from emptyseat.bots.bot import LEVELS, mix
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots.taking import expected_margin
from emptyseat.builtin.tarot.bots.tuning import TUNING, HandValues
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.rules import TarotState
from emptyseat.builtin.tarot.turn import bids_after
from emptyseat.builtin.tarot.view import CONTRACTS, Contract, ScoreSheet, TarotOptions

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


def play_on(state: TarotState, levels: Sequence[str], *, until_seat_0: bool = False) -> TarotState:
    """Each seat plays at its level, to the end of the hand or until seat 0 is to move."""
    bots = bots_of("tarot")
    while (seat := state.to_move) is not None and not (until_seat_0 and seat == 0):
        if len(legal := state.legal()) == 1:
            state.play(legal[0])
        else:
            ask = Ask(entropy=mix(state.hands[seat]))
            state.play(bots[levels[seat]].choose(state.view(seat), ask).move)
    return state


def garde_by_seat_0(seats: int, deal: Deal) -> ScoreSheet:
    state = start(seats, deal)
    while state.phase == "bid":
        state.play("garde" if state.to_move == 0 else "pass")
    return play_on(state, ["hard"] * seats).sheets[0]


def least_squares(rows: Sequence[Sequence[float]], targets: Sequence[float]) -> list[float]:
    """Solves the normal equations by Gauss-Seidel."""
    columns = list(zip(*rows, strict=True))
    gram = [[sum(map(mul, one, other)) for other in columns] for one in columns]
    moments = [sum(map(mul, column, targets)) for column in columns]
    weights = [0.0] * len(columns)
    for _ in range(10_000):
        for i, row in enumerate(gram):
            if row[i]:  # A short run may have no hand with some feature.
                weights[i] += (moments[i] - sum(map(mul, row, weights))) / row[i]
    return weights


def fit(arguments: argparse.Namespace) -> None:
    names = HandValues._fields
    each_alone = [HandValues(*(name == one for name in names)) for one in names]
    features, margins = [], []
    for deal, hand in islice(deals(arguments.seats), arguments.gardes):
        sheet = garde_by_seat_0(arguments.seats, deal)
        features.append([expected_margin(hand, values) for values in each_alone])
        margins.append(sheet.points - sheet.target)
    print(HandValues(*(round(value, 1) for value in least_squares(features, margins))))


def turns_to_bid(levels: Sequence[str], least: int, over: Contract | None) -> Iterator[TarotState]:
    """Seat 0 is to speak, with an expected margin in the band from `least`, after this best bid."""
    seats = len(levels)
    for deal, hand in deals(seats):
        if 0 <= expected_margin(hand, TUNING.at(seats).hand_values) - least < BAND:
            state = play_on(start(seats, deal), levels, until_seat_0=True)
            if state.phase == "bid" and state.contract == over:
                yield state


def score_after(state: TarotState, bid: str, levels: Sequence[str]) -> int:
    state = deepcopy(state)
    state.play(bid)
    return play_on(state, levels).scores()[0]


def compare(arguments: argparse.Namespace) -> None:
    levels = [arguments.level, *[arguments.among] * (arguments.seats - 1)]
    bids = [bid for bid in BIDS if bid in bids_after(arguments.over)]
    print("margin", *(f"{bid:>13}" for bid in bids[1:]))
    for least in range(*arguments.margins, BAND):
        band = list(islice(turns_to_bid(levels, least, arguments.over), arguments.deals))
        scores = [[score_after(state, bid, levels) for state in band] for bid in bids]
        gains = (list(map(sub, higher, lower)) for lower, higher in pairwise(scores))
        print(f"{least + BAND / 2:6}", *(f"{interval(gain):>13}" for gain in gains), flush=True)


def interval(gains: Sequence[int]) -> str:
    """The mean, with its 95% interval."""
    return f"{fmean(gains):+.0f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.0f}"


PARTS = {"fit": fit, "compare": compare}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--seats", type=int, choices=GAME.seat_counts, required=True)
    parser.add_argument("--gardes", type=int, default=5000, help="for the fit")
    parser.add_argument("--deals", type=int, default=150, help="for each row of the table")
    parser.add_argument("--level", choices=LEVELS, default="hard", help="who bids")
    parser.add_argument("--among", choices=LEVELS, default="hard", help="the other seats")
    parser.add_argument("--over", choices=CONTRACTS[:-1], help="the best bid so far; default: none")
    parser.add_argument("--margins", type=int, nargs=2, default=(-5, 30), metavar=("FROM", "TO"))
    arguments = parser.parse_args()
    for part in arguments.part or PARTS:
        PARTS[part](arguments)


if __name__ == "__main__":
    main()
