import asyncio

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.archiver import matches
from emptyseat.archiver.forms import form_key
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import NewTable, Player
from emptyseat.coordinator.table.messages import AskShuffle
from emptyseat.games import find_game
from tests.archiver.helpers import every_row, keys_become, leave_in_nats, listed, sql
from tests.coordinator.room import Room
from tests.rig import eventually
from tests.support import ROOT

WIN, LOSS = [7, 0], [0, 7]


def ended(game, people, scores, name="t", at=1000):
    stored = Room.playing(game, people, seats=len(scores)).stored
    rules = find_game(game)
    for number, verdict in enumerate(rules.verdicts(scores)):
        stored.seat(number).outcome, stored.seat(number).side = verdict, rules.side(number)
    stored.id, stored.scores = subjects.key_for(name), scores
    stored.stage, stored.ended_at = "finished", at
    return stored


def steps(stored):
    players = {form_key(player, stored.game): player for player in stored.player_ids()}
    return {players[each.form_key]: 4 * each.step for each in matches.row_of(stored).form_changes}


async def finish(rig, *tables):
    await leave_in_nats(rig, [(table.id, msgspec.json.encode(table)) for table in tables])


async def old_bucket(rig, values):
    bucket = Bucket(await rig.bus(), "forms")
    await bucket.open(1)
    for key, value in values.items():
        await bucket.put(key, value, ABSENT)
    return bucket


def old_form(form, *tables):
    stored = {"version": 1, "form": form, "counted": [table.id for table in tables]}
    return {form_key("p0", "carrom"): msgspec.json.encode(stored)}


@pytest.mark.parametrize(
    ("game", "people", "scores", "expected"),
    [
        ("thulla", 2, [0, -1, 0], {"p0": 1, "p1": -1}),
        ("euchre", 1, [10, 9, 10, 9], {"p0": 1}),
        ("tarot", 2, [-30, 90, -30, -30], {"p0": -1, "p1": 1}),
        ("carrom", 1, [0, 7], {"p0": -1}),
        pytest.param("carrom", 1, [5, 5], {}, id="a draw"),
        pytest.param("carrom", 2, [0, 7], {}, id="no bots"),
        pytest.param("euchre", 3, [10, 9, 10, 9], {"p0": 1, "p2": 1}, id="a bot for a partner"),
    ],
)
def test_only_wins_and_losses_against_bots_count(game, people, scores, expected):
    assert steps(ended(game, people, scores)) == expected


@pytest.mark.parametrize(("people", "asked"), [(1, True), (3, True), (4, False)])
def test_form_is_read_only_for_a_table_that_seats_a_bot(people, asked):
    effects = Room.playing(people=people).effects
    assert [each.with_form for each in effects if isinstance(each, AskShuffle)] == [asked]


def test_neither_a_forfeit_nor_leaving_dodges_a_loss():
    room = Room.playing(people=2)
    room.say(0, says.GiveUp())
    room.say(1, says.Leave())
    room.stored.scores = [9, 0, 9, 0]
    assert steps(room.stored) == {"p0": -1, "p1": -1}


def test_a_table_without_adaptive_form_changes_none():
    stored = ended("carrom", 1, WIN)
    stored.settings = msgspec.structs.replace(stored.settings, adaptive_form=False)
    assert steps(stored) == {}


async def test_form_moves_a_quarter_once_a_match_and_stays_within_one(rig, database):
    client = await rig.everything(games=())
    await rig.archiver(database, grace_seconds=0)
    seen = []
    for name, scores in zip("aabcdef", [WIN] * 6 + [LOSS], strict=True):
        await finish(rig, ended("carrom", 1, scores, name))
        seen.append(await client.form("p0", "carrom"))
        await keys_become(rig, "finished", [])
    assert seen == [0.25, 0.25, 0.5, 0.75, 1, 1, 0.75]
    assert await client.form("p0", "euchre") == 0


async def test_with_no_archiver_a_form_is_0_and_a_silent_one_holds_up_no_deal(rig):
    client = await rig.everything(games=())
    assert await client.form("asha", "carrom") == 0
    seated = await client.create_table(
        NewTable(game="euchre", host=Player(id="a"), bots=["easy"] * 3)
    )
    asked = []
    await (await rig.bus()).serve(subjects.ARCHIVE, asked.append)
    async with client.seat(seated.tickets[0].token) as seat:
        await seat.ready()
        await eventually(lambda: seat.latest.view)
    assert any(b"read_forms" in each.data for each in asked)


async def test_forms_of_version_1_move_to_the_database_and_their_bucket_goes(rig, database):
    client = await rig.everything(games=())
    sample = (ROOT / "tests/formats/form-v1.json").read_bytes()
    others = {form_key(f"p{n}", "euchre"): sample for n in range(300)}
    bucket = await old_bucket(rig, {"bad": b"{", **others, "4ff635f2e6faa1a487bd6ce9": sample})
    await asyncio.gather(*(rig.archiver(database, grace_seconds=0) for _ in range(2)))
    assert 0.25 in [await client.form(player, "euchre") for player in ("asha", "bilal")]
    assert {await client.form(player, "euchre") for player in ("p0", "p299")} == {0.25}

    async def gone():
        return await bucket.usage() == (0, 0)

    await eventually(gone)


@pytest.mark.parametrize("counted", [2, 20])
async def test_a_match_that_a_moved_form_holds_is_not_counted_again(rig, database, counted):
    client = await rig.everything(games=())
    tables = [ended("carrom", 1, WIN, str(n)) for n in range(counted)]
    await old_bucket(rig, old_form(0.5, *tables[-16:]))
    await finish(rig, *tables, ended("carrom", 1, LOSS, "since", at=4e9))
    await rig.archiver(database)
    await listed(client, counted + 1)
    assert await client.form("p0", "carrom") == 0.25


async def test_an_erased_form_that_nats_brought_back_is_not_moved(rig, database):
    client = await rig.everything(games=())
    await finish(rig, table := ended("thulla", 2, [0, 0, -1]))
    async with rig.new_archiver(database):
        assert await client.erase_player("p0") == 1
    with sql(database) as connection:  # As it was before there were forms in it.
        connection.exec_driver_sql("DELETE FROM forms")
    [value] = old_form(0.5, table).values()
    await old_bucket(rig, {form_key(player, "thulla"): value for player in ("p0", "p1")})
    await rig.archiver(database)
    assert [await client.form(player, "thulla") for player in ("p0", "p1")] == [0, 0.5]


async def test_a_moved_form_is_erased_for_good(rig, database):
    client = await rig.everything(games=())
    bucket = await old_bucket(rig, old_form(0.25))
    async with rig.new_archiver(database):
        assert await client.form("p0", "carrom") == 0.25
        await client.erase_player("p0")
    assert await bucket.usage() == (0, 0)
    await old_bucket(rig, old_form(0.25))  # As a restore of NATS does.
    await rig.archiver(database)
    assert form_key("p0", "carrom") not in every_row(database)
