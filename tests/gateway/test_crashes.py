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


async def test_two_friends_choose_seats_play_across_a_kill_and_play_again():
    async with (
        Stack(Plan(games=["euchre"])) as stack,
        Client(stack.gateway_urls[0], stack.api_key, patience=90) as client,
    ):
        ann = await client.create_table(friends(bots=2, turn_seconds=600, ready_seconds=600))
        bob = await client.join(ann.table.code, Player(id="bob"))
        watching = await client.spectate(ann.table.id)
        async with (
            client.seat(token(ann)) as anns,
            client.seat(token(bob)) as bobs,
            client.seat(watching.token) as spectator,
        ):
            await bobs.salt(b"pepper")
            await bobs.sit(2)
            await anns.swap(0, 2)
            await until(bobs, lambda update: update.seat == 0)
            playing = asyncio.create_task(play_on(anns))
            await play_on(bobs, stop=lambda update: update.table.turn > 5 and my_turn(update))
            await restart(stack.processes["coordinator-0"])
            ends = await asyncio.gather(playing, play_on(bobs))
            watched = await until(spectator, lambda update: update.record)
        assert [end.seat for end in ends] == [2, 0]
        assert mismatches(watched.record, bytes.fromhex(bob.table.commitment), {0: b"pepper"}) == []

        again, same = [await client.rematch(ann.table.id, request_id=id) for id in "ab"]
        assert again.table.id == same.table.id != ann.table.id
        assert [(each.player_id, each.seat) for each in again.tickets] == [("bob", 0), ("ann", 2)]
        async with client.seat(token(again)) as bobs, client.seat(again.tickets[1].token) as anns:
            second, _ = await asyncio.gather(play_on(bobs), play_on(anns))
        assert second.record.closed is None
        assert second.record.seed != watched.record.seed
