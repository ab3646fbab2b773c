"""Gathers single questions into calls that carry many, since a call costs more than an item."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from emptyseat.bus.throttle import Throttle

Q = TypeVar("Q")
A = TypeVar("A")
_RETRY_SECONDS = 0.2
# Under load each call waits for company. A handover makes one for each shard in turn, so a longer
# wait would slow it.
_SECONDS_BETWEEN_CALLS, _CALLS_IN_A_BURST = 0.05, 20


class Batches(Generic[Q, A]):
    """`call` gives an answer for each question, or None to be asked again."""

    def __init__(self, call: Callable[[list[Q]], Awaitable[Sequence[A] | None]], most: int) -> None:
        self._call = call
        self._most = most
        self._queue: deque[tuple[Q, asyncio.Future[A]]] = deque()
        self._wanted = asyncio.Event()
        self._throttle = Throttle(_SECONDS_BETWEEN_CALLS, _CALLS_IN_A_BURST)

    def ask(self, question: Q) -> Awaitable[A]:
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._queue.append((question, answer))
        self._wanted.set()
        return answer

    async def run(self) -> None:
        """Makes the calls, one at a time, until cancelled."""
        while await self._wanted.wait():
            taken = [self._queue.popleft() for _ in range(min(len(self._queue), self._most))]
            batch = [(question, answer) for question, answer in taken if not answer.done()]
            if not batch:
                if not self._queue:
                    self._wanted.clear()
                continue
            if (results := await self._call([question for question, _ in batch])) is None:
                self._queue.extend(batch)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            for (_, answer), result in zip(batch, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
            await asyncio.sleep(self._throttle.book() if len(self._queue) < self._most else 0)
