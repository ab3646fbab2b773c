"""Whether each step of 200 in rating beats the one below: about ten minutes on one core.

Every search does its fixed amount of work, so the figures don't depend on the machine's load.
"""

import argparse
from itertools import pairwise
from statistics import fmean

from benchmarks.figures import at_least, judged, show
from emptyseat.arena import Arena, Player, Standing, run
from emptyseat.games import find_game

LADDER = ("easy", *(f"rated:{rating}" for rating in range(800, 1601, 200)))
ROUNDS = {
    "thulla": (4000, 4000, 4000, 4000, 800),
    "euchre": (8000, 8000, 8000, 8000, 2000),
    "tarot": (4000, 4000, 4000, 4000, 2000),
    "carrom": (400, 400, 400, 400, 100),
}
"""For each pair of the ladder. Fewer where a search makes them slow."""
CLIFF_ROUNDS = 2000


def contest(game: str, bot: str, others: str, rounds: int, jobs: int) -> list[Standing]:
    """One side against the other, or where there are no sides, one bot among the others."""
    rules = find_game(game)
    seats = rules.usual_seats
    names = [bot, others] * (seats // 2) if rules.two_sides else [bot, *[others] * (seats - 1)]
    return run(Arena(rules, [Player.named(game, name) for name in names], rounds), jobs).bots


def steps(game: str, jobs: int) -> None:
    for (below, bot), rounds in zip(pairwise(LADDER), ROUNDS[game], strict=True):
        table = contest(game, bot, below, rounds, jobs)
        lead = table[0].mean_score - fmean(each.mean_score for each in table)
        interval = table[0].mean_score_ci95 or 0
        label = f"{game}: {bot}'s lead a round over {below} ({rounds:,}, ± {interval:.3f})"
        if below == "easy":
            show(label, lead)
        else:
            at_least(label, lead, interval)


def cliff(jobs: int) -> None:
    """Thulla's way from medium to hard, in steps of 100."""
    for rating in range(800, 1401, 100):
        bot, *_ = contest("thulla", f"rated:{rating}", "hard", CLIFF_ROUNDS, jobs)
        interval = 100 * (bot.mean_score_ci95 or 0)
        show(f"thulla: {bot.bot} loses among hard (± {interval:.1f})", 100 * bot.loss_rate, "%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=ROUNDS, help="by default, all")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    for game in arguments.game or ROUNDS:
        steps(game, arguments.jobs)
        if game == "thulla":
            cliff(arguments.jobs)


if __name__ == "__main__":
    with judged():
        main()
