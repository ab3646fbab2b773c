"""The store goes back by some moves, as after a restore, and everyone at a table follows it."""

import asyncio
import json
import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.client import Client, Refused, Seat
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.tools.stack.local import Plan, Stack
from tests.faults.crowd import PATIENCE_SECONDS
from tests.faults.deployment import revive
from tests.gateway.people import friends, my_turn, play_on, token
from tests.rig import eventually

ORDER = friends("euchre", bots=3, options={"points": 5}, turn_seconds=3600, ready_seconds=3600)
KEPT_MOVES, LOST_MOVES = 4, 16


@dataclass
class Sitting:
    """A person among bots, and a spectator. The table stands still when it is the person's turn."""

    seat: Seat
    spectator: Seat

    async def play(self, moves):
        """Returns the turn that the table then stands at."""
        wanted = self.seat.latest.table.turn + moves
        update = await play_on(self.seat, lambda each: my_turn(each) and each.table.turn >= wanted)
        await self.both_see(update.table.turn)
        return update.table.turn

    async def both_see(self, turn):
        await eventually(
            lambda: self.seat.latest.table.turn == self.spectator.latest.table.turn == turn,
            PATIENCE_SECONDS,
        )

    def revisions(self):
        return self.seat.latest.revision, self.spectator.latest.revision

    async def finish(self):
        record = (await play_on(self.seat)).record
        assert await eventually(lambda: self.spectator.latest.record) == record
        assert (record.closed, record.forced) == (None, [])


@asynccontextmanager
async def sitting(client):
    seated = await client.create_table(ORDER)
    watching = await client.spectate(seated.table.id)
    async with client.seat(token(seated)) as seat, client.seat(watching.token) as spectator:
        yield Sitting(seat, spectator)


@pytest.mark.parametrize("clock_behind", [False, True], ids=["same clock", "clock behind"])
@pytest.mark.parametrize("new_gateway", [False, True], ids=["same gateway", "new gateway"])
async def test_a_table_that_goes_back_is_shown_and_played_on(
    rig, monkeypatch, new_gateway, clock_behind
):
    monkeypatch.setattr("emptyseat.gateway.service._DRAIN_SECONDS", 0)  # No coordinator will hear.
    await rig.dealer()
    await rig.worker("euchre")
    coordinator, gateway = await rig.coordinator(), await rig.gateway()
    async with sitting(await rig.client()) as table:
        live, key = Bucket(await rig.bus(), "tables"), live_key(table.seat.latest.table.id)
        kept = await table.play(KEPT_MOVES)
        backup = json.loads((await live.get(key)).value)
        backup["created_at"] += 3600 * clock_behind
        await table.play(LOST_MOVES)
        seen = table.revisions()
        await coordinator.__aexit__()
        await live.put(key, json.dumps(backup).encode(), (await live.get(key)).revision)
        if new_gateway:
            await gateway.__aexit__()
        await rig.coordinator()
        if new_gateway:
            await rig.start(type(gateway)(rig.nats, gateway._settings))
        else:
            gateway.bus.on_reconnect()
        await table.both_see(kept)
        if not clock_behind:
            assert min(table.revisions()) > max(seen), "a client would take the update for stale"
        await table.finish()


@pytest.mark.chaos
@pytest.mark.timeout(300)
@pytest.mark.parametrize("nodes", [1, 3], ids=["one node", "cluster"])
@pytest.mark.parametrize("restarted", ["nats", "nats coordinator", "nats coordinator gateway"])
async def test_play_goes_on_from_a_backup_of_the_store(tmp_path, restarted, nodes):
    async with AsyncExitStack() as held:
        stack = await held.enter_async_context(Stack(Plan(games=["euchre"], nats_nodes=nodes)))
        client = Client(stack.gateway_urls, stack.api_key, PATIENCE_SECONDS)
        await held.enter_async_context(client)
        folders = [server.name for server in stack.all("nats")]

        async def while_stopped(kinds, source, target):
            await asyncio.gather(*(each.stop() for kind in kinds for each in stack.all(kind)))
            for folder in folders:
                shutil.rmtree(target / folder, ignore_errors=True)
                shutil.copytree(source / folder, target / folder)
            await revive(stack)

        tables = [await held.enter_async_context(sitting(client)) for _ in range(10)]
        kept = [await table.play(KEPT_MOVES) for table in tables]
        await while_stopped(["nats"], stack.folder, tmp_path)
        for table in tables:
            await table.play(LOST_MOVES)
        seen = [table.revisions() for table in tables]
        too_new = await held.enter_async_context(sitting(client))
        await while_stopped(restarted.split(), tmp_path, stack.folder)

        for table, turn, before in zip(tables, kept, seen, strict=True):
            await table.both_see(turn)
            assert min(table.revisions()) > max(before)
            await table.finish()
        for lost in (too_new.seat, too_new.spectator):
            with pytest.raises(Refused, match="no such table"):
                [update async for update in lost]
