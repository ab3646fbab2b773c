"""No table grows until the server refuses it."""

import asyncio

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.api.feed import MoveNote, Notes
from emptyseat.bus.bucket import Bucket
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.coordinator.table.rebuild import rebuild
from emptyseat.games import replay
from emptyseat.games.match import seeded
from emptyseat.games.verify import mismatches
from tests.coordinator.room import Room
from tests.faults.in_process import all_but_a_coordinator, coordinator
from tests.rig import bot_table, eventually, finished_record

MAY_ALL_PASS = [("tarot", {"hands": 3}), ("euchre", {"stick_the_dealer": False})]


def pass_until(room, rounds):
    while not room.stored.over and room.stored.rounds <= rounds:
        if room.stored.stage == "between_hands":
            for seat in room.claims:
                room.say(seat, says.Ready())
        elif room.mover is not None:
            room.say(room.mover, says.Move(turn=len(room.stored.moves), move="pass"))


@pytest.mark.parametrize(("game", "options"), MAY_ALL_PASS)
def test_fifty_void_deals_in_a_row_close_a_table(game, options):
    room = Room.playing(game, options=options)
    pass_until(room, rounds=60)
    assert (room.stored.closed, room.stored.rounds) == ("too_many_void_deals", 50)


@pytest.mark.parametrize(("game", "options"), MAY_ALL_PASS)
def test_a_hand_that_is_played_starts_the_count_again(game, options):
    room = Room.playing(game, options=options)
    pass_until(room, rounds=30)
    bid = next(move for move in room.table.match.state.legal() if move != "pass")
    room.say(room.mover, says.Move(turn=len(room.stored.moves), move=bid))
    room.play_the_hand()
    pass_until(room, rounds=100)
    assert (room.stored.closed, room.stored.rounds) == ("too_many_void_deals", 81)


def test_a_new_owner_goes_on_counting_void_deals():
    room = Room.playing("euchre", options={"stick_the_dealer": False})
    pass_until(room, rounds=30)
    shuffle = seeded(bytes(32), [])
    orders = [shuffle(*each) for each in enumerate(room.stored.shuffles)]
    assert rebuild(room.stored, orders).void_deals == 30


async def test_a_table_is_closed_before_it_outgrows_the_servers_limit(rig):
    client = await all_but_a_coordinator(rig)
    live = Bucket(await rig.bus(), "tables")
    async with coordinator(rig):
        order = bot_table(*["easy"] * 3, pace_ms=60_000)
        key = live_key((await client.create_table(order)).table.id)
    value, revision = await live.get(key)
    table = msgspec.json.decode(value)
    table["order"], table["settings"]["pace_ms"] = "x" * ((1 << 20) - len(value) - 200), 0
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
