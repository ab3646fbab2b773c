"""A table that is set aside is listed, can be ended with a void result, and hides nobody."""

import json

import pytest

from emptyseat.bus.bucket import Bucket
from emptyseat.client import Player, Refused
from emptyseat.coordinator.hosting.store import live_key
from emptyseat.games.verify import mismatches
from tests.archiver.helpers import listed, lobby
from tests.archiver.test_erasure import HER, traces
from tests.faults.in_process import all_but_a_coordinator, metric
from tests.rig import eventually

STAKE = {"stake": 50}
BOTH = [HER.id, "bilal"]


def changed(**changes):
    return lambda value: json.dumps(json.loads(value) | changes).encode()


def seats_changed(value):
    return value.replace(b'"stay"', b'"a_newer_key":1,"status":"asleep","stay"')


async def set_aside_table(rig, tmp_path, damage):
    """Returns a client, the coordinator, the table's id and its stored bytes."""
    client, live = await all_but_a_coordinator(rig), Bucket(await rig.bus(), "tables")
    async with rig.new_coordinator():
        table = (await client.create_table(lobby(HER.id, HER.name, metadata=STAKE))).table
        await client.join(table.code, Player(id="bilal"))
    sound = await live.get(live_key(table.id))
    await live.put(live_key(table.id), value := damage(sound.value), sound.revision)
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db")
    return client, await rig.coordinator(), table.id, value


@pytest.mark.parametrize(
    ("damage", "players", "metadata"),
    [
        (changed(version=99, a_newer_key=1, settings={"newer": 1}), BOTH, STAKE),
        (changed(game="a newer game", created_at=1e300), BOTH, STAKE),
        (seats_changed, BOTH, STAKE),
        (lambda value: value[:-20], BOTH, STAKE),
        (lambda value: value.replace(b'"seats":[', b'"seats":[\xff'), BOTH, STAKE),
        (changed(id="another table's"), [], None),
        (lambda value: b"[" * 10_000, [], None),
    ],
    ids=["newer", "no game", "newer seats", "cut short", "bad byte", "misplaced", "junk"],
)
async def test_it_is_listed_and_closing_it_gives_a_void_result(
    rig, tmp_path, damage, players, metadata
):
    client, owner, table_id, value = await set_aside_table(rig, tmp_path, damage)
    [shown] = (await client.live_tables()).tables
    assert (shown.id, bool(shown.set_aside)) == (table_id, True)
    assert [seat.player_id for seat in shown.seats if seat] == players
    closed = await client.close_table(table_id)
    assert [seat.outcome for seat in closed.seats if seat] == ["void"] * len(players)
    [result] = await listed(client, 1)
    assert (result.table, result.closed, result.metadata) == (table_id, "set_aside", metadata)
    assert [(seat.player_id, seat.outcome) for seat in result.seats] == [
        (each, "void") for each in players
    ]
    assert (await client.close_table(table_id)).stage == "finished"
    assert ((await client.live_tables()).tables, metric(owner, "set_aside_tables")) == ([], 0)
    assert (await Bucket(await rig.bus(), "voided").get(table_id)).value == value


async def test_it_can_be_found_among_the_others_and_its_seed_is_revealed(rig, tmp_path):
    client, _, table_id, _ = await set_aside_table(rig, tmp_path, changed(version=99))
    await client.create_table(lobby("chitra"))
    for found in (
        (await client.live_tables(set_aside=True)).tables,
        (await client.player_tables("bilal")).live,
    ):
        assert [table.id for table in found] == [table_id]
    assert (await client.live_tables(game="thulla")).tables == []
    await client.close_table(table_id)
    assert mismatches(await client.record(table_id)) == []


@pytest.mark.parametrize("damage", [changed(version=99), changed(id="another table's")])
async def test_an_erasure_is_not_done_until_it_is_closed(rig, tmp_path, damage):
    client, owner, table_id, _ = await set_aside_table(rig, tmp_path, damage)
    await eventually(lambda: metric(owner, "set_aside_tables") == 1)
    assert await client.erase_player("a stranger") == 0
    with pytest.raises(Refused, match=table_id) as refusal:
        await client.erase_player(HER.id)
    assert refusal.value.code == "set_aside"
    await client.close_table(table_id)
    await client.erase_player(HER.id)
    assert await traces(rig, f"sqlite:///{tmp_path}/archive.db") == []
