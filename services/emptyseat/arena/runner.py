"""Plays all of an arena's deals."""

from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import emptyseat
from emptyseat.arena.jobs import Jobs, cpu_seconds, shared_out
from emptyseat.arena.results import Result, Tally
from emptyseat.arena.rounds import Arena

# Enough for a smooth progress bar and an even finish, and few enough to cost nothing.
_BATCHES_A_JOB = 100


def run(arena: Arena, jobs: int = 1, advance: Callable[[int], None] = lambda _: None) -> Result:
    """Play every round, telling `advance` of them as they end. One job stays in this process."""
    cpu_before = cpu_seconds()
    tallies = [Tally() for _ in arena.players]
    with Jobs(min(jobs, arena.deals), arena.play) as pool:
        batches = shared_out(range(arena.deals), pool.count * _BATCHES_A_JOB)
        for batch in pool.map((deals,) for deals in batches):
            for tally, part in zip(tallies, batch, strict=True):
                tally.merge(part)
            advance(batch[0].rounds)
    return Result(
        rounds=tallies[0].rounds,
        cpu_seconds=cpu_seconds() - cpu_before,
        compiled=_kernels_are_compiled(),
        bots=[t.standing(player.name) for t, player in zip(tallies, arena.players, strict=True)],
    )


def _kernels_are_compiled() -> bool:
    return all(
        any(source.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
        for source in Path(emptyseat.__path__[0]).rglob("*kernel.py")
    )
