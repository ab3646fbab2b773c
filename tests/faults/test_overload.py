"""More moves than the store can take: bots slow down, and nothing else does."""

import asyncio
from collections import Counter

import pytest

from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import Admission, Create
from emptyseat.client import Refused
from emptyseat.coordinator.hosting.work_queue import WorkLimits, WorkQueue
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.gateway.people import friends, token
from tests.rig import bot_table, eventually


async def test_an_overloaded_coordinator_refuses_tables_and_answers_people_first(rig, monkeypatch):
    client = await all_but_a_coordinator(rig)
    limits = WorkLimits(at_once=1, backlog_seconds=0.05, catch_up_seconds=0.5)
    owner = await rig.coordinator(work=limits)
    seated = await client.create_table(friends())
    write, disk, written = owner._store.save, asyncio.Semaphore(0), []

    async def write_when_allowed(table_id, *rest):
        if b'"shuffles"' in rest[0] or b'"ready"' in rest[0]:
            written.append(table_id)
            await disk.acquire()
        return await write(table_id, *rest)

    async with client.seat(token(seated)) as seat:
        monkeypatch.setattr(owner._store, "save", write_when_allowed)
        await asyncio.gather(*(client.create_table(bot_table(*["easy"] * 3)) for _ in range(10)))
        await eventually(lambda: metric(owner, "backlog_seconds") > 0.1)
        with pytest.raises(Refused, match="overloaded") as refusal:
            await client.create_table(friends())
        assert (refusal.value.code, owner.trouble()) == ("at_capacity", None)
        ready = asyncio.create_task(seat.ready())
        await eventually(lambda: seated.table.id in written)
        for _ in range(10_000):
            disk.release()
        await ready
    assert written.index(seated.table.id) == 1
    await eventually(lambda: metric(owner, "tables_ended_total") == 10)
    await client.create_table(friends())


def entered(queue):
    queue.enter(permit := asyncio.Future())
    return permit


async def test_a_new_table_waits_out_the_backlog_that_an_outage_leaves(rig):
    client = await all_but_a_coordinator(rig)
    owner = await rig.coordinator(
        work=WorkLimits(at_once=1, backlog_seconds=0.01, catch_up_seconds=3600)
    )
    stuck, waiting = entered(owner._work), entered(owner._work)
    await eventually(lambda: owner._work.overloaded)
    with pytest.raises(Refused, match="catching up") as refusal:
        await CoordinatorClient(await rig.bus(), 0).ask("a" * 24, Create(friends()), Admission)
    assert refusal.value.code == "unavailable"
    creating = asyncio.ensure_future(client.create_table(friends()))
    for permit in (stuck, waiting):
        owner._work.leave(permit)
    assert (await creating).table.stage == "lobby"


async def test_a_write_that_is_given_up_loses_no_place_in_the_queue():
    queue = WorkQueue(WorkLimits(at_once=1))
    first, abandoned, last = entered(queue), entered(queue), entered(queue)
    queue.leave(abandoned)
    assert not last.done()
    queue.leave(first)
    assert last.result() is None
    queue.leave(last)
    assert (entered(queue).done(), queue.backlog_seconds()) == (True, 0)


async def test_the_event_loop_gets_a_pass_after_every_few_tables_that_start():
    queue, started = WorkQueue(WorkLimits(starts_a_pass=10)), []

    async def work():
        await (permit := entered(queue))
        started.append(passes)
        queue.leave(permit)

    tables, passes = asyncio.gather(*(work() for _ in range(100))), 0
    while not tables.done():
        await asyncio.sleep(0)
        passes += 1
    assert max(Counter(started).values()) == 10
