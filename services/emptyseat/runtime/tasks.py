"""Background tasks that are neither lost nor silent."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import structlog

log = structlog.get_logger()


class Tasks:
    """Runs the tasks of single requests and tables. A crash is logged, and spares the rest."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    async def stop(self, grace: float = 0) -> None:
        """Gives them `grace` seconds to end, and cancels the rest."""
        if grace and self._running:
            await asyncio.wait(self._running, timeout=grace)
        while self._running:
            await cancel(set(self._running))

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("task_crashed", exc_info=task.exception())


async def cancel(tasks: set[asyncio.Task[None]]) -> None:
    """Cancels the tasks, and waits until they have all ended."""
    while tasks:
        for task in tasks:
            task.cancel()
        # The NATS client can swallow a cancellation when its buffer is full, so insist.
        _, tasks = await asyncio.wait(tasks, timeout=1)
