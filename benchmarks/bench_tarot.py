"""The strength, bids and speed of the tarot bots: about half an hour on two cores.

Expert does a fixed amount of work in every part but `clock`, so a busy machine gets the same
scores.
"""

import argparse
import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

import msgspec

from benchmarks.figures import at_least, at_most, judged, show
from emptyseat.arena import Arena, Player, Standing, run
from emptyseat.arena.results import Tally
from emptyseat.bots import Ask, bots_of
from emptyseat.bots.bot import LEVELS
from emptyseat.builtin.tarot import GAME, Tarot
from emptyseat.builtin.tarot.bots.beliefs import form_beliefs
from emptyseat.builtin.tarot.bots.candidates import Plan
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.trials_kernel import PlanTrials
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.knowledge import knowledge_of
from emptyseat.builtin.tarot.rules import TarotState
from emptyseat.builtin.tarot.scoring import trick_winner
from emptyseat.builtin.tarot.view import CONTRACTS, TarotOptions
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import new_match, shuffler_for

LADDER_DEALS = {"medium": 400, "hard": 600, "expert": 330}
"""By the level on trial. Each deal is played once from every seat."""
DEALS_AMONG_EASY = {3: 150, 4: 100, 5: 240}
"""By seats. Five needs most, as its scores vary most."""
BIDDING_DEALS = {"hard": 2000, "expert": 400}
DEALS_ON_THE_CLOCK = 20


class WatchedTarot(Tarot):
    """Keeps the hands that an arena plays."""

    def __init__(self) -> None:
        self.hands: list[TarotState] = []

    def start(self, seats: int, options: TarotOptions) -> TarotState:
        self.hands.append(super().start(seats, options))
        return self.hands[-1]


def one_among(
    level: str,
    others: str,
    seats: int,
    deals: int,
    budget_ms: float | None = None,
    game: Tarot = GAME,
) -> Arena:
    players = [Player.named("tarot", name) for name in (level, *[others] * (seats - 1))]
    return Arena(game, players, deals * seats, budget_ms=budget_ms)


def gain(bot: Standing, others: str, seats: int, deals: int) -> str:
    interval = f"{bot.mean_score:+.1f} ± {bot.mean_score_ci95:.1f}"
    return f"{seats} seats: {bot.bot} among {others}, {interval} in {deals * seats:,} hands"


def low_end(bot: Standing) -> float:
    return bot.mean_score - (bot.mean_score_ci95 or 0)


def ladder(seats: int, arguments: argparse.Namespace) -> None:
    for below, level in pairwise(LEVELS):
        deals = round(LADDER_DEALS[level] * arguments.scale)
        bot = run(one_among(level, below, seats, deals), arguments.jobs).bots[0]
        at_least(f"{gain(bot, below, seats, deals)}: low end", low_end(bot), 0)


def deal_among_easy(level: str, seats: int, deal: int) -> tuple[Tally, Counter[str]]:
    game = WatchedTarot()
    arena = one_among(level, "easy", seats, deal + 1, game=game)
    tally, *_ = arena.play(range(deal, deal + 1))
    counts: Counter[str] = Counter()
    for seat, hand in enumerate(game.hands[-seats:]):
        attack = (hand.taker, hand.partner)
        counts["taken"] += hand.taker == seat
        counts["made"] += hand.taker == seat and hand.sheets[0].made
        for trick in hand.tricks:
            if (seat, "1T") in trick:
                counts["petit played"] += 1
                counts["petit lost"] += (trick_winner(trick) in attack) != (seat in attack)
    return tally, counts


def among_easy(seats: int, arguments: argparse.Namespace) -> None:
    deals = round(DEALS_AMONG_EASY[seats] * arguments.scale)
    for level in LEVELS:
        tally, counts = Tally(), Counter[str]()
        with ProcessPoolExecutor(arguments.jobs) as pool:
            for part, more in pool.map(partial(deal_among_easy, level, seats), range(deals)):
                tally.merge(part)
                counts.update(more)
        bot = tally.standing(level)
        petit_lost = 100 * counts["petit lost"] / counts["petit played"]
        show(gain(bot, "easy", seats, deals), bot.mean_score)
        show("  takes", 100 * counts["taken"] / tally.rounds, "%")
        show("  makes its contract", 100 * counts["made"] / counts["taken"], "%")
        show("  loses the petit, when it has it", petit_lost, "%")


def clock(seats: int, arguments: argparse.Namespace) -> None:
    deals = round(DEALS_ON_THE_CLOCK * arguments.scale)
    bot = run(one_among("expert", "easy", seats, deals, TUNING.budget_ms)).bots[0]
    limit = TUNING.budget_ms + 2
    at_most(f"{seats} seats: expert's p99 thinking time", bot.think_ms_p99, limit, "ms")


def dealt(seats: int, seed: int) -> Match:
    match = new_match(GAME, seats, {"hands": 1})
    match.settle(shuffler_for(seed, seats))
    return match


def contract_reached(level: str, seats: int, seed: int) -> str:
    match, bot = dealt(seats, seed), bots_of("tarot")[level]
    while (view := match.state.view(match.state.to_move or 0)).phase == "bid":
        match.play(bot.choose(view, Ask(entropy=seed, turn=len(view.bids))).move)
    return view.contract or "no contract"


def bidding(seats: int, arguments: argparse.Namespace) -> None:
    for level, full_length in BIDDING_DEALS.items():
        deals = round(full_length * arguments.scale)
        reached = Counter(contract_reached(level, seats, seed) for seed in range(deals))
        for contract in ("no contract", *CONTRACTS):
            share = 100 * reached[contract] / deals
            show(f"{seats} seats, all {level}, {deals:,} deals: {contract}", share, "%")


def speed(seats: int, arguments: argparse.Namespace) -> None:
    deals, samples = round(50 * arguments.scale), 1000
    start = time.process_time()
    for seed in range(deals):
        view = dealt(seats, seed).state.view(0)
        trials = PlanTrials(view, form_beliefs(view, knowledge_of(view)), seed)
        trials.totals([Plan("garde", 0, "garde")], 0, samples)
    rate = deals * samples / (time.process_time() - start)
    show(f"{seats} seats: whole hands sampled and played out a CPU second", rate)

    start, moves = time.process_time(), 0
    for seed in range(deals):
        match = dealt(seats, seed)
        while (seat := match.state.to_move) is not None:
            view = GAME.read_view(msgspec.json.encode(match.state.view(seat)))
            match.play(HARD.choose(view, Ask()).move)
        moves += len(match.moves)
    cost = 1e6 * (time.process_time() - start) / moves
    show(f"{seats} seats: a hard move: view, JSON, check, bot and referee", cost, "µs")


PARTS = {
    "speed": speed,
    "clock": clock,
    "bidding": bidding,
    "ladder": ladder,
    "among-easy": among_easy,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--seats", type=int, choices=GAME.seat_counts, action="append")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    for part in arguments.part or PARTS:
        for seats in arguments.seats or GAME.seat_counts:
            PARTS[part](seats, arguments)


if __name__ == "__main__":
    with judged():
        main()
