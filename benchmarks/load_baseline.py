"""What the bus alone costs: a bare request, and a bare compare-and-set, through nats-py."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

import nats
from nats.aio.msg import Msg

from emptyseat.tools.load.usage import Meter
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.nats_node import GO_SETTINGS
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process

AT_ONCE = 500
EACH = 40
ROUNDS = 3
# Smaller than a real view or table, so that the baseline isn't padded.
PAYLOAD = bytes(256)


async def bus_microseconds() -> tuple[float, float]:
    """The CPU of a request and of a compare-and-set: caller, answerer and server together."""
    async with (
        _plain_nats() as (url, meter),
        await nats.connect(url) as caller,
        await nats.connect(url) as answerer,
    ):

        async def answer(message: Msg) -> None:
            await message.respond(b"AS")

        async def request(_: int) -> None:
            await caller.request("bare", PAYLOAD, timeout=30)

        async def compare_and_set(key: int) -> None:
            revisions[key] = await bucket.update(str(key), PAYLOAD, last=revisions[key])

        await answerer.subscribe("bare", queue="bare", cb=answer)
        await answerer.flush()
        bucket = await caller.jetstream(timeout=30).create_key_value(bucket="bare")
        revisions = [await bucket.create(str(key), PAYLOAD) for key in range(AT_ONCE)]
        return await _cost(request, meter), await _cost(compare_and_set, meter)


async def _cost(operation: Callable[[int], Awaitable[None]], server: Meter) -> float:
    def cpu_seconds() -> float:
        return time.process_time() + server.cpu_seconds()["nats"]

    async def repeat(lane: int) -> None:
        for _ in range(EACH):
            await operation(lane)

    costs = []
    for _ in range(ROUNDS):
        before = cpu_seconds()
        await asyncio.gather(*map(repeat, range(AT_ONCE)))
        costs.append(1e6 * (cpu_seconds() - before) / (AT_ONCE * EACH))
    return median(costs)


@asynccontextmanager
async def _plain_nats() -> AsyncIterator[tuple[str, Meter]]:
    ports = Ports()
    port, monitor = ports.take(), ports.take()
    with tempfile.TemporaryDirectory() as folder:
        command = [nats_server(), "-js", "-a", LOOPBACK, "-p", port, "-m", monitor, "-sd", folder]
        ready_url = f"http://{LOOPBACK}:{monitor}/healthz"
        server = Process(
            "nats", list(map(str, command)), GO_SETTINGS, Path(folder, "log"), ready_url
        )
        server.start()
        try:
            await server.ready()
            yield f"nats://{LOOPBACK}:{port}", Meter({"nats": server})
        finally:
            server.kill()
