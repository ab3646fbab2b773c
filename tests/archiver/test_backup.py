"""Runs the commands of "Backup and restore", as the page gives them."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

from emptyseat.client import Client
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.local import Plan, Stack
from tests.archiver.helpers import all_results, closed_table, keys_become, listed, lobby
from tests.support import ROOT

PAGE = (ROOT / "docs/archive.md").read_text()
COMMANDS = re.findall(r"```sh\n(.*?)```", PAGE.partition("## Backup and restore")[2], re.DOTALL)
PG_DUMP, PG_RESTORE, SQLITE_COPY, SQLITE_RESTORE, NATS_COPY, NATS_RESTORE = COMMANDS


async def sh(command, **variables):
    env = os.environ | {name: str(value) for name, value in variables.items()}
    shell = await asyncio.create_subprocess_shell(command, env=env)
    assert await shell.wait() == 0


async def test_a_restored_database_is_refilled_from_nats_and_cursors_hold(rig, database, tmp_path):
    (backup := tmp_path / "backup").mkdir()
    places = {"BACKUP": backup, "DIR": tmp_path, "EMPTYSEAT_DATABASE": database}
    if database.startswith("sqlite"):
        back_up, restore, programs = SQLITE_COPY, SQLITE_RESTORE, Path(sys.executable).parent
    else:
        from tests import postgresql

        back_up, restore, programs = PG_DUMP, PG_RESTORE, postgresql.programs()
    places["PATH"] = f"{programs}{os.pathsep}{os.defpath}"

    client = await rig.everything(games=())
    async with rig.new_archiver(database, grace_seconds=0):
        before = await closed_table(client)
        await keys_become(rig, "finished", [])
        await sh(back_up, **places)
    async with rig.new_archiver(database):
        since = await closed_table(client)
        await listed(client, 2)
        cursor = (await client.results()).next
    await sh(restore, **places)

    await rig.archiver(database, grace_seconds=0)
    await keys_become(rig, "finished", [])
    after = await closed_table(client)
    assert [result.table for result in await listed(client, 3)] == [before, since, after]
    assert [result.table for result in await all_results(client, cursor)] == [since, after]
    assert mismatches(await client.record(before)) == []


@pytest.mark.chaos
async def test_restored_nats_has_its_live_tables_less_those_archived_since(tmp_path):
    places = {"BACKUP": tmp_path, "STORE_DIR": tmp_path / "data/nats-0"}
    plan = Plan(games=[], archivers=1, data=tmp_path / "data")
    async with Stack(plan) as stack, Client(stack.gateway_urls, stack.api_key) as client:
        live, ended = [(await client.create_table(lobby())).table.id for _ in range(2)]
        await stack.processes["nats-0"].stop()
        await sh(NATS_COPY, **places)
        stack.processes["nats-0"].start()
        await client.close_table(ended)
        await listed(client, 1)
    await sh(NATS_RESTORE, **places)

    plan = Plan(games=[], archivers=1, coordinators=0, data=plan.data)
    async with Stack(plan) as stack, Client(stack.gateway_urls, stack.api_key) as client:
        await stack.add_coordinator().ready()
        assert [table.id for table in (await client.live_tables()).tables] == [live]
        await client.close_table(live)
        assert [result.table for result in await listed(client, 2)] == [ended, live]
        assert mismatches(await client.record(live)) == []
