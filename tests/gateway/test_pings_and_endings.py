"""A socket's pings, its last minute, and a refusal that mustn't end it."""

import time

from emptyseat.gateway.limits import Limits
from tests.gateway.people import friends, token, wire
from tests.rig import API_KEY


async def test_a_ping_is_answered_with_the_time_and_brings_nobody_back(rig):
    client = await rig.everything(["euchre"])
    order = friends(bots=3, turn_seconds=0.05, idle_turns=1, pause_seconds=600)
    seated = await client.create_table(order)
    async with wire(rig.gateway_urls[0], token(seated)) as socket:
        await socket.send("ready")
        while not (await socket.next("update"))["table"]["paused"]:
            pass
        before = time.time()
        await socket.send("ping", id=7)
        pong = await socket.next("pong")
        assert pong["id"] == 7
        assert before - 0.001 <= pong["time"] <= time.time() + 0.001
        await socket.send("ping", id=8, odd=1)
        assert "odd" in (await socket.next("refused"))["error"]["message"]
    assert (await client.table(seated.table.id)).seats[0].status == "away"


async def test_spectators_and_feeds_may_ping_too(rig):
    client = await rig.everything(games=())
    watching = await client.spectate((await client.create_table(friends())).table.id)
    async with wire(rig.gateway_urls[0], watching.token) as socket:
        await socket.send("ping")
        assert (await socket.next("pong", "refused"))["type"] == "pong"
    key = {"Authorization": f"Bearer {API_KEY}"}
    async with wire(rig.gateway_urls[0], route="feeds/news", headers=key) as feed:
        await feed.socket.receive()
        await feed.send("ping")
        assert (await feed.next("pong", "refused"))["type"] == "pong"


async def test_a_finished_tables_sockets_stay_open_for_chat_and_then_close(rig):
    client = await rig.everything(games=())
    await rig.gateway(limits=Limits(quiet_seconds=0.05, linger_seconds=2))
    seated = await client.create_table(friends(chat=True))
    watching = await client.spectate(seated.table.id)
    url = rig.gateway_urls[1]
    async with wire(url, token(seated)) as socket, wire(url, watching.token) as spectator:
        await socket.next("update")
        began = time.monotonic()
        await client.close_table(seated.table.id)
        while not (await socket.next("update"))["record"]:
            pass
        await socket.send("say", text="Good game")
        assert await socket.next("ok")
        for each in (spectator, socket):
            await each.next()
            assert (each.socket.close_code, time.monotonic() - began >= 2) == (1000, True)


async def test_text_that_is_cut_inside_an_emoji_is_refused_under_its_own_id(rig):
    seated = await (await rig.everything(games=())).create_table(friends(chat=True))
    async with wire(rig.gateway_urls[0], token(seated)) as socket:
        await socket.send("say", id=1, text="Nice \ud83d")
        await socket.send("say", id=2, text="Nice \N{THUMBS UP SIGN}")
        answers = [await socket.next("ok", "refused") for _ in range(2)]
    assert [(each["type"], each["id"]) for each in answers] == [("refused", 1), ("ok", 2)]
