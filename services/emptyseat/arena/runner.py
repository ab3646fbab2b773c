"""Shares an arena's deals out between processes."""

import multiprocessing
import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import emptyseat
from emptyseat.arena.results import Result, Tally
from emptyseat.arena.rounds import Arena

# Enough for a smooth progress bar and an even finish, and few enough to cost nothing.
_BATCHES_A_JOB = 100

_arena_of_this_process: Arena


def run(arena: Arena, jobs: int = 1, advance: Callable[[int], None] = lambda _: None) -> Result:
    """Play every round, telling `advance` of them as they end. One job stays in this process."""
    cpu_before = _cpu_seconds()
    tallies = [Tally() for _ in arena.players]
    with _played_batches(arena, min(jobs, arena.deals)) as batches:
        for batch in batches:
            for tally, part in zip(tallies, batch, strict=True):
                tally.merge(part)
            advance(batch[0].rounds)
    return Result(
        rounds=tallies[0].rounds,
        cpu_seconds=_cpu_seconds() - cpu_before,
        compiled=_kernels_are_compiled(),
        bots=[t.standing(player.name) for t, player in zip(tallies, arena.players, strict=True)],
    )


@contextmanager
def _played_batches(arena: Arena, jobs: int) -> Iterator[Iterator[list[Tally]]]:
    deals = range(arena.deals)
    size = -(-arena.deals // (jobs * _BATCHES_A_JOB))
    batches = [deals[start : start + size] for start in deals[::size]]
    if jobs == 1:
        yield map(arena.play, batches)
        return
    others = set(multiprocessing.active_children())
    # Forked, so that a player can be any bot, whether or not it pickles.
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(jobs, fork, _start_job, (arena,)) as pool:
        try:
            futures = [pool.submit(_play, batch) for batch in batches]
            yield (future.result() for future in futures)
        except BaseException:
            for job in set(multiprocessing.active_children()) - others:
                job.kill()
            raise


def _start_job(arena: Arena) -> None:
    global _arena_of_this_process
    _arena_of_this_process = arena
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play(deals: range) -> list[Tally]:
    return _arena_of_this_process.play(deals)


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _kernels_are_compiled() -> bool:
    return all(
        any(source.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
        for source in Path(emptyseat.__path__[0]).rglob("*kernel.py")
    )
