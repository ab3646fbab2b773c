"""Looking into a Stack of real processes."""

import asyncio
import json
from contextlib import asynccontextmanager, contextmanager

from benchmarks.readings import Readings
from emptyseat.bus.bucket import Bucket, patiently
from emptyseat.bus.connection import Bus
from emptyseat.tools.stack.local import Stack
from emptyseat.tools.stack.process import fetch
from tests.rig import eventually
from tests.support import ROOT


@contextmanager
def running(plan):
    """A Stack that outlasts each test's event loop, so that a module can share it."""
    stack = asyncio.run(Stack(plan).__aenter__())
    try:
        yield stack
    finally:
        asyncio.run(stack.__aexit__())


async def metric(name, *processes):
    """Its total. Raises KeyError if the processes that answer have no such metric."""
    assert processes
    name = f"emptyseat_{name}"
    pages = [page for each in processes if (page := await fetch(f"{each.ops_url}/metrics"))]
    return Readings(*pages).total(name) if pages else 0


async def shards_are_even(stack):
    owned = [await metric("shards_owned", each) for each in stack.all("coordinator")]
    return sum(owned) == 64 and max(owned) - min(owned) <= 1


async def revive(stack):
    """Starts whatever is dead, and waits until all is well."""
    for process in stack.processes.values():
        if not process.running:
            process.start()
    for process in stack.processes.values():
        await process.ready()
    await eventually(lambda: shards_are_even(stack), 60)


async def busiest_coordinator(stack):
    tables = {each: await metric("live_tables", each) for each in stack.all("coordinator")}
    busiest = max(tables, key=tables.get)
    assert tables[busiest] > 0
    return busiest


@asynccontextmanager
async def connected(stack, user):
    bus = Bus(stack.bus(user), user.partition("-")[0], asks="-" not in user)
    await bus.connect(timeout=30)
    try:
        yield bus
    finally:
        await bus.close()


async def stored_keys(stack, user, bucket):
    async with connected(stack, user) as bus:
        return await patiently(Bucket(bus, bucket).keys)


async def leader_of(stack, bucket):
    """The nats-server that leads a bucket's stream."""

    async def leader():
        page = await fetch(f"{stack.processes['nats-0'].ops_url}/jsz?streams=true")
        accounts = json.loads(page or "{}").get("account_details", [])
        streams = (each for account in accounts for each in account.get("stream_detail", []))
        ours = (each for each in streams if each["name"] == f"KV_{bucket}")
        return next((each.get("cluster", {}).get("leader") for each in ours), None)

    return stack.processes[await eventually(leader)]


def events(process):
    """The names of the events in a service's log."""
    lines = process.log.read_text().splitlines()
    return [json.loads(line)["event"] for line in lines if line.startswith("{")]


def logged_among(process, *names):
    """Those of these events that are in its log. Each must be one that the source can log."""
    source = "".join(path.read_text() for path in ROOT.glob("services/**/*.py"))
    assert [name for name in names if f'"{name}"' not in source] == []
    return set(names) & set(events(process))
