"""The strength and speed of euchre's bots: about half an hour, mostly expert's matches."""

import argparse
import os
import random
import time
from itertools import pairwise

import msgspec

from benchmarks.euchre_peer import SIMULATIONS, Duel
from benchmarks.euchre_plain import PLAIN
from benchmarks.figures import at_least, at_most, show
from benchmarks.released_bot import released
from compatibility.builds import RELEASES, installed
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
    at_least("whole deals solved a CPU second", deals / (time.process_time() - start), 10_000)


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
        _match(BOTS[stronger], BOTS[weaker], times * pairs, target=0, options=options)


def plain(pairs: int = 1500) -> None:
    _match(BOTS["expert"], PLAIN, pairs, target=0.05)


def release(pairs: int = 1000) -> None:
    """Each level over itself in the first release. Easy plays as it did."""
    python, no_weaker = installed(RELEASES[0]).python, -0.01
    matches = ("medium", 3, no_weaker), ("hard", 10, 0.04), ("expert", 1, no_weaker)
    for level, times, target in matches:
        with released(python, "euchre", level) as bot:
            _match(BOTS[level], bot, times * pairs, target=target, jobs=1)


def _match(
    ours: Bot,
    theirs: Bot,
    pairs: int,
    target: float,
    options: dict[str, bool] | None = None,
    jobs: int = os.cpu_count() or 1,
) -> None:
    """At fixed work, so that a busy machine gives the same."""
    arena = Arena(GAME, [Player(ours), Player(theirs)] * 2, 2 * pairs, options=options or {})
    result = run(arena, jobs).bots[0]
    show(_lead(result, theirs.level, pairs), result.mean_score)
    at_least("  the low end of that interval", result.mean_score - _interval(result), target)


def peer(pairs: int = 1500) -> None:
    duel = Duel(BOTS["expert"])
    result = duel.play(pairs)
    at_least(_lead(result, f"ISMCTS at {SIMULATIONS:,}", pairs), result.mean_score, 0.15)
    at_most(
        "expert's CPU a move, against ISMCTS's",
        duel.our_cpu.ms_a_move,
        duel.peer_cpu.ms_a_move,
        "ms",
    )


def _lead(result: Standing, other: str, pairs: int) -> str:
    return f"{result.bot} over {other}, points a hand ({pairs:,} pairs, ± {_interval(result):.3f})"


def _interval(result: Standing) -> float:
    return result.mean_score_ci95 or float("inf")


def main() -> None:
    parts = {
        part.__name__: part for part in (solver, cost, levels, house_rules, plain, release, peer)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    parser.add_argument("size", nargs="?", type=int, help="its deals, matches or pairs of deals")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](*filter(None, [arguments.size]))


if __name__ == "__main__":
    main()
