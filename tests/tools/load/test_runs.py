"""The generator against real services, sound and broken on purpose."""

import asyncio
import json
from collections import Counter

import pytest

from emptyseat.client import Client, Refused
from emptyseat.coordinator.hosting.bot_client import BotClient
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.errors import BadInput
from emptyseat.games import game_names
from emptyseat.tools.load.limits import Limits
from emptyseat.tools.load.run import LoadTest
from emptyseat.tools.load.workload import Workload
from tests.rig import API_KEY, eventually


def thulla(**changes):
    return Workload(**{"games": ("thulla",), "tables": 2, "seconds": 0.5, "pace_ms": 0, **changes})


async def run_until(client, workload, condition):
    """Interrupts a long run once its tally meets the condition."""
    test = LoadTest(client, workload)
    running = asyncio.create_task(test.run())
    await eventually(lambda: condition(test.tally) or running.done())
    running.cancel()
    return await running


async def no_table_is_live(rig):
    return await eventually(lambda: rig.readings().total("emptyseat_live_tables") == 0)


async def test_a_sound_target_passes_and_is_left_empty(rig):
    result = await LoadTest(await rig.everything(), thulla(seconds=1, pace_ms=5)).run()
    assert Limits(max_fallbacks=0).broken_by(result) == []
    stored = rig.readings().total("emptyseat_move_latency_seconds_count")
    assert 0 < result.moves <= stored
    assert 0 < result.audited_moves <= stored
    assert list(result.movers) == ["thulla/hard"]
    assert (result.rss_mb, result.moves_per_cpu_second) == (None, None)
    assert await no_table_is_live(rig)


async def test_people_play_every_game_and_drop_and_return(rig):
    games = tuple(game_names())
    workload = thulla(games=games, tables=len(games), seconds=100, people=2, drop_chance=0.1)

    def all_have_played(tally):
        timed = tally.latencies_by_mover
        return tally.drops and all(len(timed.get(f"{game}/people", ())) > 5 for game in games)

    result = await run_until(await rig.everything(games), workload, all_have_played)
    assert Limits().broken_by(result) == []
    assert result.interrupted
    assert await no_table_is_live(rig)


async def test_people_drop_in_where_a_game_has_rounds_and_play_from_the_next_deal(rig):
    client, games = await rig.everything(["thulla", "euchre"]), ("thulla", "euchre")
    workload = thulla(games=games, seconds=100, people=1, drop_ins=2, pace_ms=20)
    running = asyncio.create_task(LoadTest(client, workload).run())

    async def newcomers_have_played():
        tables = (await client.live_tables(game="euchre")).tables
        since = [s.joined_turn for t in tables for s in t.seats if s and s.joined_turn is not None]
        return len(since) == 2 and tables[0].turn > max(since) + 8

    await eventually(newcomers_have_played)
    running.cancel()
    result = await running
    assert (Limits().broken_by(result), result.dropped_in >= 2) == ([], True)


async def test_slow_tables_sleep_between_their_peoples_visits(rig):
    def have_slept_and_moved(tally):
        asleep = rig.readings().total("emptyseat_sleeping_tables")
        return asleep == 2 and len(tally.latencies_by_mover.get("thulla/people", ())) > 4

    workload = thulla(seconds=100, people=2, correspondence=True)
    result = await run_until(await rig.everything(), workload, have_slept_and_moved)
    assert (Limits().broken_by(result), result.interrupted) == ([], True)


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"correspondence": True}, "--correspondence needs --people"),
        ({"drop_ins": 1}, "--drop-ins needs --people"),
        ({"drop_ins": 1, "people": 1}, "thulla has only one round"),
    ],
)
def test_slow_tables_and_drop_ins_need_people_and_rounds(asked, complaint):
    with pytest.raises(BadInput, match=complaint):
        thulla(**asked).orders("feed")


async def test_a_person_with_no_list_of_moves_waits_for_a_worker_to_hint(rig, monkeypatch):
    hint, asked = BotClient.hint, []
    monkeypatch.setattr(BotClient, "hint", lambda bots, ask: asked.append(ask) or hint(bots, ask))
    client = await rig.everything(games=())
    workload = thulla(games=("carrom",), tables=1, seconds=100, people=2)
    test = LoadTest(client, workload)
    running = asyncio.create_task(test.run())
    await eventually(lambda: len(asked) > 1)
    await rig.worker("carrom")
    await eventually(lambda: test.tally.latencies_by_mover.get("carrom/people"))
    running.cancel()
    assert Limits().broken_by(await running) == []


async def test_a_finished_table_is_replaced(rig):
    workload = thulla(tables=1, seconds=100, people=4, drop_chance=0)
    result = await run_until(await rig.everything(), workload, lambda t: t.tables_started > 1)
    assert result.tables_finished >= 1
    assert Limits().broken_by(result) == []


async def test_a_store_that_forgets_a_move_shows_as_lost_moves(rig, monkeypatch):
    finish = TableStore.finish

    async def finish_without_the_last_move(store, table, data):
        stored = json.loads(data)
        await finish(store, table, json.dumps(stored | {"moves": stored["moves"][:-1]}).encode())

    monkeypatch.setattr(TableStore, "finish", finish_without_the_last_move)
    workload = thulla(tables=1, seconds=100)
    result = await run_until(await rig.everything(), workload, lambda t: t.lost_moves)
    assert result.lost_moves > 0
    assert "lost_moves" in Limits().broken_by(result)[0]


async def test_a_table_that_hangs_is_stalled_and_shows_in_the_latency(rig, monkeypatch):
    """The run's half second ends long before the verdict, so it must wait to find out."""
    monkeypatch.setattr(
        "emptyseat.coordinator.table.bots.pause",
        lambda state: 3600 if len(state.stored.moves) == 3 else 0,
    )
    result = await LoadTest(await rig.everything(), thulla(stall_seconds=2)).run()
    assert result.stalled_tables == 2
    assert result.move_latency_ms.max >= 2000
    assert Limits().broken_by(result) == ["stalled_tables is 2, over the limit of 0"]
    assert await no_table_is_live(rig)


async def test_a_silent_feed_is_not_taken_for_a_stall(rig, monkeypatch):
    monkeypatch.setattr(Feeds, "tell", lambda *_: None)
    result = await LoadTest(await rig.everything(), thulla(pace_ms=50)).run()
    assert (result.stalled_tables, result.errors, result.audited_moves) == (0, 0, 0)
    assert result.unaudited_tables == 0


async def test_a_latency_limit_is_not_met_by_timing_nothing(rig):
    result = await run_until(
        await rig.everything(), thulla(seconds=100, pace_ms=60_000), lambda t: t.tables_started
    )
    assert "no move was timed" in Limits(max_p99_ms=1000).broken_by(result)[0]


async def test_the_feed_comes_back_through_another_gateway(rig):
    await rig.dealer(), await rig.coordinator(), await rig.worker("thulla")
    first, _ = await rig.gateway(), await rig.gateway()
    test = LoadTest(await rig.client(), thulla(seconds=100, pace_ms=5))
    running = asyncio.create_task(test.run())
    await eventually(lambda: test.tally.latencies)
    await first.drain()
    timed = len(test.tally.latencies)
    await eventually(lambda: len(test.tally.latencies) > timed + 50)
    running.cancel()
    assert Limits().broken_by(await running) == []


async def test_a_target_that_goes_away_fails_the_run_and_does_not_hang_it(rig):
    await rig.dealer(), await rig.coordinator(), await rig.worker("thulla")
    gateway = await rig.gateway()
    workload = thulla(tables=1, seconds=1, pace_ms=200, ramp_seconds=0, stall_seconds=1)
    async with Client(rig.gateway_urls, API_KEY, patience=0.2) as client:
        test = LoadTest(client, workload)
        running = asyncio.create_task(test.run())
        await eventually(lambda: test.tally.tables_started)
        await gateway.drain()
        result = await running
    assert (result.stalled_tables, result.unaudited_tables) == (1, 1)
    assert any("can't reach the gateway" in cause for cause in result.error_causes)


async def test_fallbacks_are_counted_by_cause(rig):
    client = await rig.everything(games=())
    result = await run_until(client, thulla(seconds=100), lambda t: t.fallbacks_by_cause)
    assert result.fallback_causes == {"no_worker": result.fallback_moves}
    assert Limits().broken_by(result) == []
    assert "fallback_moves" in Limits(max_fallbacks=0).broken_by(result)[0]


async def test_a_full_target_shows_as_errors(rig):
    client = await rig.everything(max_tables=1)
    result = await run_until(client, thulla(seconds=100, pace_ms=500), lambda t: t.errors)
    assert all(cause.startswith("creating a table") for cause in result.error_causes)
    assert "errors" in Limits().broken_by(result)[0]
    assert Limits(max_errors=result.errors).broken_by(result) == []


async def test_a_level_that_the_target_lacks_ends_the_run_and_leaves_nothing(rig):
    test = LoadTest(await rig.everything(), thulla(levels=("hard", "wizard"), seconds=100))
    with pytest.raises(Refused, match="wizard"):
        await test.run()
    assert await no_table_is_live(rig)


async def test_tables_are_shared_among_the_levels(rig, monkeypatch):
    create_table, ordered = Client.create_table, Counter()

    async def counting(client, order):
        ordered[order.bots[0]] += 1
        return await create_table(client, order)

    monkeypatch.setattr(Client, "create_table", counting)
    workload = thulla(levels=("easy", "hard"), tables=4, seconds=100, pace_ms=9000, ramp_seconds=0)
    await run_until(await rig.everything(), workload, lambda t: t.tables_started == 4)
    assert ordered == {"easy": 2, "hard": 2}
