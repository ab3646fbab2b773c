"""Chat, spectators, parties and strict keys, through real sockets."""

import asyncio
import json

from emptyseat.api.seat import MESSAGE_BURST, SAY_BURST
from emptyseat.bus import subjects
from emptyseat.client import Player, QuickMatch, Said, SaidNote
from emptyseat.gateway.limits import Limits
from tests.gateway.people import friends, play_on, refusal, token, until, wire
from tests.rig import bot_table, eventually


async def test_chat_reaches_only_the_sockets_and_feeds_that_asked_for_it(rig):
    client = await rig.everything(games=())
    ann = await client.create_table(friends(chat=True, feed="studio"))
    bob = await client.join(ann.table.code, Player(id="bob"))
    watching = await client.spectate(ann.table.id)
    async with (
        client.feed("studio", chat=True) as moderated,
        client.feed("studio") as plain,
        client.seat(token(ann), chat=True) as anns,
        wire(rig.gateway_urls[0], token(bob)) as bobs,
        client.seat(watching.token, chat=True) as spectator,
    ):
        await bobs.send("say", text="\x1b[2J <b>")
        assert await anext(anns.chat()) == Said(1, "\x1b[2J <b>")
        note = SaidNote(table=ann.table.id, seat=1, player_id="bob", text="\x1b[2J <b>")
        assert await anext(moderated) == [note]
        assert (await refusal(anns.say("x" * 281))).code == "bad_request"
        assert (await refusal(spectator.say("hi"))).code == "forbidden"
        await client.close_table(ann.table.id)
        assert [type(note).__name__ for note in await anext(plain)] == ["EndNote"]
        while (await bobs.next("update"))["table"]["stage"] != "finished":
            pass
        await until(spectator, lambda update: update.record)
    assert not any('"said"' in frame for frame in bobs.heard)
    assert [said async for said in spectator.chat()] == []


async def test_a_flood_of_chat_is_refused_and_costs_neither_the_seat_nor_the_move(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends(bots=3, chat=True, pace_ms=60_000))
    async with wire(rig.gateway_urls[0], token(seated)) as socket:
        await socket.send("ready")
        while not (await socket.next("update"))["view"]:
            pass
        for number in range(1000):
            await socket.send("say", id=number, text="spam")
        await socket.send("move", id=1000, turn=0, move="pass")
        while (await socket.next("ok"))["id"] != 1000:
            pass
    answers = [each for each in map(json.loads, socket.heard) if each.get("id") is not None]
    refused = [each["error"]["code"] for each in answers if each["type"] == "refused"]
    assert (len(answers), set(refused)) == (1001, {"too_many"})
    assert SAY_BURST < len(answers) - len(refused) < 100


async def test_a_spectator_who_floods_with_chat_is_closed_as_for_any_other_message(rig):
    client = await rig.everything(games=())
    watching = await client.spectate((await client.create_table(friends(chat=True))).table.id)
    async with wire(rig.gateway_urls[0], watching.token) as socket:
        for number in range(3 * MESSAGE_BURST):
            await socket.send("say", id=number, text="spam")
        assert await socket.last_words() == ("too_many", 1008)


async def test_someone_who_cancels_and_comes_back_on_other_terms_is_a_newcomer(rig):
    client = await rig.everything(games=())

    async def table_for(*ids, rating=1000, wait=600):
        player, *party = (Player(id=each, rating=rating) for each in ids)
        asked = QuickMatch(game="euchre", player=player, party=party, wait_seconds=wait)
        return (await client.quick_match(asked)).table.id

    first = await table_for("stays")
    for who, terms in [("ab", {"rating": 2000}), ("c", {"wait": 100})]:
        assert await table_for(who[0]) == first
        await client.remove_player(first, who[0])
        assert await table_for(*who, **terms) != first
    assert await table_for("stays", rating=3000) == first


async def test_unknown_keys_are_refused_by_name(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends())
    for hello in ({}, {"features": ["from the future"]}):
        async with wire(rig.gateway_urls[0]) as socket:
            await socket.send("hello", token=token(seated), **hello)
            await socket.send("add_bot", bot="easy", place=3)
            assert (await socket.next("ok", "refused"))["type"] == "refused"
        assert "unknown add_bot key 'place'" in socket.heard[-1]
    for wrong in ({"since": 3}, {"since_turn": -1}):
        async with wire(rig.gateway_urls[0]) as socket:
            await socket.send("hello", token=token(seated), **wrong)
            assert await socket.last_words() == ("bad_request", 1008)


async def test_rubbish_on_the_socket_brings_an_idle_player_back(rig):
    client = await rig.everything(games=())
    order = friends(bots=3, idle_turns=1, turn_seconds=0.05, pause_seconds=600)
    async with wire(rig.gateway_urls[0], token(await client.create_table(order))) as socket:
        await socket.send("ready")
        while not (await socket.next("update"))["table"]["paused"]:
            pass
        await socket.socket.send_str("not JSON")
        table = (await socket.next("update"))["table"]
    assert (table["paused"], table["seats"][0]["status"]) == (False, "present")


async def test_a_crowd_of_spectators_asks_the_table_once_and_each_catches_up_from_its_own_turn(rig):
    await rig.dealer()
    await rig.coordinator()
    await rig.gateway(limits=Limits(quiet_seconds=600, reuse_seconds=600))
    client, asked = await rig.client(), []
    seated = await client.create_table(friends("thulla", seats=2, turn_seconds=600))
    guest = await client.join(seated.table.code, Player(id="bob"))
    watching = await client.spectate(seated.table.id)

    async def overhear(message):
        asked.append(json.loads(message.data)["request"]["type"])

    async def watch(since_turn):
        async with client.seat(watching.token, since_turn=since_turn) as spectator:
            firsts.append(spectator.latest)
            return [update async for update in spectator][-1]

    async with client.seat(token(seated)) as anns, client.seat(token(guest)) as bobs:
        await asyncio.gather(*(play_on(s, lambda u: u.table.turn >= 6) for s in (anns, bobs)))
        await (await rig.bus()).serve(subjects.table(seated.table.id), overhear)
        firsts = []
        crowd = asyncio.gather(*(watch(number % 8) for number in range(40)))
        await eventually(lambda: len(firsts) == 40)
        await client.close_table(seated.table.id)
        assert all(update.record and update.seat is None for update in await crowd)
    assert 1 <= asked.count("watch") <= 2
    told = {(update.missed_from, *(move.turn for move in update.missed)) for update in firsts}
    assert told == {(turn, *range(turn, 6)) for turn in range(7)}


async def test_spectators_cannot_take_a_gateways_last_places(rig):
    await rig.dealer()
    await rig.coordinator()
    await rig.gateway(max_connections=10)
    client = await rig.client()
    seated = await client.create_table(bot_table("easy", "easy", watch=True, pace_ms=60_000))
    watching = await client.spectate(seated.table.id)
    crowd = [await client.seat(watching.token).__aenter__() for _ in range(9)]
    async with wire(rig.gateway_urls[0], watching.token) as socket:
        assert await socket.last_words() == ("unavailable", 1013)
    async with client.seat(token(seated)) as seat:
        assert seat.latest.seat == 0
    for spectator in crowd:
        await spectator.__aexit__()


def queue(ids, game="euchre", **more):
    player, *party = (Player(id=each) for each in ids)
    return QuickMatch(game=game, player=player, party=party, wait_seconds=600, **more)


async def test_pools_keep_apart_and_pairs_meet_pairs_as_partners(rig):
    client = await rig.everything(games=())
    gold = await client.quick_match(queue("ab", pool="gold"))
    other = await client.quick_match(queue("cd", pool="gold.>"))
    for _ in range(2):
        rivals = await client.quick_match(queue("ef", pool="gold", request_id="once"))
        assert [(each.player_id, each.seat) for each in rivals.tickets] == [("e", 1), ("f", 3)]
    assert rivals.table.id == gold.table.id != other.table.id


async def test_a_party_in_a_game_without_sides_meets_no_stranger(rig):
    client = await rig.everything(games=())
    orders = [queue(ids, "thulla") for ids in ("a", "bc", "d")]
    first, party, last = [(await client.quick_match(order)).table for order in orders]
    assert first.id == last.id != party.id
    assert [seat.bot for seat in party.seats] == [None, None, "hard", "hard"]
