"""Shares work out between processes."""

import multiprocessing
import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")

_work_of_this_process: Callable[..., Any]


class Jobs(Generic[T]):
    """Processes that call `work`, within a `with`. One job stays in this process.

    They are forked, so `work` can be anything, whether or not it pickles.
    """

    def __init__(self, count: int, work: Callable[..., T]) -> None:
        self.count, self._work = count, work
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        self._others = set(multiprocessing.active_children())
        if self.count > 1:
            fork = multiprocessing.get_context("fork")
            self._pool = ProcessPoolExecutor(self.count, fork, _start_job, (self._work,))
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._pool:
            if failure:
                for job in set(multiprocessing.active_children()) - self._others:
                    job.kill()
            self._pool.shutdown()

    def map(self, tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The result of each task's arguments, in order. Other processes start on them at once."""
        if self._pool is None:
            return (self._work(*task) for task in tasks)
        futures = [self._pool.submit(_do, *task) for task in tasks]
        return (future.result() for future in futures)


def shared_out(whole: range, parts: int) -> list[range]:
    """At most that many runs of about the same length."""
    size = -(-len(whole) // parts)
    return [whole[start : start + size] for start in range(0, len(whole), size)]


def cpu_seconds() -> float:
    """Of this process, and of the jobs that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _start_job(work: Callable[..., Any]) -> None:
    global _work_of_this_process
    _work_of_this_process = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _do(*task: Any) -> Any:
    return _work_of_this_process(*task)
