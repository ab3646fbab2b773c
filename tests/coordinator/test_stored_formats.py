"""What a release stored opens whole in every later one. Never edit a sample: add another."""

import json

import msgspec
import pytest

from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Player, QuickMatch, Refused
from emptyseat.coordinator.cluster.roster import read_roster
from emptyseat.coordinator.players.searches import Searches
from emptyseat.games.verify import mismatches
from tests.rig import finished_record
from tests.support import ROOT

TABLE = "0095feef356b149cc2e5f057"


def sample(name, version=1):
    return (ROOT / f"tests/formats/{name}-v{version}.json").read_bytes()


async def store(rig, bucket, key, value):
    """The keys are written out, because they are part of the format."""
    await Bucket(await rig.bus(), bucket).save(key, value, ABSENT)


@pytest.mark.parametrize("version", [1, 2])
def test_a_roster_of_any_version_opens(version):
    roster = read_roster(sample("roster", version))
    [member] = roster.members
    assert len(roster.shards_of(member)) == 64


async def test_a_live_table_of_version_1_is_played_to_its_end(rig):
    client = await rig.everything(games=())
    seed = bytes.fromhex(json.loads(sample("finished-table"))["seed"])
    await store(rig, "seeds", TABLE, msgspec.json.encode({"version": 1, "seed": seed}))
    nobody_waited_for = sample("table").replace(b'"hold_seconds":3600.0', b'"hold_seconds":0.05')
    await store(rig, "tables", f"47.{TABLE}", nobody_waited_for)
    record = await finished_record(client, TABLE)
    assert record.moves[:10] == json.loads(sample("table"))["moves"]
    assert (record.closed, mismatches(record)) == (None, [])


async def test_a_finished_table_and_an_invite_of_version_1_are_served(rig):
    client = await rig.everything(games=())
    await store(rig, "finished", TABLE, sample("finished-table"))
    await store(rig, "invites", "PH3MC3", sample("invite"))
    record = await client.record(TABLE)
    assert (len(record.moves), mismatches(record)) == (88, [])
    with pytest.raises(Refused, match="the table is over"):
        await client.join("PH3MC3", Player(id="late"))


async def test_a_search_of_version_1_still_says_whom_it_avoids(rig):
    await rig.everything(games=())
    await store(rig, "placements", "player.5cdfe7ec901d4a22d860886c", sample("search"))
    search = (await Searches(await rig.bus()).last("bilal")).search
    assert (search.table, search.avoids("asha"), search.avoids("dev")) == (TABLE, True, False)


async def test_a_placement_of_version_1_answers_a_repeated_quick_match(rig):
    client = await rig.everything(games=())
    await store(rig, "finished", TABLE, sample("finished-table"))
    await store(rig, "placements", "71bd31712e4eff7efe06c298", sample("placement"))
    repeat = QuickMatch(game="euchre", player=Player(id="bilal"), request_id="first")
    seated = await client.quick_match(repeat)
    assert (seated.table.id, seated.tickets[0].seat) == (TABLE, 1)
