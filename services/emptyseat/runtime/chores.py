"""Loops that a process can't do its job without."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any, NoReturn

import structlog

from emptyseat.errors import Unavailable
from emptyseat.runtime.tasks import cancel

log = structlog.get_logger()


class Chores:
    """Runs long-lived loops. One that ends before its `stop`, in any way, fails the service."""

    def __init__(self, parent: "Chores | None" = None) -> None:
        self.failure: str | None = None
        """What became of the first loop to die."""
        self._failed = asyncio.Event()
        self._with_parents: list[Chores] = [self, *parent._with_parents] if parent else [self]
        self._running: set[asyncio.Task[None]] = set()
        self._stopping: set[asyncio.Task[None]] = parent._stopping if parent else set()

    def group(self) -> "Chores":
        """Makes a subset of the loops, which may be stopped earlier than the rest."""
        return Chores(self)

    def start(self, loop: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(loop)
        for chores in self._with_parents:
            chores._running.add(task)
        task.add_done_callback(partial(self._ended, getattr(loop, "__qualname__", "?")))

    async def stop(self) -> None:
        """Cancels these loops and those of their groups. More may be started afterwards."""
        self._stopping |= self._running
        await cancel(set(self._running))

    async def watch(self) -> NoReturn:
        """Raises Unavailable once a loop has died."""
        await self._failed.wait()
        raise Unavailable(self.failure)

    def _ended(self, name: str, task: asyncio.Task[None]) -> None:
        for chores in self._with_parents:
            chores._running.discard(task)
        error = None if task.cancelled() else task.exception()
        asked_to_stop = task in self._stopping
        self._stopping.discard(task)
        if asked_to_stop and error is None:
            return
        cause = f"the loop {name} {_describe_end(error)}"
        log.error("loop_died", cause=cause, exc_info=error)
        for chores in self._with_parents:
            chores.failure = chores.failure or cause
            chores._failed.set()


def _describe_end(error: BaseException | None) -> str:
    """Says how a loop ended. Only Unavailable's text is sure to hold no card, seed or token."""
    if isinstance(error, Unavailable):
        return f"ended: {error}"
    return "ended unasked" if error is None else f"died of {type(error).__name__}"
