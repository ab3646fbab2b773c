"""The coordinator's side of the dealer: single questions in, batched calls out."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import grpc
import structlog

from emptyseat.bus.throttle import Throttle
from emptyseat.dealer_api import MAX_BATCH
from emptyseat.dealer_api.v1 import dealer_pb2 as pb
from emptyseat.dealer_api.v1.dealer_pb2_grpc import DealerServiceStub

log = structlog.get_logger()
_CALL_SECONDS = 5
_RETRY_SECONDS = 0.2
_PROBE_SECONDS = 1
# A call costs as much CPU as several moves, so under load each waits for company. A handover
# makes a call for each shard in turn, so a longer wait would slow it.
_SECONDS_BETWEEN_CALLS, _CALLS_IN_A_BURST = 0.05, 20
MAX_ANSWER_BYTES = 16 << 20
"""A full batch of the largest shuffles must fit, or it would be asked for again for ever."""
_OPTIONS = (
    ("grpc.lb_policy_name", "round_robin"),
    # The default backs off to two minutes, and tables would wait long after the dealer's return.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    # Or a frozen replica would keep its turn, and hold up every other call until its timeout.
    ("grpc.keepalive_time_ms", 2000),
    ("grpc.keepalive_timeout_ms", 3000),
    ("grpc.http2.ping_timeout_ms", 3000),
    ("grpc.max_receive_message_length", MAX_ANSWER_BYTES),
    ("grpc.enable_http_proxy", 0),
)


@dataclass(frozen=True)
class DealerAddress:
    target: str
    token: str = field(repr=False)
    ca_file: Path | None = None


class DealerRefused(Exception):
    def __init__(self, refusal: pb.Refusal) -> None:
        super().__init__(refusal.message)
        self.reason = refusal.reason


class _Batches:
    """Gathers one method's items into calls, and retries until each is answered or cancelled."""

    def __init__(self, call: Callable[[list[Any]], Awaitable[Any]]) -> None:
        self._call = call
        self._queue: deque[tuple[Any, asyncio.Future[Any]]] = deque()
        self._wanted = asyncio.Event()
        self._throttle = Throttle(_SECONDS_BETWEEN_CALLS, _CALLS_IN_A_BURST)

    async def ask(self, item: object) -> Any:
        answer = asyncio.get_running_loop().create_future()
        self._queue.append((item, answer))
        self._wanted.set()
        result = await answer
        if result.HasField("refusal"):
            raise DealerRefused(result.refusal)
        return result

    async def run(self) -> None:
        while await self._wanted.wait():
            taken = [self._queue.popleft() for _ in range(min(len(self._queue), MAX_BATCH))]
            batch = [(item, answer) for item, answer in taken if not answer.done()]
            if not batch:
                if not self._queue:
                    self._wanted.clear()
                continue
            response = await self._call([item for item, _ in batch])
            if response is None:
                self._queue.extend(batch)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            for (_, answer), result in zip(batch, response.results, strict=True):
                if not answer.done():
                    answer.set_result(result)
            await asyncio.sleep(self._throttle.book() if len(self._queue) < MAX_BATCH else 0)


class DealerClient:
    """Asks the dealer. A question waits for as long as it is away, and may raise DealerRefused."""

    def __init__(self, address: DealerAddress) -> None:
        self.trouble: str | None = f"the dealer at {address.target} has not answered yet"
        self._address = address
        self._reached = asyncio.Event()
        if address.ca_file is None:
            self._channel = grpc.aio.insecure_channel(address.target, _OPTIONS)
        else:
            trust = grpc.ssl_channel_credentials(address.ca_file.read_bytes())
            self._channel = grpc.aio.secure_channel(address.target, trust, _OPTIONS)
        self._stub = stub = DealerServiceStub(self._channel)  # type: ignore[no-untyped-call]
        self._opens = _Batches(lambda ids: self._try(stub.Open, pb.OpenRequest(match_ids=ids)))
        self._shuffles = _Batches(lambda its: self._try(stub.Shuffle, pb.ShuffleRequest(items=its)))
        self._closes = _Batches(
            lambda ids: self._try(stub.Close, pb.CloseRequest(match_ids=ids, reveal=True))
        )

    async def run(self) -> None:
        """Makes the calls, until cancelled."""
        async with self._channel, asyncio.TaskGroup() as group:
            for batches in (self._opens, self._shuffles, self._closes):
                group.create_task(batches.run())
            while True:
                # An empty call tries the token too, which a health check wouldn't.
                await self._try(self._stub.Open, pb.OpenRequest())
                await asyncio.sleep(_RETRY_SECONDS if self.trouble else _PROBE_SECONDS)

    async def reached(self) -> None:
        """Waits for the dealer's first answer."""
        await self._reached.wait()

    async def open(self, match_id: str) -> bytes:
        return bytes((await self._opens.ask(match_id)).commitment)

    async def shuffle(self, match_id: str, salt: bytes, number: int, size: int) -> list[int]:
        item = pb.ShuffleRequest.Item(match_id=match_id, salt=salt, number=number, size=size)
        return list((await self._shuffles.ask(item)).order)

    async def close_and_reveal(self, match_id: str) -> bytes:
        return bytes((await self._closes.ask(match_id)).seed)

    async def _try(self, method: Any, request: object) -> Any:
        """Makes one call, and returns None if it failed."""
        metadata = (("authorization", f"Bearer {self._address.token}"),)
        try:
            response = await method(request, metadata=metadata, timeout=_CALL_SECONDS)
        except grpc.aio.AioRpcError as error:
            trouble = f"can't use the dealer at {self._address.target}: {error.code().name}"
            if trouble != self.trouble:
                log.warning("dealer_trouble", address=self._address.target, cause=error.details())
            self.trouble = trouble
            return None
        self.trouble = None
        self._reached.set()
        return response
