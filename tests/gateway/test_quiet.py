"""A quiet socket costs next to nothing, and still learns of an update that was lost."""

from emptyseat.client import Player
from emptyseat.gateway.limits import Limits
from emptyseat.gateway.seat_connection import SeatConnection
from tests.gateway.people import friends, token
from tests.rig import eventually


async def test_only_a_seat_that_is_behind_asks_for_its_update(rig, monkeypatch):
    await rig.dealer()
    await rig.coordinator()
    await rig.gateway(limits=Limits(quiet_seconds=0.05))
    client, bus, asked = await rig.client(), await rig.bus(), []
    seated = await client.create_table(friends())
    monkeypatch.setattr(SeatConnection, "_on_update", lambda *_: None)
    async with client.seat(token(seated)) as seat:
        await bus.serve("tables.*.*", lambda message: asked.append(message.data))
        await eventually(lambda: sum(b"which_are_behind" in each for each in asked) > 1)
        asked.clear()
        await eventually(lambda: sum(b"which_are_behind" in each for each in asked) > 1)
        assert not any(b'"connect"' in each for each in asked)
        await client.join(seated.table.code, Player(id="bo"))
        await eventually(lambda: seat.latest.table.seats[1])
