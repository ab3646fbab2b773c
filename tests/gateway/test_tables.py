import asyncio
import json

import pytest

from emptyseat.client import Player, QuickMatch, Refused
from emptyseat.games.verify import mismatches
from tests.gateway.people import friends, my_turn, play_on, refusal, token, until, wire
from tests.rig import eventually


def status(update, seat):
    return update.table.seats[seat].status


def quick(player_id, rating=1000, wait=600, **more):
    player = Player(id=player_id, rating=rating)
    return QuickMatch(game="euchre", player=player, wait_seconds=wait, **more)


async def test_eight_players_race_for_four_seats_and_four_are_seated(rig):
    client = await rig.everything(games=())
    await rig.gateway()
    client, order = await rig.client(), friends()
    order.host = None
    code = (await client.create_table(order)).table.code
    typed = f" {code[:3].lower()}-{code[3:]} "
    racing = (client.join(typed, Player(id=f"p{n}")) for n in range(8))
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert sorted(o.tickets[0].seat for o in outcomes if not isinstance(o, Refused)) == [0, 1, 2, 3]
    assert [str(o) for o in outcomes if isinstance(o, Refused)] == ["every seat is taken"] * 4


async def test_a_silent_persons_moves_are_forced_and_the_record_says_so(rig):
    client = await rig.everything(["euchre"])
    order = friends(bots=3, options={"points": 1}, turn_seconds=0.05)
    async with client.seat(token(await client.create_table(order))) as seat:
        await seat.ready()
        updates = [update async for update in seat]
    own = [update for update in updates if update.last_move and update.last_move.seat == 0]
    assert {update.last_move.forced for update in own} == {True}
    assert {update.table.turn - 1 for update in own} <= set(updates[-1].record.forced)


async def test_a_dropped_seat_is_held_then_played_then_handed_back_by_another_gateway(rig):
    client = await rig.everything(["euchre"])
    ann = await client.create_table(friends(bots=2, hold_seconds=0.2, turn_seconds=600))
    async with client.seat(token(ann)) as seat:
        bob = await client.join(ann.table.code, Player(id="bob"))
        async with client.seat(token(bob)) as bobs:
            await seat.ready()
            await bobs.ready()
            await until(seat, my_turn)
        await until(seat, lambda update: status(update, 1) == "held")
        await seat.move(0, "pass")
        update = await until(seat, lambda update: update.table.turn == 2)
        assert (status(update, 1), update.last_move.forced) == ("away", True)
        await rig.gateway()
        async with (await rig.client(rig.gateway_urls[1])).seat(token(bob)) as bobs:
            ends = await asyncio.gather(play_on(seat), play_on(bobs))
    assert [status(end, 1) for end in ends] == ["present", "present"]


async def test_a_second_connection_replaces_the_first(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends())
    async with client.seat(token(seated)) as first, client.seat(token(seated)) as second:
        assert (await refusal(until(first, lambda _: False))).code == "replaced"
        await second.add_bot("easy")
        assert status(await until(second, lambda update: update.table.seats[1]), 0) == "present"


async def test_a_draining_gateway_stops_the_clock_and_sends_its_players_elsewhere(rig):
    client = await rig.everything(["euchre"])
    draining = rig.services[-1]
    await rig.gateway()
    seated = await client.create_table(friends(bots=3, turn_seconds=600))
    async with wire(rig.gateway_urls[0], token(seated)) as socket:
        await socket.send("ready")
        while not (update := await socket.next("update"))["view"]:
            pass
        await asyncio.gather(draining.drain(), socket.next())
        assert socket.socket.close_code == 1012
    async with (await rig.client()).seat(token(seated)) as seat:
        assert seat.latest.deadline > update["deadline"]
        await seat.move(0, "pass")


async def test_a_connection_that_left_the_lobby_hears_nothing_of_the_next_occupant(rig):
    client = await rig.everything(games=())
    ann = await client.create_table(friends())
    bob = await client.join(ann.table.code, Player(id="bob"))
    async with wire(rig.gateway_urls[0], token(bob)) as socket:
        await socket.next("update")
        await client.remove_player(ann.table.id, "bob")
        assert (await client.join(ann.table.code, Player(id="carol"))).tickets[0].seat == 1
        assert await socket.last_words() == ("unauthorized", 1008)
    assert "carol" not in "".join(socket.heard)


async def test_quick_match_seats_near_ratings_together(rig):
    client = await rig.everything(games=())
    ratings = [1000, 1040, 2000, 1050, 960, 1010, 2050]
    seated = [await client.quick_match(quick(f"p{n}", rating)) for n, rating in enumerate(ratings)]
    tables = [each.table.id for each in seated]
    assert [tables.index(table) for table in tables] == [0, 0, 2, 0, 0, 5, 2]
    again = await client.quick_match(quick("p1", 1040))
    assert (again.table.id, again.tickets[0].seat) == (tables[1], 1)


async def test_a_crowd_at_quick_match_fills_whole_tables(rig):
    client = await rig.everything(games=())
    seated = await asyncio.gather(*(client.quick_match(quick(f"p{n}")) for n in range(12)))
    assert len({each.table.id for each in seated}) == 3
    assert len({(each.table.id, each.tickets[0].seat) for each in seated}) == 12


async def test_cancelling_a_quick_match_leaves_no_seat_behind(rig):
    client = await rig.everything(games=())
    ann, bob = [await client.quick_match(quick(name)) for name in ("ann", "bob")]
    async with client.seat(token(bob)) as seat:
        await seat.leave()
        assert {update.table.stage async for update in seat} == {"lobby"}
    assert (await client.table(ann.table.id)).seats[1:] == [None] * 3
    assert (await client.remove_player(ann.table.id, "ann")).closed == "everyone_left"
    assert (await client.quick_match(quick("carol"))).table.id != ann.table.id


async def test_bots_fill_a_quick_match_no_later_than_the_player_asked(rig):
    client = await rig.everything(["euchre"])
    await client.quick_match(quick("patient", 1500))
    async with client.seat(token(await client.quick_match(quick("hasty", 1500, wait=0)))) as seat:
        update = await until(seat, lambda update: None not in update.table.seats)
    rungs = {"medium": 1250, "hard": 1500, "expert": 1590}
    assert all(abs(each.rating - rungs[each.bot]) <= 150 for each in update.table.seats[1:])
    assert all(abs(each.rating - 1500) <= 120 for each in update.table.seats)


@pytest.mark.parametrize(("adaptive", "form"), [(True, -0.25), (False, 0)])
async def test_a_forfeit_lowers_the_form_that_bots_are_sent(rig, tmp_path, adaptive, form):
    client = await rig.everything(["euchre"])
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db")
    requests = []

    async def overhear(message):
        requests.append(json.loads(message.data))

    async with client.seat(token(await client.create_table(friends(bots=3)))) as seat:
        await play_on(seat, stop=my_turn)
        await seat.give_up()
        end = await play_on(seat)
    assert (end.record.forfeits, mismatches(end.record)) == ([0], [])
    assert await client.form("ann", "euchre") == -0.25
    bus = await rig.bus()
    await bus.subscribe("bots.euchre.easy", overhear)
    await bus.client.flush()
    order = friends(bots=3, adaptive_form=adaptive)
    async with client.seat(token(await client.create_table(order))) as seat:
        await play_on(seat, stop=my_turn)
        await seat.move(0, "pass")
        await eventually(lambda: requests)
    assert requests[0].get("form", 0) == form
