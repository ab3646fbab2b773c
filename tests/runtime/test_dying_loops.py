"""A process that has lost one of its loops says so, and exits."""

import asyncio
import signal
import sys
from dataclasses import replace

import aiohttp
import pytest

from emptyseat.bus.link import LinkTimings
from emptyseat.errors import Unavailable
from emptyseat.runtime.chores import Chores
from emptyseat.tools.stack.process import LOOPBACK, Process
from tests.rig import PORTS, eventually

# Its one loop dies at SIGUSR1, and its drain ends at SIGUSR2.
FRAGILE_SERVICE = """
import asyncio, signal, sys
from emptyseat.bus.connection import BusSettings
from emptyseat.runtime.service import ProcessSettings, Service, run_service

def event_at(number):
    event = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(number, event.set)
    return event

async def keep_dealing(doom):
    await doom.wait()
    raise KeyError("the ace" + " of spades")

class Fragile(Service):
    name = "fragile"

    async def start(self):
        self.drained = event_at(signal.SIGUSR2)
        self.chores.start(keep_dealing(event_at(signal.SIGUSR1)))

    async def drain(self):
        await self.drained.wait()

url, port, seconds = sys.argv[1:]
settings = ProcessSettings("127.0.0.1", int(port), "info", float(seconds))
run_service(lambda: Fragile(BusSettings((url,))), "fragile", settings)
"""


@pytest.fixture
async def doomed(nats, tmp_path):
    """Starts that service, and kills its loop."""
    port = PORTS.take()
    command = [sys.executable, "-c", FRAGILE_SERVICE, nats.urls[0], str(port)]
    process = Process("fragile", command, {}, tmp_path / "log", f"http://{LOOPBACK}:{port}/readyz")

    async def start(last_drain_seconds):
        command.append(str(last_drain_seconds))
        process.start()
        await process.ready()
        process.signal(signal.SIGUSR1)
        return process

    yield start
    process.kill()


async def test_a_process_whose_loop_dies_fails_its_probe_drains_and_exits(doomed):
    process = await doomed(last_drain_seconds=60)

    async def complaint():
        async with aiohttp.request("GET", f"{process.ops_url}/healthz") as response:
            return response.status == 503 and await response.text()

    assert await eventually(complaint) == "the loop keep_dealing died of KeyError\n"
    process.signal(signal.SIGUSR2)
    await eventually(lambda: not process.running)
    assert await process.stop() != 0
    assert '"loop_died"' in process.log.read_text()
    assert "ace of spades" not in process.log.read_text()


async def test_it_exits_even_if_its_drain_never_ends(doomed):
    process = await doomed(last_drain_seconds=0.1)
    await eventually(lambda: not process.running)
    assert await process.stop() != 0


async def for_ever():
    await asyncio.Event().wait()


async def returns():
    pass


async def awaits_something_cancelled():
    future = asyncio.Future()
    future.cancel()
    await future


@pytest.mark.parametrize("loop", [returns, awaits_something_cancelled])
async def test_any_end_but_a_stop_is_a_death_and_a_groups_is_the_services(loop):
    chores = Chores()
    chores.group().start(loop())
    with pytest.raises(Unavailable, match=f"the loop {loop.__name__} "):
        await chores.watch()


async def test_a_group_stops_alone_or_with_the_rest_and_neither_is_a_death():
    chores, others = Chores(), asyncio.all_tasks()
    early, late = chores.group(), chores.group()
    for each in (chores, early, late):
        each.start(for_ever())
    await early.stop()
    assert len(asyncio.all_tasks() - others) == 2
    await chores.stop()
    assert asyncio.all_tasks() == others
    assert chores.failure is None


@pytest.mark.parametrize("task", ["_reading_task", "_flusher_task", "_ping_interval_task"])
async def test_a_service_fails_with_any_loop_of_the_nats_client(quick_rig, task):
    worker = await quick_rig.worker()
    getattr(worker.bus.client, task).cancel()
    assert "the NATS client's" in await eventually(lambda: worker.chores.failure)


async def test_a_service_fails_if_the_nats_client_stops_reconnecting(quick_rig):
    worker = await quick_rig.worker()
    await worker.bus.client.force_reconnect()
    worker.bus.client._reconnection_task.cancel()
    assert "reconnecting" in await eventually(lambda: worker.chores.failure)


@pytest.fixture
def quick_rig(rig):
    rig.nats = replace(rig.nats, timings=LinkTimings(ping_seconds=0.05, unanswered_pings=1000))
    return rig
