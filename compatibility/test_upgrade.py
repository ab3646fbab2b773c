"""What a release stored opens whole, and its services and programs work beside today's."""

import asyncio
import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from compatibility.builds import TODAY, Failed
from compatibility.servers import Deployment, up
from emptyseat.analysis.bot_check import check_bots
from emptyseat.client import Client, Refused
from emptyseat.games.verify import mismatches
from tests.archiver.helpers import listed
from tests.faults.crowd import PATIENCE_SECONDS, crowd_in_mid_game
from tests.rig import bot_table, finished_record


def verify(release, table, salt, file):
    seen = table["seen"]
    proofs = ["--commitment", seen["table"]["commitment"], "--seat-salt", f"{seen['seat']}={salt}"]
    return json.loads(release.emptyseat("verify", file, *proofs, "--json"))


def test_today_opens_the_releases_tables_and_its_client_finishes_and_verifies_them(
    release, stored, tmp_path
):
    shutil.copytree(stored.folder, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "record.json"
    with up(TODAY, tmp_path) as stack:
        release.program("studio", "finish", tmp_path, env=stack.env)
        for table in stored.tables:
            file.write_text(TODAY.emptyseat("export", table["seen"]["table"]["id"], env=stack.env))
            assert verify(release, table, stored.salt, file)["fair"]

    file.write_text(json.dumps(json.loads(file.read_text()) | {"a_new_key": 1}))
    with pytest.raises(Failed, match="a_new_key"):
        verify(release, table, stored.salt, file)


def test_tables_that_are_lost_are_noticed(release, stored, tmp_path):
    shutil.copytree(stored.folder, tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "data/nats-0")
    with up(TODAY, tmp_path) as stack, pytest.raises(Failed, match=r"AssertionError|Refused"):
        release.program("studio", "finish", tmp_path, env=stack.env)


@pytest.mark.parametrize(
    "upgraded", [["coordinator"], ["dealer", "worker", "gateway"]], ids="+".join
)
def test_tables_are_finished_halfway_through_an_upgrade(release, stored, upgraded, tmp_path):
    games = sorted({table["game"] for table in stored.tables})
    with closing(Deployment(release, games, tmp_path)) as deployment:
        deployment.run(release, "nats", "dealer", "coordinator", "worker", "gateway")
        release.program("studio", "store", tmp_path, env=deployment.env)
        deployment.run(TODAY, "nats")
        deployment.run(TODAY, *upgraded)
        release.program("studio", "finish", tmp_path, env=deployment.env)


def test_the_documented_upgrade_under_play_leaves_every_table_in_the_archive(release, tmp_path):
    games = ["euchre", "thulla"]
    # Processes die with the thread that started them, so one thread starts them all.
    with (
        ThreadPoolExecutor(1) as operator,
        closing(Deployment(release, games, tmp_path)) as deployment,
    ):

        async def run(build, *services):
            await asyncio.wrap_future(operator.submit(deployment.run, build, *services))

        async def upgrade():
            await run(release, "nats", "dealer", "coordinator", "worker", "gateway")
            address, key = (deployment.env[f"EMPTYSEAT_{name}"] for name in ("CONNECT", "API_KEY"))
            async with Client(address, key, PATIENCE_SECONDS) as client:
                old = (await client.create_table(bot_table("easy", "easy", "easy"))).table.id
                record = await finished_record(client, old)
                with pytest.raises(Refused, match="can't export a table's bots"):
                    await client.record(old, bots=True)
                async with crowd_in_mid_game(client, games) as crowd:
                    for step in (["nats"], ["coordinator"], ["dealer", "worker", "gateway"]):
                        began = time.monotonic()
                        await run(TODAY, *step)
                        await crowd.play_a_spell()
                        print(
                            f"{', '.join(step)}: played on after {time.monotonic() - began:.1f} s"
                        )
                    await run(TODAY, "archiver")
                results = await listed(client, 3)
                assert sorted(result.table for result in results) == sorted([old, *crowd.diaries])
                assert (await client.record(old), mismatches(record)) == (record, [])
                checks = [check_bots(await client.record(t, bots=True)) for t in crowd.diaries]
                outcomes = {each for c in checks for seat in c.by_seat.values() for each in seat}
                assert outcomes - {"fallback"} == {"other_version", "same"}

        asyncio.run(upgrade())
