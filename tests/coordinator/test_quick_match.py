"""Quick match under a crowd, and when a request is repeated."""

import asyncio
from collections import Counter

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.bus.subjects import key_for
from emptyseat.client import Player, QuickMatch
from emptyseat.coordinator.players.placements import Placements
from emptyseat.coordinator.players.quick_match import Matchmaker, QuickMatchSettings
from emptyseat.coordinator.table.lobby.creation import digest
from tests.faults.in_process import metric
from tests.gateway.people import refusal, token, until
from tests.rig import finished_record


def quick(player_id, rating=1000, wait=600.0, request_id=None):
    player = Player(id=player_id, name=f"{player_id}'s name", rating=rating)
    request_id = request_id or f"for {player_id}"
    return QuickMatch(game="euchre", player=player, wait_seconds=wait, request_id=request_id)


def place(seated):
    return seated.table.id, seated.tickets[0].seat


async def own_matchmaker(rig, **settings):
    """A function that seats a player by a matchmaker other than the coordinator's."""
    matchmaker = Matchmaker(await rig.bus(), QuickMatchSettings(**settings))

    def seat(player_id):
        return matchmaker.seat(quick(player_id), key_for("table", f"for {player_id}"))

    return seat


@pytest.fixture
async def client(rig):
    """Of everything but a coordinator."""
    await rig.dealer()
    await rig.gateway()
    return await rig.client()


async def test_a_pools_tables_are_created_side_by_side(rig):
    await rig.dealer()
    service = await rig.coordinator()
    await rig.gateway()
    client, most = await rig.client(), 0

    async def count_unfinished_creates(message):
        nonlocal most
        most = max(most, metric(service, "live_tables") - metric(service, "tables_created_total"))

    await (await rig.bus()).serve("$KV.seeds.>", count_unfinished_creates)
    seated = await asyncio.gather(*(client.quick_match(quick(f"p{n}")) for n in range(80)))
    assert most > 1
    assert list(Counter(each.table.id for each in seated).values()) == [4] * 20
    assert len(set(map(place, seated))) == 80


async def test_a_player_who_asks_many_times_at_once_gets_one_seat(rig):
    client = await rig.everything(games=())
    asks = [quick("ann", request_id=f"try {n % 3}") for n in range(9)]
    assert len(set(map(place, await asyncio.gather(*map(client.quick_match, asks))))) == 1
    assert rig.readings().total("emptyseat_live_tables") == 1


async def test_a_repeat_gets_the_same_seat_from_another_coordinator(rig, client):
    asks = [quick("ann"), quick("bob")]
    async with rig.new_coordinator():
        first = [place(await client.quick_match(each)) for each in asks]
    async with rig.new_coordinator():
        await client.quick_match(quick("carol"))  # Her lobby would suit them both.
        assert [place(await client.quick_match(each)) for each in asks] == first


async def test_a_repeat_gets_the_same_seat_once_play_has_started_and_after_the_end(rig):
    client = await rig.everything(games=())
    ann, bob = [await client.quick_match(quick(name)) for name in ("ann", "bob")]
    others = [await client.quick_match(quick(name)) for name in ("carol", "dev")]
    for each in (ann, bob, *others):
        async with client.seat(token(each)) as seat:
            await seat.ready()
            if each is others[-1]:
                seating = (await until(seat, lambda update: update.table.seating)).table.seating
    bob.tickets[0].seat = seating.index(bob.tickets[0].seat)
    assert place(await client.quick_match(quick("bob"))) == place(bob)
    searched_again = await client.quick_match(quick("bob", request_id="after a drop"))
    assert (place(searched_again), searched_again.table.stage) == (place(bob), "playing")
    await client.close_table(bob.table.id)
    await finished_record(client, bob.table.id)
    assert place(await client.quick_match(quick("bob"))) == place(bob)
    assert (await client.quick_match(quick("bob", request_id="next"))).table.id != bob.table.id


async def test_a_repeat_does_not_undo_a_cancellation(rig):
    client = await rig.everything(games=())
    _, bob = [await client.quick_match(quick(name)) for name in ("ann", "bob")]
    await client.remove_player(bob.table.id, "bob")
    assert (await refusal(client.quick_match(quick("bob")))).code == "not_found"
    assert place(await client.quick_match(quick("bob", request_id="again"))) == place(bob)


async def test_a_request_id_is_not_for_another_player(rig):
    client = await rig.everything(games=())
    for name in ("ann", "bob"):
        await client.quick_match(quick(name))
        refused = await refusal(client.quick_match(quick("eve", request_id=f"for {name}")))
        assert "used for a different request" in str(refused)


async def test_a_crowd_past_the_table_limit_is_refused_and_leaves_nothing_stored(rig):
    client = await rig.everything(games=(), max_tables=1)
    asking = (client.quick_match(quick(f"p{n}")) for n in range(10))
    outcomes = await asyncio.gather(*asking, return_exceptions=True)
    codes = Counter(getattr(each, "code", "seated") for each in outcomes)
    assert codes == {"seated": 4, "at_capacity": 6}
    assert len(await Bucket(await rig.bus(), "placements").keys()) == 4


async def test_what_is_stored_of_a_request_names_nobody(rig):
    client = await rig.everything(games=())
    await client.quick_match(quick("zubeida"))
    placements = Bucket(await rig.bus(), "placements")
    [key] = await placements.keys()
    assert b"zubeida" not in key.encode() + (await placements.get(key)).value


@pytest.mark.parametrize("outcome", ["has room", "is closed", "was to be his own"])
async def test_a_request_cut_short_by_a_crash_asks_the_same_table_first(rig, outcome):
    client = await rig.everything(games=())
    forgotten = (await (await own_matchmaker(rig))("ann")).table.id
    waiting = (await client.quick_match(quick("carol"))).table.id
    own = key_for("table", "for bob")
    placement = await Placements(await rig.bus()).find(own, digest(quick("bob")))
    await placement.write(own if outcome == "was to be his own" else forgotten, seated=False)
    if outcome == "is closed":
        await client.close_table(forgotten)
    expected = {"has room": forgotten, "is closed": waiting, "was to be his own": own}[outcome]
    assert [(await client.quick_match(quick("bob"))).table.id for _ in range(2)] == [expected] * 2


async def test_one_request_at_two_matchmakers_at_once_takes_one_seat(rig):
    client = await rig.everything(games=())
    matchmakers = [await own_matchmaker(rig) for _ in range(2)]
    tables = [(await seat(f"p{n}")).table.id for n, seat in enumerate(matchmakers)]
    await asyncio.gather(*(seat("bob") for seat in matchmakers), return_exceptions=True)
    assert sorted([(await client.table(each)).seats.count(None) for each in tables]) == [2, 3]


async def test_a_seat_freed_at_a_full_lobby_is_offered_again(rig):
    client = await rig.everything(games=())
    seat = await own_matchmaker(rig, recheck_seconds=0)
    first, *_, fifth = [await seat(f"p{n}") for n in range(5)]
    assert fifth.table.id != first.table.id
    await client.remove_player(first.table.id, "p2")
    assert (await seat("late")).table.id == first.table.id


async def test_a_request_that_nobody_waits_for_takes_no_seat(rig):
    await rig.everything(games=())
    seat = await own_matchmaker(rig, wanted_seconds=-1)
    assert (await refusal(seat("gone"))).code == "unavailable"
    assert rig.readings().total("emptyseat_live_tables") == 0
