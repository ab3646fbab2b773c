"""Tables of bots, from creation to the reveal."""

import asyncio

import msgspec
import pytest

from emptyseat.api.seat import Update
from emptyseat.bots import bots_of
from emptyseat.builtin.thulla.rules import ThullaState
from emptyseat.bus.bucket import Bucket
from emptyseat.client import Player, QuickMatch, Refused
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.games import find_game, game_names, replay
from emptyseat.games.verify import mismatches
from emptyseat.stored.table import read_table
from tests.rig import bot_table, eventually, finished_record

LATENCIES = "emptyseat_move_latency_seconds_count"


@pytest.mark.parametrize("game", game_names())
async def test_a_table_plays_to_a_verified_end(rig, game):
    client = await rig.everything(games=[game])
    level = list(bots_of(game))[1]
    order = bot_table(*[level] * find_game(game).usual_seats, game=game)
    table = (await client.create_table(order)).table
    record = await finished_record(client, table.id)
    assert (record.closed, mismatches(record, bytes.fromhex(table.commitment))) == (None, [])
    assert rig.readings().total(LATENCIES, game=game, level=level) == len(record.moves)


async def test_draws_in_mid_game_come_from_the_dealer_too(rig):
    client = await rig.everything()
    order = bot_table(*["easy"] * 6, options={"empty_lead": "draw"})

    async def a_match_with_a_draw():
        table = (await client.create_table(order)).table
        record = await finished_record(client, table.id)
        assert mismatches(record, bytes.fromhex(table.commitment)) == []
        return len(replay(record).shuffles) > 1

    await eventually(a_match_with_a_draw)


async def test_each_seats_subject_gets_its_own_view_and_only_once_it_is_stored(rig):
    client, bus = await rig.everything(), await rig.bus()
    tables, seen, unstored = Bucket(bus, "tables"), [], []

    async def on_update(message):
        update = msgspec.json.decode(message.data, type=Update)
        if entry := await tables.get(live_key(update.table.id)):
            stored = read_table(entry.value, update.table.id)
            if len(stored.moves) < update.table.turn:
                unstored.append(update.table.turn)
        seen.append((message.subject, update))

    await bus.serve("views.>", on_update)
    table = (await client.create_table(bot_table("hard", "easy", "medium", watch=True))).table
    await eventually(lambda: sum(update.record is not None for _, update in seen) == 3)
    true_views = {}

    def note(match):
        for seat in range(3):
            view = msgspec.json.decode(msgspec.json.encode(match.state.view(seat)))
            true_views[f"views.{table.id}.{seat}", len(match.moves)] = view

    replay(seen[-1][1].record, note)
    assert {(subject, u.table.turn): u.view for subject, u in seen if u.view} == true_views
    assert unstored == []


@pytest.mark.parametrize("method", ["play", "view", "legal", "shuffled"])
async def test_a_crash_in_one_tables_rules_closes_it_and_spares_the_others(
    rig, monkeypatch, method
):
    sound = getattr(ThullaState, method)

    def unsound_at_five_seats(state, *args):
        if state.seats == 5:
            raise RuntimeError(state.hands)
        return sound(state, *args)

    monkeypatch.setattr(ThullaState, method, unsound_at_five_seats)
    client = await rig.everything()
    created = [await client.create_table(bot_table(*["hard"] * seats)) for seats in (4, 5, 6)]
    records = await asyncio.gather(*(finished_record(client, each.table.id) for each in created))
    assert [record.closed for record in records] == [None, "rules_error", None]
    assert rig.readings().total("emptyseat_tables_ended_total", reason="rules_error") == 1


async def test_a_game_that_crashes_as_its_table_is_set_refuses_the_request(rig, monkeypatch):
    client = await rig.everything(games=())
    order = bot_table("easy", "easy", "easy")
    search = QuickMatch(game="thulla", player=Player(id="asha"))
    for method in ("start", "dealing", "side", "opponents"):
        with monkeypatch.context() as patch:
            patch.setattr(type(find_game("thulla")), method, None)
            for asking in (client.create_table(order), client.quick_match(search)):
                with pytest.raises(Refused, match="game's own code raised TypeError") as refused:
                    await asking
                assert refused.value.code == "failed"
    assert await Bucket(await rig.bus(), "tables").keys() == []
