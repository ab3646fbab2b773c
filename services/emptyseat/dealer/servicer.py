"""The dealer's gRPC calls."""

import asyncio
import hmac
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import grpc

from emptyseat.dealer.seeds import SeedRefused, Seeds, check_size, read_seed
from emptyseat.dealer_api import MAX_BATCH
from emptyseat.dealer_api.v1 import dealer_pb2 as pb
from emptyseat.errors import Unavailable
from emptyseat.games.match import Shuffler
from emptyseat.runtime.ops import Registry

Item = TypeVar("Item")
Context = grpc.aio.ServicerContext[Any, Any]
Fields = dict[str, Any]


class Servicer:
    def __init__(self, seeds: Seeds, token: str, registry: Registry) -> None:
        self._seeds = seeds
        self._authorization = f"Bearer {token}".encode()
        self._calls = registry.counter("dealer_calls", "Calls, by gRPC status.", "method", "status")
        meaning = "Matches and shuffles served or refused within calls."
        self._items = registry.counter("dealer_items", meaning, "method", "outcome")
        self._seconds = registry.seconds("dealer_call", "Time to answer a call.", "method")

    async def Open(self, request: pb.OpenRequest, context: Context) -> pb.OpenResponse:
        async def one(match_id: str) -> Fields:
            return {"commitment": await self._seeds.open(match_id)}

        return pb.OpenResponse(results=await self._each("Open", request.match_ids, one, context))

    async def Shuffle(self, request: pb.ShuffleRequest, context: Context) -> pb.ShuffleResponse:
        # A match's rolls, and a takeover's deals, come many at once and share one read of its seed.
        shufflers: dict[tuple[str, bytes], asyncio.Task[Shuffler]] = {}

        async def one(it: pb.ShuffleRequest.Item) -> Fields:
            check_size(it.size)
            if it.seating:
                return {"order": await self._seeds.seating(it.match_id, it.size)}
            if (match := (it.match_id, it.salt)) not in shufflers:
                shufflers[match] = asyncio.create_task(self._seeds.bind(*match))
            return {"order": (await shufflers[match])(it.number, it.size)}

        return pb.ShuffleResponse(results=await self._each("Shuffle", request.items, one, context))

    async def Close(self, request: pb.CloseRequest, context: Context) -> pb.CloseResponse:
        async def one(match_id: str) -> Fields:
            closed = await self._seeds.close(match_id)
            return {"seed": read_seed(closed).seed} if request.reveal else {}

        return pb.CloseResponse(results=await self._each("Close", request.match_ids, one, context))

    async def Reveal(self, request: pb.RevealRequest, context: Context) -> pb.RevealResponse:
        async def one(match_id: str) -> Fields:
            return {"seed": await self._seeds.reveal(match_id)}

        return pb.RevealResponse(
            results=await self._each("Reveal", request.match_ids, one, context)
        )

    async def ListUnused(
        self, request: pb.ListUnusedRequest, context: Context
    ) -> pb.ListUnusedResponse:
        async def page(after: int) -> Fields:
            found = await self._seeds.unused(after)
            return {"seeds": [{"match_id": it.key, "revision": it.revision} for it in found]}

        [fields] = await self._each("ListUnused", [request.after], page, context)
        return pb.ListUnusedResponse(**fields)

    async def Discard(self, request: pb.DiscardRequest, context: Context) -> pb.DiscardResponse:
        async def one(seed: pb.UnusedSeed) -> Fields:
            await self._seeds.discard(seed.match_id, seed.revision)
            return {}

        return pb.DiscardResponse(results=await self._each("Discard", request.seeds, one, context))

    async def _each(
        self,
        method: str,
        items: Sequence[Item],
        one: Callable[[Item], Awaitable[Fields]],
        context: Context,
    ) -> list[Fields]:
        async def abort(status: grpc.StatusCode, message: str) -> None:
            self._calls.labels(method, status.name).inc()
            await context.abort(status, message)

        async def answer(item: Item) -> Fields | Unavailable:
            try:
                fields = await one(item)
            except SeedRefused as refused:
                fields = {"refusal": refused.refusal}
            except Unavailable as error:
                return error
            self._items.labels(method, "refused" if "refusal" in fields else "served").inc()
            return fields

        if not self._has_token(context):
            await abort(grpc.StatusCode.UNAUTHENTICATED, "the dealer's token is missing or wrong")
        if len(items) > MAX_BATCH:
            await abort(grpc.StatusCode.INVALID_ARGUMENT, f"over the limit of {MAX_BATCH} items")
        began = time.monotonic()
        results = []
        for result in await asyncio.gather(*map(answer, items)):
            if isinstance(result, Unavailable):
                await abort(grpc.StatusCode.UNAVAILABLE, str(result))
            else:
                results.append(result)
        self._calls.labels(method, "OK").inc()
        self._seconds.labels(method).observe(time.monotonic() - began)
        return results

    def _has_token(self, context: Context) -> bool:
        metadata: Any = context.invocation_metadata() or ()
        given = str(dict(metadata).get("authorization", ""))
        return hmac.compare_digest(given.encode(), self._authorization)
