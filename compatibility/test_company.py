"""A release's client plays at a table where others chat, swap seats and watch."""

import asyncio
import json
from contextlib import closing

import pytest

from compatibility.builds import TODAY
from compatibility.servers import Deployment
from emptyseat.client import Client
from tests.gateway.people import friends, play_on, token, until


@pytest.mark.parametrize("its_gateway", ["today's", "the release's"])
def test_the_releases_client_is_moved_talked_at_and_watched(release, its_gateway, tmp_path):
    with closing(Deployment(TODAY, ["euchre"], tmp_path)) as deployment:
        deployment.run(TODAY, "nats", "dealer", "coordinator", "worker", "gateway")
        ours = theirs = deployment.env
        if its_gateway == "the release's":
            theirs = ours | {"EMPTYSEAT_CONNECT": deployment.add_gateway(release)}

        async def host():
            async with Client(ours["EMPTYSEAT_CONNECT"], ours["EMPTYSEAT_API_KEY"]) as client:
                order = friends(bots=2, chat=True, turn_seconds=600, ready_seconds=600)
                seated = await client.create_table(order)
                watching = await client.spectate(seated.table.id)
                guest = asyncio.create_task(
                    asyncio.to_thread(release.program, "guest", seated.table.code, env=theirs)
                )
                async with (
                    client.seat(token(seated), chat=True) as seat,
                    client.seat(watching.token) as spectator,
                ):
                    await until(seat, lambda u: u.table.seats[1] and u.table.seats[1].ready)
                    await seat.say("Take my seat")
                    await seat.swap(0, 1)
                    await seat.sit(2)
                    await until(seat, lambda update: update.seat == 2)
                    await play_on(seat, stop=lambda update: update.table.turn > 5)
                    await seat.say("Well played")
                    await play_on(seat)
                    assert (await until(spectator, lambda u: u.record)).record.closed is None
                return json.loads(await guest)

        assert asyncio.run(host()) == {"first": 1, "last": 0, "forced": []}
