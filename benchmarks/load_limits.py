"""What the design must stand: a slow disk, and a crowd that says nothing."""

import asyncio
import os
from contextlib import AsyncExitStack

from benchmarks.figures import at_least, at_most, show
from benchmarks.load_costs import nats_messages
from benchmarks.load_runs import Size, plan, target
from emptyseat.client import NewTable, Player

SYNC_MICROSECONDS = 5000


async def slow_disk(size: Size) -> None:
    """Bots flat out on one node whose every sync is made to take 5 ms. It needs strace."""
    workload = size.thulla(500, 20, pace_ms=0, ramp_seconds=size.seconds(10))
    async with target(plan(workload)) as local:
        delay = f"inject=fsync,fdatasync:delay_exit={SYNC_MICROSECONDS}"
        strace = await asyncio.create_subprocess_exec(
            *("strace", "-f", "-o", os.devnull, "-e", "trace=fsync,fdatasync", "-e", delay),
            f"-p{local.stack.all('nats')[0].pid}",
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            if b"attached" not in await strace.stderr.readline():
                raise SystemExit("strace may not attach to NATS here.")
            result = await local.run(workload)
        finally:
            strace.terminate()
            await strace.communicate()
    at_least("with a sync of 5 ms", result.moves_per_second, 1500, "moves a second")
    show("  move latency, p99", result.move_latency_ms.p99, "ms")


async def quiet(size: Size) -> None:
    """2,000 sockets where nothing happens, each in a lobby of its own."""
    workload, seconds = size.thulla(2000, 0, people=1), size.seconds(20)
    async with target(plan(workload)) as local, AsyncExitStack() as sockets:

        async def sit(number: int) -> None:
            order = NewTable(game="thulla", host=Player(id=str(number)))
            [ticket] = (await local.client.create_table(order)).tickets
            await sockets.enter_async_context(local.client.seat(ticket.token))

        for first in range(0, workload.tables, 50):
            await asyncio.gather(*map(sit, range(first, min(first + 50, workload.tables))))
        await asyncio.sleep(10)
        before = await nats_messages(local.stack)
        await asyncio.sleep(seconds)
        rate = (await nats_messages(local.stack) - before) / seconds
    at_most(f"all NATS's messages, with {workload.tables:,} quiet sockets", rate, 100, "a second")
