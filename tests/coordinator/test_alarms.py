import asyncio
import math
import time
from functools import partial

from emptyseat.coordinator.hosting.alarms import Alarms
from tests.rig import eventually


async def test_tables_that_are_due_together_wake_in_one_pass_and_none_early():
    alarms, woken, at = Alarms(), [], time.time() + 0.02

    def wake(number):
        woken.append(time.time())
        if len(woken) == 1:
            asyncio.get_running_loop().call_soon(woken.append, "the next pass")

    for number in range(50):
        alarms.set(partial(wake, number), at)
    await eventually(lambda: len(woken) == 51)
    assert woken.pop() == "the next pass"
    assert min(woken) >= at


async def test_a_new_time_replaces_the_old_and_spares_the_others():
    alarms, woken, soon = Alarms(), [], time.time() + 0.01
    moved, cleared, kept, alone = (
        partial(woken.append, name) for name in ("moved", "cleared", "kept", "alone")
    )
    for wake in (moved, cleared, kept):
        alarms.set(wake, soon)
    alarms.set(alone, soon + 0.01)
    alarms.set(moved, soon + 0.05)
    alarms.set(cleared, math.inf)
    alarms.set(alone, math.inf)
    await eventually(lambda: "moved" in woken)
    assert sorted(woken) == ["kept", "moved"]
    assert alarms._due == alarms._moments == {}
