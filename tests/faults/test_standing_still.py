"""A gateway is taken for dead only by a coordinator that could have heard it."""

import time

from emptyseat.bus.bucket import Bucket
from emptyseat.coordinator.hosting.gateway_watch import SILENCE_SECONDS
from tests.archiver.helpers import lobby
from tests.rig import eventually


async def test_a_coordinator_that_stood_still_drops_nobody(rig):
    client, bus = await rig.everything(games=()), await rig.bus()
    tables, leases = Bucket(bus, "tables"), Bucket(bus, "leases")
    seated = await client.create_table(lobby())
    async with client.seat(seated.tickets[0].token) as seat:
        await seat.ready()  # By its answer, the hello and the salt have been stored too.
        before, beats = await tables.status(), (await leases.status()).latest_revision

        async def renewed(times):
            return (await leases.status()).latest_revision >= beats + times

        await eventually(lambda: renewed(1))
        time.sleep(SILENCE_SECONDS + 0.2)  # noqa: ASYNC251
        await eventually(lambda: renewed(3))
        assert await tables.status() == before
