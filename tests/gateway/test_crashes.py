"""Separate processes, killed for real."""

import asyncio

from emptyseat.client import Client, Player
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import fetch
from tests.gateway.people import friends, my_turn, play_on, refusal, token, until
from tests.rig import eventually


async def test_two_people_on_two_gateways_finish_a_game_across_kills():
    plan = Plan(games=["euchre"], gateways=2, env={"EMPTYSEAT_LOG_LEVEL": "debug"})
    async with (
        Stack(plan) as stack,
        Client(stack.gateway_urls[0], stack.api_key) as east,
        Client(stack.gateway_urls[1], stack.api_key, patience=90) as west,
    ):
        ann = await east.create_table(friends(bots=2, options={"points": 5}, turn_seconds=600))
        bob = await west.join(ann.table.code, Player(id="bob"))
        await refusal(east.seat(token(ann) + "x").__aenter__())
        async with east.seat(token(ann)) as anns, west.seat(token(bob)) as bobs:
            await bobs.salt(b"pepper")
            playing = asyncio.create_task(play_on(anns))

            await play_on(bobs, stop=lambda update: update.table.turn > 5 and my_turn(update))
            await restart(stack.processes["coordinator-0"])
            turn = bobs.latest.table.turn

            before = await play_on(bobs, stop=lambda u: my_turn(u) and u.table.turn > turn)
            stack.processes["gateway-1"].kill()
            await eventually(lambda: anns.latest.table.seats[1].status == "held")
            await restart(stack.processes["gateway-1"])
            after = await until(bobs, lambda update: update.connection != before.connection)
            assert after.deadline > before.deadline + 1

            ends = await asyncio.gather(playing, play_on(bobs))
        pages = [await fetch(f"{each.ops_url}/metrics") or "" for each in stack.processes.values()]
        written = "".join([*pages, *(each.log.read_text() for each in stack.processes.values())])
        secrets = [stack.api_key, ends[0].record.seed, token(ann)[-40:], token(bob)[-40:]]

    assert ends[0].record == ends[1].record
    assert ends[0].record.closed is None
    assert mismatches(ends[0].record, bytes.fromhex(bob.table.commitment), {1: b"pepper"}) == []
    assert "table_ended" in written
    assert "emptyseat_gateway_requests" in written
    assert [secret for secret in secrets if secret in written] == []


async def restart(process):
    process.kill()
    process.start()
    await process.ready()
