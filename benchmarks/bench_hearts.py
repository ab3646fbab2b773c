"""The free bots, on the example plug-in: about five minutes on two cores."""

import argparse
import os
import sys
from pathlib import Path

from benchmarks.figures import at_most, judged, show
from emptyseat.arena import Arena, Player, Standing, run
from emptyseat.bots.free import free_bots

# The example is a package of its own, which needn't be installed.
sys.path.append(str(Path(__file__).parents[1] / "examples/hearts"))
from hearts.game import GAME

BOTS = {bot.level: bot for bot in free_bots(GAME)}
BUDGET_MS = 50


def one_against_three(
    level: str, others: str, hands: int, budget_ms: float | None, jobs: int
) -> list[Standing]:
    """The standings, having shown the points a hand of the one and of the best of the three."""
    players = [Player(BOTS[name]) for name in (level, others, others, others)]
    one, *three = run(Arena(GAME, players, hands, budget_ms=budget_ms), jobs).bots
    best = max(three, key=lambda bot: bot.mean_score)
    for label, bot in ((f"{level} against {others}", one), (f"  the best {others}", best)):
        show(f"{label} ({hands:,} hands, ± {bot.mean_score_ci95:.2f})", -bot.mean_score, "points")
    return [one, best]


def timed(hands: int, jobs: int) -> None:
    expert, random = one_against_three("expert", "random", hands, BUDGET_MS, jobs)
    share = expert.mean_score / random.mean_score
    at_most(f"expert's points at {BUDGET_MS} ms, as a share of the best random bot's", share, 0.5)
    show(f"expert's p99 thinking time at {BUDGET_MS} ms", expert.think_ms_p99, "ms")


def levels(hands: int, jobs: int) -> None:
    """At their fixed work, so the figures are the same on any machine."""
    for level in ("easy", "medium", "hard"):
        one_against_three(level, "random", hands, None, jobs)


def main() -> None:
    parts = {part.__name__: part for part in (timed, levels)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--hands", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments.hands, arguments.jobs)


if __name__ == "__main__":
    with judged():
        main()
