"""Quick match under a crowd, and when a request is repeated."""

import asyncio
import re
from collections import Counter

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.bus.subjects import key_for, pool_key, shard_of
from emptyseat.client import Player, QuickMatch, Refused, TableSettings
from emptyseat.coordinator.players.match_terms import search_for
from emptyseat.coordinator.players.quick_match import Matchmaker, QuickMatchSettings
from emptyseat.coordinator.players.searches import LastSearch, Searches
from emptyseat.coordinator.table.policy import Policy
from tests.faults.in_process import metric
from tests.gateway.people import refusal, token, until
from tests.rig import finished_record


def quick(player_id, rating=1000, wait=600.0, request_id=None, **more):
    player = Player(id=player_id, name=f"{player_id}'s name", rating=rating)
    request_id = request_id or f"for {player_id}"
    return QuickMatch(
        player=player, wait_seconds=wait, request_id=request_id, **{"game": "euchre"} | more
    )


def place(seated):
    return seated.table.id, seated.tickets[0].seat


async def tables_of(client, player_id):
    tables = (await client.live_tables()).tables
    return [t.id for t in tables if any(s and s.player_id == player_id for s in t.seats)]


class PoolsShard:
    number = shard_of(pool_key("euchre", None))


async def own_matchmaker(rig, **settings):
    """A function that seats a player by a matchmaker other than the coordinator's."""
    matchmaker = Matchmaker(await rig.bus(), Policy(), QuickMatchSettings(**settings))
    shard = PoolsShard()

    def seat(player_id):
        return matchmaker.seat(shard, quick(player_id), key_for("table", f"for {player_id}"))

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
    assert len(await Bucket(await rig.bus(), "placements").keys()) == 2 * 4


async def test_what_is_stored_of_a_request_names_nobody(rig):
    client = await rig.everything(games=())
    await client.quick_match(quick("zubeida", avoid=["zubeida's foe"]))
    bus = await rig.bus()
    placements, tables = Bucket(bus, "placements"), Bucket(bus, "tables")
    for key in await placements.keys():
        assert b"zubeida" not in key.encode() + (await placements.get(key)).value
    [key] = await tables.keys()
    assert not re.search(b"foe|avoid", (await tables.get(key)).value)


async def test_an_erasure_takes_a_players_last_search(rig, tmp_path):
    client = await rig.everything(games=())
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db")
    await client.quick_match(quick("ann"))
    table = (await client.quick_match(quick("bob", avoid=["eve"]))).table
    await client.remove_player(table.id, "bob")
    searches = Searches(await rig.bus())
    assert (await searches.last("bob")).search.avoids("eve")
    await client.erase_player("bob")
    assert (await searches.last("bob")).search is None


@pytest.mark.parametrize("outcome", ["has room", "is closed", "was to be his own"])
async def test_a_request_cut_short_by_a_crash_asks_the_same_table_first(rig, outcome):
    client = await rig.everything(games=())
    waiting = (await client.quick_match(quick("carol"))).table.id
    forgotten = (await client.quick_match(quick("ann", avoid=["carol"]))).table.id
    search = search_for(quick("bob"), own := key_for("table", "for bob"))
    search.table = own if outcome == "was to be his own" else forgotten
    await Searches(await rig.bus()).replace([LastSearch("bob")], search)
    if outcome == "is closed":
        await client.close_table(forgotten)
    expected = {"has room": forgotten, "is closed": waiting, "was to be his own": own}[outcome]
    assert [(await client.quick_match(quick("bob"))).table.id for _ in range(2)] == [expected] * 2


async def test_one_request_at_two_matchmakers_at_once_takes_one_seat(rig):
    client = await rig.everything(games=())
    matchmakers = [await own_matchmaker(rig) for _ in range(2)]
    outcomes = await asyncio.gather(*(seat("bob") for seat in matchmakers), return_exceptions=True)
    assert {each.table.id for each in outcomes if not isinstance(each, Refused)} == set(
        await tables_of(client, "bob")
    )


async def test_a_seat_freed_at_a_full_lobby_is_offered_again(rig):
    client = await rig.everything(games=())
    first, *_, fifth = [await client.quick_match(quick(f"p{n}")) for n in range(5)]
    assert fifth.table.id != first.table.id
    await client.remove_player(first.table.id, "p2")
    assert (await client.quick_match(quick("late"))).table.id == first.table.id


async def test_waiting_tables_and_whom_they_avoid_outlast_a_handover(rig, client):
    async with rig.new_coordinator():
        ann = await client.quick_match(quick("ann", avoid=["eve"]))
        await rig.coordinator()
    assert place(await client.quick_match(quick("ann", request_id="2", avoid=["eve"]))) == place(
        ann
    )
    others = [quick("eve"), quick("dev", avoid=["ann"]), quick("bob")]
    tables = [(await client.quick_match(each)).table.id for each in others]
    assert [each == ann.table.id for each in tables] == [False, False, True]


async def test_searching_again_to_avoid_a_neighbour_gets_another_table(rig):
    client = await rig.everything(games=())
    ann, _ = [await client.quick_match(quick(name)) for name in ("ann", "bob")]
    kept = await client.quick_match(quick("ann", request_id="2", avoid=["eve"]))
    eve = await client.quick_match(quick("eve"))
    assert place(kept) == place(ann)
    await client.quick_match(quick("ann", request_id="3", avoid=["bob"]))
    assert await tables_of(client, "ann") == [eve.table.id] != [ann.table.id]


async def test_a_new_search_ends_the_one_that_waits_and_a_repeat_or_a_bad_one_ends_nothing(rig):
    client = await rig.everything(games=())
    await rig.coordinator()
    first = await client.quick_match(asked := quick("ann", party=[Player(id="bob")]))
    async with (
        client.seat(first.tickets[0].token) as anns,
        client.seat(first.tickets[1].token) as bobs,
    ):
        await refusal(
            client.quick_match(quick("ann", request_id="bad", settings=TableSettings(stand_in="x")))
        )
        assert await tables_of(client, "ann") == [first.table.id]
        second = await client.quick_match(quick("ann", request_id="2", game="tarot", pool="gold"))
        told = [await refusal(until(seat, lambda _: False)) for seat in (anns, bobs)]
    assert [each.problem.rule for each in told] == ["searched_again", "party_left"]
    assert (await refusal(client.quick_match(asked))).code == "not_found"
    assert await tables_of(client, "ann") == [second.table.id]


async def test_searches_that_race_in_many_pools_leave_one_seat(rig):
    client = await rig.everything(games=())
    await rig.coordinator()
    pools = [f"pool {n}" for n in range(6)]
    assert len({shard_of(pool_key("euchre", pool)) for pool in pools}) > 3
    asks = [quick(pool, pool=pool, party=[Player(id="bob")]) for pool in pools]
    await asyncio.gather(*map(client.quick_match, asks))
    assert len(await tables_of(client, "bob")) == 1


@pytest.mark.parametrize("points", [10, 2])
async def test_a_newcomer_drops_in_unless_avoided_or_the_match_is_nearly_over(rig, client, points):
    terms = {"settings": TableSettings(drop_in=True), "options": {"points": points}, "wait": 0}

    async def table_for(player_id, **more):
        return (await client.quick_match(quick(player_id, **terms | more))).table.id

    async with rig.new_coordinator():
        ann = await client.quick_match(quick("ann", avoid=["eve"], **terms))
        async with client.seat(token(ann)) as seat:
            await seat.ready()
            await until(seat, lambda update: update.view)
        assert (await table_for("bob") == ann.table.id) == (points == 10)
    await rig.coordinator()
    assert await table_for("eve") != ann.table.id
    assert (await table_for("carol") == ann.table.id) == (points == 10)


async def test_a_request_that_nobody_waits_for_takes_no_seat(rig):
    await rig.everything(games=())
    seat = await own_matchmaker(rig, wanted_seconds=-1)
    assert (await refusal(seat("gone"))).code == "unavailable"
    assert rig.readings().total("emptyseat_live_tables") == 0
