"""The seed of a table that was never stored is deleted, and no other is."""

import asyncio

import pytest

from emptyseat import dealing
from emptyseat.bus import subjects
from emptyseat.bus.bucket import Bucket
from emptyseat.client import Refused
from emptyseat.coordinator.hosting import unused_seeds
from emptyseat.coordinator.players.invites import Invites
from emptyseat.dealer import seeds as dealers_seeds
from emptyseat.dealer.seeds import Seeds
from tests.archiver.helpers import keys_become, lobby

SALT = dealing.table_salt([b"", b""])


@pytest.fixture
async def seeds(rig):
    await (seeds := Seeds(await rig.bus())).open_buckets(1, 3600)
    return seeds


async def test_a_failed_create_leaves_no_seed_and_a_waiting_lobby_keeps_its_own(
    rig, seeds, monkeypatch
):
    async def no_code(*_, **__):
        raise Refused("conflict", "no code")

    monkeypatch.setattr(unused_seeds, "SWEEP_SECONDS", 0.02)
    client = await rig.everything(games=())
    waiting = (await client.create_table(lobby())).table.id
    await seeds.open("not-a-table")
    monkeypatch.setattr(Invites, "issue", no_code)
    with pytest.raises(Refused, match="no code"):
        await client.create_table(lobby(request_id="fails"))
    kept = sorted([waiting, "not-a-table"])
    assert len(await Bucket(await rig.bus(), "seeds").keys()) == 3
    monkeypatch.setattr(dealers_seeds, "UNUSED_SECONDS", 0)
    await keys_become(rig, "seeds", kept)


async def test_a_young_seed_is_not_listed(seeds):
    await seeds.open("match")
    assert await seeds.unused(0) == []


@pytest.mark.parametrize("use", ["opened again", "dealt from"])
async def test_a_seed_that_is_used_after_it_was_listed_stays(seeds, monkeypatch, use):
    monkeypatch.setattr(dealers_seeds, "UNUSED_SECONDS", -60)
    commitment = await seeds.open("match")
    [listed] = await seeds.unused(0)
    await (seeds.open("match") if use == "opened again" else seeds.bind("match", SALT))
    await seeds.discard("match", listed.revision)
    assert await seeds.open("match") == commitment


async def test_a_seed_that_was_dealt_from_stays_even_at_its_latest_revision(rig, seeds):
    commitment = await seeds.open("match")
    await seeds.bind("match", SALT)
    await seeds.discard("match", (await Bucket(await rig.bus(), "seeds").get("match")).revision)
    assert await seeds.open("match") == commitment


async def test_an_open_that_races_a_discard_commits_to_the_seed_that_is_kept(seeds, monkeypatch):
    monkeypatch.setattr(dealers_seeds, "UNUSED_SECONDS", -60)
    await asyncio.gather(*(seeds.open(subjects.key_for(str(n))) for n in range(20)))

    async def race(listed, turns):
        async def discard():
            for _ in range(turns):
                await seeds.seating(listed.key, 2)
            await seeds.discard(listed.key, listed.revision)

        commitment, _ = await asyncio.gather(seeds.open(listed.key), discard())
        assert await seeds.open(listed.key) == commitment

    for number, listed in enumerate(await seeds.unused(0)):
        await race(listed, number % 4)
