"""What the design must stand: a slow disk, and a crowd that says nothing."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from benchmarks.figures import at_least, at_most, show
from benchmarks.load_costs import nats_messages
from benchmarks.load_runs import Size, Target, plan, target
from emptyseat.client import NewTable, Player
from emptyseat.tools.stack.local import Plan

SYNC_MICROSECONDS = 5000
# NATS also syncs by writing with O_SYNC, which strace can't pick out, and then renames the file.
SYNCS = "fsync,fdatasync,renameat"


async def slow_disk(size: Size) -> None:
    """Bots flat out on one node whose every sync is made to take 5 ms. It needs strace."""
    workload = size.thulla(500, 20, pace_ms=0, ramp_seconds=size.seconds(10))
    async with _on_a_slow_disk(plan(workload)) as local:
        result = await local.run(workload)
    at_least("with a sync of 5 ms", result.moves_per_second, 1500, "moves a second")
    show("  move latency, p99", result.move_latency_ms.p99, "ms")


async def slow_endings(size: Size) -> None:
    """On that disk, 1,000 tables that start together, and so end faster than NATS can delete."""
    workload = size.thulla(1000, 30, pace_ms=0, ramp_seconds=size.seconds(3))
    async with _on_a_slow_disk(plan(workload, coordinators=2)) as local:
        result = await local.run(workload)
        lost = local.leases_lost()
    show("tables that ended, with a sync of 5 ms", result.tables_finished)
    show("  move latency, p99.9", result.move_latency_ms.p999, "ms")
    at_most("  leases lost", lost, 0)


@asynccontextmanager
async def _on_a_slow_disk(stack: Plan) -> AsyncIterator[Target]:
    if not shutil.which("strace"):
        raise SystemExit("A slow disk needs strace.")
    async with target(stack) as local:
        [nats] = local.stack.all("nats")
        trace = nats.log.with_name("syncs")
        # Started anew, since a strace that attaches stops at every other system call too.
        strace = ["strace", "-D", "-f", "--seccomp-bpf", "-o", str(trace), f"--trace={SYNCS}"]
        await nats.stop()
        nats.command = [*strace, f"--inject={SYNCS}:delay_exit={SYNC_MICROSECONDS}", *nats.command]
        nats.start()
        await asyncio.gather(*(each.ready() for each in local.stack.processes.values()))
        yield local
        at_least("syncs that were slowed", trace.read_text().count("(DELAYED)"), 1)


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
