"""The strength, speed and size of tarot's master: about 40 CPU minutes."""

import argparse
import asyncio
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.figures import at_least, at_most, judged, show
from benchmarks.load_runs import target
from emptyseat.arena import Arena, Player, rounds
from emptyseat.arena.results import Tally
from emptyseat.bots import Ask, Bot, Decision, bots_of
from emptyseat.bots.search import Budget
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots.expert import expert
from emptyseat.builtin.tarot.bots.master import play
from emptyseat.builtin.tarot.view import TarotView
from emptyseat.tools.load.usage import rss_mb
from emptyseat.tools.load.workload import Workload
from emptyseat.tools.stack.local import Plan

BUDGET_MS = 10


class Contest(NamedTuple):
    one: str
    among: str
    seats: int
    deals: int
    """Each is played once from every seat."""


CONTESTS = {
    "among-hard": Contest("master", "hard", 4, 2000),
    "expert-among": Contest("expert", "master", 4, 500),
    "three": Contest("master", "expert", 3, 300),
    "five": Contest("master", "expert", 5, 800),
}


@contextmanager
def on_cpu_time() -> Iterator[None]:
    """Counts budgets and thinking in CPU time, so that a busy machine weakens no bot."""
    budget = partial(Budget, clock=time.thread_time)
    with (
        patch.object(sys.modules[expert.__module__], "Budget", budget),
        patch.object(play, "Budget", budget),
        patch.object(rounds, "perf_counter", time.thread_time),
    ):
        yield


def consistent(bot: Bot) -> Bot:
    """The bot, repeating its move when a deal's replays give it a view again.

    Replays then differ only from where the odd bot out does, which saves time and variance.
    """
    decisions: dict[TarotView, Decision] = {}

    def choose(view: TarotView, ask: Ask) -> Decision:
        if view not in decisions:
            decisions[view] = bot.choose(view, ask)
        return decisions[view]

    return replace(bot, choose=choose)


def play_deal(contest: Contest, seed: int, deal: int) -> Tally:
    one, other = (Player(consistent(bots_of("tarot")[level])) for level in contest[:2])
    players = [one, *[other] * (contest.seats - 1)]
    arena = Arena(GAME, players, (deal + 1) * contest.seats, seed, budget_ms=BUDGET_MS)
    with on_cpu_time():
        return arena.play(range(deal, deal + 1))[0]


def strength(contest: Contest, arguments: argparse.Namespace) -> None:
    tally, deals = Tally(), range(round(contest.deals * arguments.scale))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for part in pool.map(partial(play_deal, contest, arguments.seed), deals, chunksize=10):
            tally.merge(part)
    bot = tally.standing(contest.one)
    score, spread = bot.mean_score, bot.mean_score_ci95 or 0
    title = f"{contest.seats} seats: {contest.one} among {contest.among}"
    figure = f"{title}, {score:+.1f} ± {spread:.1f} in {tally.rounds:,} hands"
    if contest.one == "master":
        at_least(f"{figure}: low end", score - spread, 0)
        at_most("  its p99 of thinking, in CPU time", bot.think_ms_p99, BUDGET_MS + 2, "ms")
    else:
        at_most(f"{figure}: high end", score + spread, 0)


async def memory() -> None:
    async with target(Plan(games=[])) as local:
        await local.add_worker("tarot", "master")
        await local.run(
            Workload(games=("tarot",), levels=("master",), tables=8, seconds=10, pace_ms=50)
        )
        [worker] = local.stack.all("worker")
        show("master's worker, after serving tables", rss_mb(worker.pid), "MB")


def main() -> None:
    parts = [*CONTESTS, "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=parts, action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    for part in arguments.part or parts:
        if part in CONTESTS:
            strength(CONTESTS[part], arguments)
        else:
            asyncio.run(memory())


if __name__ == "__main__":
    with judged():
        main()
