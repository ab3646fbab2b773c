"""Runs the commands of "Backup and restore", as the page gives them."""

import asyncio
import os
import re
import sys
from functools import partial
from pathlib import Path

import pytest

from emptyseat.client import Client
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.local import Plan, Stack
from tests.archiver.helpers import (
    a_day_ahead,
    all_results,
    closed_table,
    copy_of_version_1,
    keys_become,
    leave_in_nats,
    listed,
    lobby,
)
from tests.support import ROOT

PAGE = (ROOT / "docs/archive.md").read_text()
COMMANDS = re.findall(r"```sh\n(.*?)```", PAGE.partition("## Backup and restore")[2], re.DOTALL)
PG_DUMP, PG_RESTORE, SQLITE_COPY, SQLITE_RESTORE, NATS_COPY, NATS_RESTORE = COMMANDS


async def sh(command, **variables):
    env = os.environ | {name: str(value) for name, value in variables.items()}
    shell = await asyncio.create_subprocess_shell(command, env=env)
    assert await shell.wait() == 0


@pytest.fixture
def backups(database, tmp_path):
    """The functions that back the database up and restore it."""
    (backup := tmp_path / "backup").mkdir()
    places = {"BACKUP": backup, "DIR": tmp_path, "EMPTYSEAT_DATABASE": database}
    if database.startswith("sqlite"):
        back_up, restore, programs = SQLITE_COPY, SQLITE_RESTORE, Path(sys.executable).parent
    else:
        from tests import postgresql

        back_up, restore, programs = PG_DUMP, PG_RESTORE, postgresql.programs()
    places["PATH"] = f"{programs}{os.pathsep}{os.defpath}"
    return partial(sh, back_up, **places), partial(sh, restore, **places)


async def test_a_restored_database_is_refilled_at_once_and_cursors_hold_whatever_the_clocks(
    rig, database, backups, monkeypatch
):
    (back_up, restore), client = backups, await rig.everything(games=())
    async with rig.new_archiver(database, grace_seconds=0):
        before = await closed_table(client)
        await keys_become(rig, "finished", [])
        await back_up()
    with a_day_ahead(monkeypatch):
        async with rig.new_archiver(database):
            since = await closed_table(client)
            paid = (await listed(client, 2))[1]
            cursor = (await client.results()).next
    await restore()

    await rig.archiver(database)
    after = await closed_table(client)
    assert [result.table for result in await listed(client, 3)] == [before, since, after]
    again, new = await all_results(client, cursor)
    assert (again, new.table) == (paid, after)
    assert mismatches(await client.record(before)) == []


async def test_an_erasure_outlasts_a_restore_and_spares_later_matches(rig, database, backups):
    (back_up, restore), client = backups, await rig.everything(games=())
    async with rig.new_archiver(database, grace_seconds=0):
        await leave_in_nats(rig, [copy_of_version_1(0)])
        await keys_become(rig, "finished", [])
        await back_up()
    async with rig.new_archiver(database):
        assert await client.form("asha", "euchre") == 0.25
        await client.erase_player("asha")
        later = await closed_table(client, lobby("asha"))
        await listed(client, 2)
    await restore()

    await rig.archiver(database)
    assert [each.seats[0].player_id for each in await all_results(client)] == [None, "asha"]
    assert [each.table for each in (await client.player_tables("asha")).results] == [later]
    assert await client.form("asha", "euchre") == 0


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
