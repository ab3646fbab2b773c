"""The coordinator's side of the dealer: single questions in, batched calls out."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import grpc
import structlog

from emptyseat.bus.batches import Batches
from emptyseat.dealer_api import MAX_BATCH
from emptyseat.dealer_api.v1 import dealer_pb2 as pb
from emptyseat.dealer_api.v1.dealer_pb2_grpc import DealerServiceStub
from emptyseat.errors import Unavailable

log = structlog.get_logger()
_Item = pb.ShuffleRequest.Item
_CALL_SECONDS = 5
_RETRY_SECONDS = 0.2
_PROBE_SECONDS = 1
_RENEW_SECONDS = 3
CLOSES_A_CALL = 50
"""Each costs NATS two syncs of its own, and a call must end in time on a slow disk too."""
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


async def _granted(answer: Awaitable[Any]) -> Any:
    if (result := await answer).HasField("refusal"):
        raise DealerRefused(result.refusal)
    return result


async def _retire(channel: grpc.aio.Channel) -> None:
    """Closes a channel once its calls must be over, since closing would cancel their tasks."""
    async with channel:
        await asyncio.sleep(2 * _CALL_SECONDS)


class DealerClient:
    """Asks the dealer. A question waits for as long as it is away, and may raise DealerRefused."""

    def __init__(self, address: DealerAddress) -> None:
        self.trouble: str | None = f"the dealer at {address.target} has not answered yet"
        self._address = address
        self._reached = asyncio.Event()
        self._authority = address.ca_file.read_bytes() if address.ca_file else None
        self._open_channel()
        self._opens = self._batches("Open", lambda ids: pb.OpenRequest(match_ids=ids))
        self._shuffles = self._batches("Shuffle", lambda items: pb.ShuffleRequest(items=items))
        self._closes = self._batches(
            "Close", lambda ids: pb.CloseRequest(match_ids=ids, reveal=True), CLOSES_A_CALL
        )

    async def run(self) -> None:
        """Makes the calls, until cancelled."""
        try:
            async with asyncio.TaskGroup() as group:
                for batches in (self._opens, self._shuffles, self._closes):
                    group.create_task(batches.run())
                while True:
                    # An empty call tries the token too, which a health check wouldn't.
                    await self._try("Open", pb.OpenRequest())
                    # gRPC looks up a name that failed ever more rarely, and no option limits that.
                    if self.trouble and time.monotonic() > self._renew_at:
                        group.create_task(_retire(self._channel))
                        self._open_channel()
                    await asyncio.sleep(_RETRY_SECONDS if self.trouble else _PROBE_SECONDS)
        finally:
            await self._channel.close()

    async def reached(self) -> None:
        """Waits for the dealer's first answer."""
        await self._reached.wait()

    async def open(self, match_id: str) -> bytes:
        return bytes((await _granted(self._opens.ask(match_id))).commitment)

    async def shuffles(
        self, match_id: str, salt: bytes, wanted: Iterable[tuple[int, int]]
    ) -> list[list[int]]:
        """The shuffle of each number and size."""
        items = (_Item(match_id=match_id, salt=salt, number=n, size=size) for n, size in wanted)
        asked = list(map(self._shuffles.ask, items))
        return [list((await _granted(answer)).order) for answer in asked]

    async def seating(self, match_id: str, seats: int) -> list[int]:
        item = _Item(match_id=match_id, size=seats, seating=True)
        return list((await _granted(self._shuffles.ask(item))).order)

    async def close_and_reveal(self, match_id: str) -> bytes:
        return bytes((await _granted(self._closes.ask(match_id))).seed)

    async def unused(self, after: int) -> list[pb.UnusedSeed]:
        """A page of old seeds. Unlike the questions above, it raises Unavailable."""
        response = await self._once("ListUnused", pb.ListUnusedRequest(after=after))
        return list(response.seeds)

    async def discard(self, seeds: Iterable[pb.UnusedSeed]) -> None:
        """Deletes seeds that `unused` listed. Raises Unavailable."""
        await self._once("Discard", pb.DiscardRequest(seeds=seeds))

    def _open_channel(self) -> None:
        if self._authority is None:
            self._channel = grpc.aio.insecure_channel(self._address.target, _OPTIONS)
        else:
            trust = grpc.ssl_channel_credentials(self._authority)
            self._channel = grpc.aio.secure_channel(self._address.target, trust, _OPTIONS)
        self._stub = DealerServiceStub(self._channel)  # type: ignore[no-untyped-call]
        self._renew_at = time.monotonic() + _RENEW_SECONDS

    async def _once(self, method: str, request: object) -> Any:
        if (response := await self._try(method, request)) is None:
            raise Unavailable(self.trouble)
        return response

    def _batches(
        self, method: str, request: Callable[[list[Any]], object], most: int = MAX_BATCH
    ) -> Batches[Any, Any]:
        async def call(items: list[Any]) -> Any:
            response = await self._try(method, request(items))
            return None if response is None else response.results

        return Batches(call, most)

    async def _try(self, method: str, request: object) -> Any:
        """Makes one call, and returns None if it failed."""
        metadata = (("authorization", f"Bearer {self._address.token}"),)
        try:
            call = getattr(self._stub, method)
            response = await call(request, metadata=metadata, timeout=_CALL_SECONDS)
        except grpc.aio.AioRpcError as error:
            trouble = f"can't use the dealer at {self._address.target}: {error.code().name}"
            if trouble != self.trouble:
                log.warning("dealer_trouble", address=self._address.target, cause=error.details())
            self.trouble = trouble
            return None
        self.trouble = None
        self._reached.set()
        return response
