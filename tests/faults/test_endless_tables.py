"""No table grows until the server refuses it."""

import asyncio

import msgspec

from emptyseat.api.feed import MoveNote, Notes
from emptyseat.bus.bucket import Bucket
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.games import replay
from emptyseat.games.verify import mismatches
from tests.faults.in_process import all_but_a_coordinator
from tests.rig import bot_table, eventually, finished_record


async def test_a_table_is_closed_before_it_outgrows_the_servers_limit(rig):
    client = await all_but_a_coordinator(rig)
    live = Bucket(await rig.bus(), "tables")
    async with rig.new_coordinator():
        order = bot_table(*["easy"] * 3, pace_ms=60_000)
        key = live_key((await client.create_table(order)).table.id)
    value, revision = await live.get(key)
    table = msgspec.json.decode(value)
    table["origin"]["request"] = "x" * ((1 << 20) - len(value) - 1000)
    table["settings"]["pace_ms"] = 0
    await live.put(key, msgspec.json.encode(table), revision)
    await rig.coordinator()
    record = await finished_record(client, table["id"], timeout=20)
    assert (record.closed, mismatches(record)) == ("too_large", [])
    assert not replay(record).state.finished


async def test_a_feeds_batches_fit_the_servers_limit(rig):
    bus, heard = await rig.bus(), asyncio.Queue()
    await bus.serve("feeds.long", heard.put)
    feeds = Feeds(bus)
    for turn in range(500):
        feeds.tell("long", MoveNote(table="t", turn=turn, move="a plug-in's long move " * 200))
    feeds.flush()
    turns = []

    def all_have_come():
        while not heard.empty():
            batch = msgspec.json.decode(heard.get_nowait().data, type=Notes)
            turns.extend(note.turn for note in batch.notes)
        return len(turns) == 500

    await eventually(all_have_come, timeout=10)
    assert turns == list(range(500))
