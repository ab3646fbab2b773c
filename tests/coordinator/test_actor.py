"""A table must notice what its own latest write made due, with no request to wake it."""

import asyncio
import math

from emptyseat.client import EndNote
from emptyseat.coordinator.table.policy import Policy
from emptyseat.dealer_api.client import DealerClient
from tests.gateway.people import friends, token, until
from tests.rig import bot_table, eventually


async def test_a_table_does_not_wait_between_hands_for_someone_who_is_away(rig):
    client = await rig.everything(["euchre"])
    order = friends(bots=3, options={"points": 5}, hold_seconds=0.05, ready_seconds=3600, feed="f")
    async with client.feed("f") as batches, asyncio.timeout(30):
        async with client.seat(token(await client.create_table(order))) as seat:
            await seat.ready()
        end = await anext(n async for notes in batches for n in notes if isinstance(n, EndNote))
    assert end.closed is None


async def test_a_lobby_that_waits_for_its_host_is_not_counted_as_stalled(rig):
    client = await rig.everything(
        games=(), stalled_seconds=0, policy=Policy(sleep_seconds=math.inf)
    )
    seated = await client.create_table(friends(hold_seconds=0.5))

    async def host_is_away():
        return (await client.table(seated.table.id)).seats[0].status == "away"

    await eventually(host_is_away)
    for _ in range(20):
        await client.table(seated.table.id)
        readings = rig.readings()
        assert readings.total("emptyseat_live_tables") == 1
        assert readings.total("emptyseat_stalled_tables") == 0


async def test_the_record_reaches_the_players_when_an_outage_ends_with_the_reveal(rig, monkeypatch):
    await rig.dealer()
    coordinator = await rig.coordinator()
    await rig.gateway()
    client, reveal, resumed = await rig.client(), DealerClient.close_and_reveal, []

    async def reveal_as_the_lease_returns(dealer, match_id):
        seed = await reveal(dealer, match_id)
        coordinator._shards.resume()
        resumed.append(match_id)
        return seed

    monkeypatch.setattr(DealerClient, "close_and_reveal", reveal_as_the_lease_returns)
    seated = await client.create_table(bot_table("easy", "easy", watch=True, pace_ms=60_000))
    async with client.seat(token(seated)) as seat, asyncio.timeout(30):
        await client.close_table(seated.table.id)
        assert (await until(seat, lambda update: update.table.stage == "finished")).record
    assert seated.table.id in resumed
