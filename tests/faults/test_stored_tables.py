"""What is stored: its damage, its limit and its retention."""

import json
from contextlib import AsyncExitStack

import pytest
from structlog.testing import capture_logs

from emptyseat import dealing
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import NewTable, Player, Refused
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.coordinator.table.policy import Policy
from emptyseat.dealer.seeds import SeedRefused, Seeds
from emptyseat.games.verify import mismatches
from tests.faults.crowd import crowd_in_mid_game
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.rig import bot_table, eventually, finished_record

BOTS = ("easy", "easy", "easy")
SLOW = bot_table(*BOTS, pace_ms=60_000)


def neighbours(table_id):
    """Other ids in the same shard."""
    ids = (subjects.key_for(str(number)) for number in range(100_000))
    return (each for each in ids if subjects.shard_of(each) == subjects.shard_of(table_id))


def damaged_copies(value):
    sound = json.loads(value)
    ids = neighbours(sound["id"])
    changes = [
        {"version": 99},
        {"a_newer_key": 1},
        {"id": sound["id"]},
        {"seats": [None] * 4},
        {"stage": "finished"},
        {"game": "a newer game", "shuffles": []},
        {"shuffles": [], "moves": ["AS"]},
        {},  # The dealer has no seed for it.
    ]
    copies = {next(ids): junk for junk in (b"", b"\xff\x00", value[:-20], b"[" * 10_000)}
    for table_id, change in zip(ids, changes, strict=False):
        copies[table_id] = json.dumps({**sound, "id": table_id, **change}).encode()
    return copies


async def test_unreadable_tables_are_set_aside_untouched_and_their_shard_resumes(rig):
    client = await all_but_a_coordinator(rig)
    live = Bucket(await rig.bus(), "tables")
    async with AsyncExitStack() as first_owner:
        await first_owner.enter_async_context(rig.new_coordinator())
        async with crowd_in_mid_game(client, ["thulla"]) as crowd:
            await first_owner.aclose()
            [sound_id] = crowd.diaries
            copies = damaged_copies((await live.get(live_key(sound_id))).value)
            stored = {
                each: (value, await live.put(live_key(each), value, ABSENT))
                for each, value in copies.items()
            }
            with capture_logs() as logs:
                heir = await rig.coordinator()
                await eventually(lambda: metric(heir, "set_aside_tables") == len(copies))
    assert {log["table"] for log in logs if log["event"] == "table_set_aside"} == copies.keys()
    for table_id, entry in stored.items():
        with pytest.raises(Refused) as refusal:
            await client.table(table_id)
        assert refusal.value.code == "set_aside"
        assert await live.get(live_key(table_id)) == entry


async def test_a_table_that_is_mended_resumes_with_nobody_asking(rig):
    client = await all_but_a_coordinator(rig)
    live = Bucket(await rig.bus(), "tables")
    async with rig.new_coordinator():
        key = live_key((await client.create_table(SLOW)).table.id)
    sound = await live.get(key)
    revision = await live.put(key, b"damaged", sound.revision)
    heir = await rig.coordinator(sweep_seconds=1)
    await eventually(lambda: metric(heir, "set_aside_tables") == 1)
    await live.put(key, sound.value.replace(b'"pace_ms":60000', b'"pace_ms":0'), revision)
    await eventually(lambda: metric(heir, "tables_ended_total") == 1)
    assert metric(heir, "set_aside_tables") == 0


@pytest.mark.parametrize("value", [b"\xff", b'{"version": 2, "table": "elsewhere"}'])
async def test_an_unreadable_invite_is_refused_clearly(rig, value):
    client = await rig.everything(games=())
    await Bucket(await rig.bus(), "invites").put("AAAAAA", value, ABSENT)
    with pytest.raises(Refused, match="the stored invite is corrupt"):
        await client.join("AAAAAA", Player(id="asha"))


async def test_a_seed_that_comes_back_after_its_match_closed_shuffles_no_more_and_is_revealed(rig):
    bus = await rig.bus()
    seeds, live = Seeds(bus), Bucket(bus, "seeds")
    await seeds.open_buckets(replicas=1, retention_seconds=3600)
    commitment = await seeds.open("match")
    unsalted = await live.get("match")
    await seeds.close("match")
    await live.put("match", unsalted.value, ABSENT)
    with pytest.raises(SeedRefused, match="closed"):
        await seeds.bind("match", salt=bytes(32))
    assert dealing.commitment(await seeds.reveal("match")) == commitment
    assert await live.get("match") is None


async def test_live_seeds_stop_expiring_where_an_earlier_release_had_them_expire(rig):
    live = Bucket(await rig.bus(), "seeds")
    await live.open(replicas=1, keep_seconds=30 * 24 * 3600)
    await rig.dealer()
    assert not (await live.status()).expires


async def test_at_its_limit_a_coordinator_refuses_new_tables_and_plays_its_own(rig):
    client = await rig.everything(max_tables=2)
    async with crowd_in_mid_game(client, ["thulla"] * 2):
        with pytest.raises(Refused, match="at its limit of 2 tables") as refusal:
            await client.create_table(SLOW)
        assert refusal.value.code == "at_capacity"
    assert (await client.create_table(SLOW)).table.stage == "playing"


async def test_tables_that_are_taken_over_are_never_refused(rig):
    client = await all_but_a_coordinator(rig)
    async with rig.new_coordinator():
        tables = [(await client.create_table(SLOW)).table for _ in range(3)]
    await rig.coordinator(max_tables=1)
    assert [(await client.table(each.id)).stage for each in tables] == ["playing"] * 3


async def test_finished_and_abandoned_tables_leave_memory_and_then_storage(rig):
    await rig.dealer(retention_seconds=3)
    owner = await rig.coordinator(retention_seconds=3, policy=Policy(lobby_seconds=0.2))
    await rig.gateway()
    client, bus = await rig.client(), await rig.bus()
    played = (await client.create_table(bot_table(*BOTS))).table
    assert mismatches(await finished_record(client, played.id)) == []
    abandoned = (await client.create_table(NewTable(game="thulla"))).table
    assert (await finished_record(client, abandoned.id)).closed == "abandoned"
    assert metric(owner, "live_tables") == 0

    async def nothing_is_stored():
        names = ("tables", "finished", "seeds", "closed-seeds")
        return not any([await Bucket(bus, name).keys() for name in names])

    await eventually(nothing_is_stored)
    with pytest.raises(Refused, match="past its retention"):
        await client.record(played.id)
