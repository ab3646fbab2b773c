"""A fault in the coordinator, or in what it finds stored, costs nobody their match."""

import asyncio
import time

import msgspec
import pytest
from structlog.testing import capture_logs

from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Player, Refused
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.dealer_api.client import DealerClient
from emptyseat.games.verify import mismatches
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.gateway.people import friends, token, wire
from tests.rig import bot_table, eventually, finished_record

BOTS = bot_table("easy", "easy", "easy", feed="f")


@pytest.mark.parametrize(
    ("part", "method"),
    [(Feeds, "tell"), (DealerClient, "shuffles"), (DealerClient, "close_and_reveal")],
)
async def test_a_table_is_read_again_after_a_crash_that_is_not_its_games(
    rig, monkeypatch, part, method
):
    sound = getattr(part, method)

    def crash_once(*_):
        monkeypatch.setattr(part, method, sound)
        raise RuntimeError

    monkeypatch.setattr(part, method, crash_once)
    client = await rig.everything()
    with capture_logs() as logs:
        record = await finished_record(client, (await client.create_table(BOTS)).table.id)
    assert (record.closed, mismatches(record)) == (None, [])
    assert [log["event"] for log in logs].count("table_crashed") == 1


async def test_a_table_that_keeps_crashing_is_set_aside_and_plays_on_once_mended(rig, monkeypatch):
    client = await all_but_a_coordinator(rig)
    with monkeypatch.context() as broken:
        broken.setattr(DealerClient, "shuffles", None)
        async with rig.new_coordinator() as owner:
            table = (await client.create_table(BOTS)).table
            await eventually(lambda: metric(owner, "set_aside_tables") == 1, timeout=10)
    await rig.coordinator()
    assert (await finished_record(client, table.id)).closed is None


async def test_a_corrupt_live_key_does_not_hide_a_sound_archive(rig):
    client = await rig.everything()
    table = (await client.create_table(BOTS)).table
    record = await finished_record(client, table.id)
    live = Bucket(await rig.bus(), "tables")
    await live.put(live_key(table.id), b"\xff", ABSENT)
    assert await client.record(table.id) == record
    assert await live.keys() == []


async def test_tables_go_on_after_a_handover_from_a_machine_whose_clock_is_ahead(rig):
    client = await all_but_a_coordinator(rig)
    live = Bucket(await rig.bus(), "tables")

    async def dealt(key):
        return b"shuffles" in (await live.get(key)).value

    async with rig.new_coordinator():
        playing = (await client.create_table(bot_table(*["easy"] * 3, pace_ms=60_000))).table
        waiting = (await client.create_table(friends(bots=2))).table
        await eventually(lambda: dealt(live_key(playing.id)))
    ahead = time.time() + 3600
    lobby = {"closes_at": ahead + 600, "bots_at": ahead + 0.1}
    for table, times in ((playing, {}), (waiting, {"lobby": lobby})):
        value, revision = await live.get(live_key(table.id))
        stored = msgspec.json.decode(value.replace(b'"pace_ms":60000', b'"pace_ms":1'))
        stored |= {"stepped_at": ahead, **times}
        await live.put(live_key(table.id), msgspec.json.encode(stored), revision)
    await rig.coordinator()

    async def bots_have_sat_down():
        return None not in (await client.table(waiting.id)).seats

    assert (await finished_record(client, playing.id, timeout=20)).closed is None
    await eventually(bots_have_sat_down, timeout=10)


async def test_a_player_who_is_removed_from_a_lobby_is_told_by_the_table_itself(rig):
    client, heard = await rig.everything(games=()), asyncio.Queue()
    table = (await client.create_table(friends())).table
    guest = await client.join(table.code, Player(id="bo"))
    async with wire(rig.gateway_urls[0], token(guest)) as socket:
        await socket.next("update")
        await (await rig.bus()).serve(f"views.{table.id}.1", heard.put)
        await client.remove_player(table.id, "bo")
        assert await socket.last_words() == ("unauthorized", 1008)
    assert heard.qsize() == 1, "the gateway had to find out by asking"
    with pytest.raises(Refused, match="no seat"):
        await client.ticket(table.id, "bo")
