"""Trains master's networks from nothing, and writes their weights.

The seed and the number of hands decide every byte, on any machine.
"""

import argparse
import time
from collections.abc import Iterator
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.tarot.bots.master import weights
from emptyseat.builtin.tarot.bots.master.bids_kernel import BID_INPUTS
from emptyseat.builtin.tarot.bots.master.cards_kernel import CARD_INPUTS
from emptyseat.builtin.tarot.bots.master.network_kernel import Network, layer_sizes
from emptyseat.builtin.tarot.training.critic_kernel import CRITIC_INPUTS
from emptyseat.builtin.tarot.training.learner_kernel import Learner
from emptyseat.builtin.tarot.training.selfplay_kernel import SelfPlay

TABLES = (4, 3, 4, 5)
"""The seats of successive hands. Four is the usual game, so it gets half of them."""
FIRST_BATCH, LAST_BATCH, GROWING_HANDS = 16, 64, 500_000
WARM_UP_HANDS = 3000
COOLING_SHARE = 0.45
"""Over this last share of the hands, the rate and the curiosity fall from first to last."""
FIRST_RATE, LAST_RATE = 0.0012, 0.00002
FIRST_CURIOSITY, LAST_CURIOSITY = 0.003, 0.0007
CRITIC_RATE, BID_RATE = 0.7, 0.4
"""As shares of the rate at which the cards are learned."""
HANDS_A_REPORT = 25_000
FINGERPRINT_HANDS = 300


class Batch(NamedTuple):
    hands: int
    curiosity: float
    rate: float
    played: int
    """The hands so far, with these."""


def schedule(hands: int) -> Iterator[Batch]:
    played = 0
    while played < hands:
        size = int(_between(FIRST_BATCH, LAST_BATCH, played / GROWING_HANDS))
        heat = (1 - played / hands) / COOLING_SHARE
        played += size
        rate = _between(0, _between(LAST_RATE, FIRST_RATE, heat), played / WARM_UP_HANDS)
        yield Batch(size, _between(LAST_CURIOSITY, FIRST_CURIOSITY, heat), rate, played)


def describe(seed: int, hands: int) -> str:
    """Names a training, so that a test can tell in a second whether today's would repeat it.

    The fingerprint is of a short training's bytes, and of the whole one's schedule.
    """
    [(networks, _)] = train(seed, FINGERPRINT_HANDS)
    fingerprint = sha256(weights.encode(networks) + repr([*schedule(hands)]).encode())
    return f"--seed {seed} --hands {hands}, fingerprint {fingerprint.hexdigest()[:16]}"


def untrained(inputs: int, first: float, last: float, rng: Rng) -> Learner:
    """A network whose first and last layers' weights are uniform within these bounds."""
    layers = zip(layer_sizes(inputs), (first, 0.2, 0, last), strict=True)
    values = [bound * (2 * rng.unit() - 1) for size, bound in layers for _ in range(size)]
    return Learner(Network(inputs, values))


def train(seed: int, hands: int) -> Iterator[tuple[weights.Networks, str]]:
    """The networks and a line on their progress, now and then. The last are the finished ones."""
    rng = Rng(seed)
    bids = untrained(BID_INPUTS, 0.1, 0.05, rng)
    cards = untrained(CARD_INPUTS, 0.15, 0.05, rng)
    critic = untrained(CRITIC_INPUTS, 0.08, 0.1, rng)
    tables = {seats: SelfPlay(seats, bids, cards, critic, rng) for seats in sorted({*TABLES})}
    order, networks = cycle(TABLES), weights.Networks(bids.network, cards.network, "unfinished")
    for batch, curiosity, rate, played in schedule(hands):
        for seats in islice(order, batch):
            tables[seats].learn_from_a_hand(curiosity)
        cards.step(rate)
        critic.step(rate * CRITIC_RATE)
        bids.step(rate * BID_RATE)
        if played >= hands or played % HANDS_A_REPORT < batch:
            progress = "; ".join(table.report() for table in tables.values())
            yield networks, f"{played:,} hands: {progress}"


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * min(share, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--hands", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True, help="rewritten at every report")
    arguments = parser.parse_args()
    for networks, progress in train(arguments.seed, arguments.hands):
        arguments.out.write_bytes(weights.encode(networks))
        print(f"{time.process_time():5.0f} s, {progress}", flush=True)
    finished = networks._replace(training=describe(arguments.seed, arguments.hands))
    arguments.out.write_bytes(weights.encode(finished))


if __name__ == "__main__":
    main()
