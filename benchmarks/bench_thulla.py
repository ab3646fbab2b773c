"""The strength and speed of Thulla's bots: about three minutes on two cores."""

import argparse
import os
import time
from collections.abc import Callable
from typing import Any

import msgspec

from benchmarks.figures import at_least, at_most, judged, show
from benchmarks.uncompiled import uncompiled
from emptyseat.arena import Arena, Player, Result, Standing, run
from emptyseat.bots import Ask
from emptyseat.builtin.thulla.bots import expert_kernel
from emptyseat.builtin.thulla.bots.hard import hard
from emptyseat.builtin.thulla.bots.table_kernel import MOVES
from emptyseat.builtin.thulla.bots.tuning import TUNING
from emptyseat.games import find_game
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import new_match, shuffler_for

GAME = find_game("thulla")
EXPERT_MS = 4


def one_against_three(
    level: str, others: str, rounds: int, budget_ms: float | None = None
) -> Result:
    players = [Player.named("thulla", name) for name in (level, others, others, others)]
    return run(Arena(GAME, players, rounds, budget_ms=budget_ms), jobs=os.cpu_count() or 1)


def losses(bot: Standing, others: str, rounds: int) -> tuple[str, float]:
    interval = 100 * (bot.mean_score_ci95 or 0)
    label = f"{bot.bot} loses to three of {others} ({rounds:,} rounds, ± {interval:.2f})"
    return label, 100 * bot.loss_rate


def strength(rounds: int, expert_rounds: int) -> None:
    """One seat of four loses a quarter of the rounds, so a stronger level must lose fewer."""
    for level, others in (("hard", "easy"), ("hard", "medium"), ("medium", "easy")):
        bot = one_against_three(level, others, rounds).bots[0]
        at_most(*losses(bot, others, rounds), 25, "%")
    easy = one_against_three("easy", "hard", rounds).bots[0]
    at_least(*losses(easy, "hard", rounds), 25, "%")

    slowest = 0.0
    for others in ("hard", "easy", "medium"):
        expert = one_against_three("expert", others, expert_rounds, EXPERT_MS).bots[0]
        at_most(*losses(expert, others, expert_rounds), 25, "%")
        slowest = max(slowest, expert.think_ms_p99)
    at_most(f"expert's p99 thinking time on a {EXPERT_MS} ms budget", slowest, EXPERT_MS + 1, "ms")


def four_hards(rounds: int) -> None:
    result = one_against_three("hard", "hard", rounds)
    furthest = max(abs(100 * bot.loss_rate - 25) for bot in result.bots)
    at_most("four hards: the furthest from losing 25%", furthest, 1, "%")
    show("four hards: rounds a CPU second", result.rounds / result.cpu_seconds)


def per_cpu_second(work: Callable[[int], int]) -> float:
    """Repeats `work`, which takes a seed and says how much it did, for two CPU seconds."""
    start, seed, done = time.process_time(), 0, 0
    while (seconds := time.process_time() - start) < 2:
        done += work(seed)
        seed += 1
    return done / seconds


def dealt(seed: int) -> Match:
    match = new_match(GAME, 4, {})
    match.settle(shuffler_for(seed, 4))
    return match


def playout_speed() -> None:
    def whole_rounds(playouts: Any, count: int) -> Callable[[int], int]:
        def work(seed: int) -> int:
            state = dealt(seed).state
            playouts(state.view(state.to_move), seed, TUNING).losses([MOVES.index("AS")], 0, count)
            return count

        return work

    compiled = per_cpu_second(whole_rounds(expert_kernel.Playouts, 1000))
    plain = per_cpu_second(whole_rounds(uncompiled(expert_kernel.__name__).Playouts, 20))
    show("playouts from the first card, a CPU second", compiled)
    show("compiled playouts against the same files uncompiled", compiled / plain, "×")


def served_move_cost() -> None:
    def work(seed: int) -> int:
        match = dealt(seed)
        while (seat := match.state.to_move) is not None:
            view = GAME.read_view(msgspec.json.encode(match.state.view(seat)))
            match.play(hard(view, Ask(turn=len(match.moves))).move)
        return len(match.moves)

    show("a hard move: view, JSON, check, bot and referee", 1e6 / per_cpu_second(work), "µs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000, help="for levels up to hard")
    parser.add_argument("--expert-rounds", type=int, default=1200)
    arguments = parser.parse_args()
    playout_speed()
    served_move_cost()
    four_hards(arguments.rounds // 4)
    strength(arguments.rounds, arguments.expert_rounds)


if __name__ == "__main__":
    with judged():
        main()
