"""The trained bots that are shipped, on duplicate deals: over an hour on two cores.

Every search does its fixed amount of work, except where its budget is what is measured.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise
from statistics import fmean

from benchmarks.example_peers import gin_lead_over_simple_bot, hearts_lead_over_ismcts
from benchmarks.examples import EXAMPLES, GIN, HEARTS, LUDO, SPADES, trained
from benchmarks.figures import at_least, at_most, judged
from benchmarks.habit_bots import HABITS
from emptyseat.arena.jobs import Jobs, shared_out
from emptyseat.bots import Ask, Bot, bots_of
from emptyseat.bots.free import free_bots
from emptyseat.bots.learned.levels import MASTER, RUNGS
from emptyseat.games import find_game
from emptyseat.games.game import AnyGame
from emptyseat.testing import positions
from emptyseat.training.contest import Contest, Lead, lead_over
from emptyseat.training.rounds import Setting


def rounds_for(bot: Bot) -> int:
    """For a contest of a trained level. A search makes it fifty times as slow."""
    return 800 if bot.level == MASTER and bot.prepare().weights.critic else 4000


def lead(game: AnyGame, one: Bot, others: Bot, rounds: int, jobs: int) -> Lead:
    contest = Contest(game, Setting(game.usual_seats, {}), lowest_wins=False, jobs=jobs)
    return contest.lead(one.choose, others.choose, rounds, seed=100)


def over_deals(play: Callable[[int, int], float], seats: int, rounds: int, jobs: int) -> Lead:
    def some(deals: range) -> list[float]:
        return [fmean(play(deal, seat) for seat in range(seats)) for deal in deals]

    with Jobs(jobs, some) as pool:
        parts = pool.map((deals,) for deals in shared_out(range(rounds // seats), 50))
        found = [each for part in parts for each in part]
    return lead_over(found, seats)


def beats(label: str, found: Lead, target: float = 0) -> None:
    """The whole interval must be above the target."""
    at_least(f"{label} ({found.rounds:,}, ± {found.ci95:.3f})", found.mean, target + found.ci95)


def minus(found: Lead) -> Lead:
    return Lead(-found.mean, found.ci95, found.rounds)


def hearts(jobs: int) -> None:
    master, expert = trained(HEARTS)["master"], free_bots(HEARTS)[-1]
    over_ismcts = over_deals(partial(hearts_lead_over_ismcts, master), 4, 1200, jobs)
    beats("hearts: ISMCTS's points a hand above three masters'", over_ismcts, 2)
    beats("hearts: the free expert's", minus(lead(HEARTS, expert, master, 240, jobs)), 3)
    tries = list(islice(spades_into_the_queen(master), 1000))
    at_most(f"hearts: master plays above the queen ({len(tries):,})", 100 * fmean(tries), 5, "%")


def spades_into_the_queen(bot: Bot) -> Iterator[bool]:
    """Whether it plays the ace or king, each time that it has low spades too and she may follow."""
    for deal in range(10**6):
        state = next(positions(HEARTS, seed=deal)).state
        while (seat := state.to_move) is not None:
            view = state.view(seat)
            move = state.play(bot.choose(view, Ask(entropy=deal)).move)
            seen = {*view.hand, *(card for each in (*view.tricks, view.trick) for _, card in each)}
            spades = {card for card in view.legal if card in view.hand and card[-1] == "S"}
            in_spades = len(view.trick) < 3 and (not view.trick or view.trick[0][1][-1] == "S")
            if in_spades and "QS" not in seen and {"AS", "KS"} & spades and spades - {"AS", "KS"}:
                yield move in ("AS", "KS")


def habits(jobs: int) -> None:
    for game in (SPADES, GIN, LUDO):
        master = trained(game)["master"]
        found = lead(game, master, HABITS[game.name], rounds_for(master), jobs)
        beats(f"{game.name}: master's lead a round over the bot of habits", found)
    play = partial(gin_lead_over_simple_bot, trained(GIN)["master"])
    beats("gin-rummy: and over SimpleGinRummyBot", over_deals(play, 2, 2000, jobs))


def thulla(jobs: int) -> None:
    game, bots = find_game("thulla"), bots_of("thulla")

    def loses(one: str, others: str, rounds: int) -> tuple[str, float, float]:
        found = lead(game, bots[one], bots[others], rounds, jobs)  # From 1/3, down to -1.
        share, ci95 = 25 - 75 * found.mean, 75 * found.ci95
        return f"thulla: {one} loses among {others} ({rounds:,}, ± {ci95:.1f})", share, ci95

    label, share, ci95 = loses("master", "hard", 8000)
    at_most(label, share, 8 - ci95, "%")
    label, share, ci95 = loses("expert", "master", 12_800)
    at_least(label, share, 35 + ci95, "%")


def euchre(jobs: int) -> None:
    game, bots = find_game("euchre"), bots_of("euchre")
    for other, rounds, target in (("hard", 12_000, 0.12), ("expert", 4000, 0)):
        found = lead(game, bots["master"], bots[other], rounds, jobs)
        beats(f"euchre: master's points a hand over {other}", found, target)


def ladders(jobs: int) -> None:
    """The levels stand at every 200 of rating, so these are its steps too."""
    for game in EXAMPLES.values():
        for below, level in pairwise(RUNGS.values()):
            bot = trained(game)[level]
            found = lead(game, bot, trained(game)[below], rounds_for(bot), jobs)
            beats(f"{game.name}: {level}'s lead a round over {below}", found)


def speed(jobs: int) -> None:
    for game in (*EXAMPLES.values(), find_game("thulla"), find_game("euchre")):
        bots = trained(game) if game.name in EXAMPLES else bots_of(game.name)
        states = (match.state for seed in range(100) for match in positions(game, seed))
        views = (state.view(state.to_move) for state in states if len(state.legal()) > 1)
        views = list(islice(views, 1000))
        if game.name in EXAMPLES:
            seconds = think(bots["expert"], views * 5, Ask())
            at_most(f"{game.name}: a move without search", 1e6 * fmean(seconds), 30, "µs")
        master = bots["master"]
        seconds = sorted(think(master, views[::3], Ask(budget_ms=master.budget_ms)))
        label = f"{game.name}: master's p99 with a budget of {master.budget_ms:g} ms"
        at_most(label, 1000 * seconds[len(seconds) * 99 // 100], master.budget_ms + 1, "ms")


def think(bot: Bot, views: list, ask: Ask) -> list[float]:
    """The CPU seconds of each move."""
    bot.choose(views[0], ask)  # Loads the weights.
    seconds = []
    for view in views:
        start = time.thread_time()
        bot.choose(view, ask)
        seconds.append(time.thread_time() - start)
    return seconds


def main() -> None:
    parts = {part.__name__: part for part in (hearts, habits, thulla, euchre, ladders, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments.jobs)


if __name__ == "__main__":
    with judged():
        main()
