"""The strength and speed of euchre's bots: about half an hour, mostly expert's matches."""

import argparse
import os
import random
import time
from itertools import pairwise

import msgspec

from benchmarks.euchre_peer import SIMULATIONS, Duel
from benchmarks.euchre_plain import PLAIN
from benchmarks.figures import at_least, judged, show
from emptyseat.arena import Arena, Player, Standing, run
from emptyseat.bots import Ask, Bot, bots_of
from emptyseat.bots.bot import LEVELS
from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.bots.solver_kernel import Solver
from emptyseat.builtin.euchre.view import HOUSE_RULES
from emptyseat.games.cards.pack import deal_round
from emptyseat.testing import positions

BOTS = bots_of("euchre")


def solver(deals: int = 100_000) -> None:
    """The makers' exact tricks from the opening lead, with all four seats playing."""
    chance, solver = random.Random(0), Solver()
    dealt = [deal_round(chance.sample(range(24), 20), 4) for _ in range(deals)]
    start = time.process_time()
    for number, hands in enumerate(dealt):
        solver.start(trump=number % 4, maker=number // 4 % 4, alone=False)
        for seat, hand in enumerate(hands):
            solver.give(seat, hand)
        solver.tricks(leader=0)
    show("whole deals solved a CPU second", deals / (time.process_time() - start))


def cost(matches: int = 300) -> None:
    """What a worker's event loop pays for a move."""
    states = (match.state for seed in range(matches) for match in positions(GAME, seed))
    views = [state.view(state.to_move) for state in states if len(state.legal()) > 1]
    encoded = [msgspec.json.encode(view) for view in views]
    start = time.process_time()
    for data in encoded:
        GAME.read_view(data)
    show("reading and checking a view", 1e6 * (time.process_time() - start) / len(views), "µs")
    for level in ("easy", "medium", "hard"):
        start = time.process_time()
        for turn, view in enumerate(views):
            BOTS[level].choose(view, Ask(entropy=turn))
        show(f"a move by {level}", 1e6 * (time.process_time() - start) / len(views), "µs")


def levels(pairs: int = 1000) -> None:
    _ladder(pairs, {})


def house_rules(pairs: int = 1000) -> None:
    _ladder(pairs, dict.fromkeys(HOUSE_RULES, True))


def _ladder(pairs: int, options: dict[str, bool]) -> None:
    """Each level over the one below. Those that don't search play three times the pairs."""
    for weaker, stronger in pairwise(LEVELS):
        times = 1 if BOTS[stronger].budget_ms else 3
        _match(BOTS[stronger], BOTS[weaker], times * pairs, options)


def plain(pairs: int = 1500) -> None:
    _match(BOTS["expert"], PLAIN, pairs, {})


def _match(ours: Bot, theirs: Bot, pairs: int, options: dict[str, bool]) -> None:
    """Checks that ours is the stronger, at fixed work, so that a busy machine gives the same."""
    arena = Arena(GAME, [Player(ours), Player(theirs)] * 2, 2 * pairs, options=options)
    result = run(arena, os.cpu_count() or 1).bots[0]
    show(_lead(result, theirs.level, pairs), result.mean_score)
    at_least("  the low end of that interval", result.mean_score - _interval(result), 0)


def peer(pairs: int = 1500) -> None:
    duel = Duel(BOTS["expert"])
    result = duel.play(pairs)
    show(_lead(result, f"ISMCTS at {SIMULATIONS:,}", pairs), result.mean_score)
    show("expert's CPU a move, against ISMCTS's", duel.our_cpu.ms_a_move, "ms")


def _lead(result: Standing, other: str, pairs: int) -> str:
    return f"{result.bot} over {other}, points a hand ({pairs:,} pairs, ± {_interval(result):.3f})"


def _interval(result: Standing) -> float:
    return result.mean_score_ci95 or float("inf")


def main() -> None:
    parts = {part.__name__: part for part in (solver, cost, levels, house_rules, plain, peer)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    parser.add_argument("size", nargs="?", type=int, help="its deals, matches or pairs of deals")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](*filter(None, [arguments.size]))


if __name__ == "__main__":
    with judged():
        main()
