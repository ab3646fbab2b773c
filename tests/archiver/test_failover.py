"""A real asynchronous standby takes over, without the primary's latest writes."""

import asyncio
import re
from contextlib import suppress

import pytest

from tests.archiver.helpers import a_day_ahead, closed_table, every_row, keys_become, listed, lobby
from tests.rig import eventually
from tests.support import ROOT

pytestmark = pytest.mark.postgresql
[DOCUMENTED_LOOP] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/results.md").read_text(), re.S)


class Pair:
    def __init__(self, primary, standby, database):
        self.primary, self.standby = primary, standby
        self.after_failover = database.replace(f":{primary.port}/", f":{standby.port}/")
        hosts = "&".join(f"host=127.0.0.1:{each.port}" for each in (standby, primary))
        self.url = f"{re.sub('@[^/]*', '@', database)}?{hosts}"

    async def fall_behind(self):
        """The standby gets every write so far, and none after."""
        [(written,)] = self.primary.execute("SELECT pg_current_wal_lsn()")
        caught_up = f"SELECT pg_last_wal_replay_lsn() >= '{written}'"
        await eventually(lambda: self.standby.execute(caught_up) == [(True,)])
        self.standby.execute("ALTER SYSTEM SET primary_conninfo = ''")
        self.standby.execute("SELECT pg_reload_conf()")
        await eventually(lambda: not self.standby.execute("SELECT * FROM pg_stat_wal_receiver"))

    async def fail_over(self):
        await asyncio.to_thread(self.primary.kill)
        await asyncio.to_thread(self.standby.execute, "SELECT pg_promote()")


@pytest.fixture
def pair():
    from tests.postgresql import postgresql

    with postgresql() as primary:
        database = primary.new_database()
        with postgresql(follows=primary) as standby:
            yield Pair(primary, standby, database)


class Studio:
    """What the documented loop needs of a backend."""

    def __init__(self):
        self.paid, self.ids, self.cursor = [], set(), None

    async def run(self, client):
        names = {"client": client, "asyncio": asyncio, "db": self}
        exec("async def loop():\n" + re.sub("(?m)^", "    ", DOCUMENTED_LOOP), names)
        await names["loop"]()

    def transaction(self):
        return asyncio.Lock()

    async def load_cursor(self):
        return self.cursor

    async def save_cursor(self, cursor):
        self.cursor = cursor

    async def add_if_new(self, result_id):
        return result_id not in self.ids and not self.ids.add(result_id)

    async def pay(self, result):
        self.paid.append(result.table)


async def test_the_documented_loop_pays_each_result_once_though_a_clock_was_ahead(
    rig, pair, monkeypatch
):
    client, studio = await rig.everything(games=()), Studio()
    await rig.archiver(pair.url)
    paying = asyncio.ensure_future(studio.run(client))
    before = await closed_table(client)
    await listed(client, 1)
    await pair.fall_behind()
    with a_day_ahead(monkeypatch):
        lost = await closed_table(client)
        await eventually(lambda: len(studio.paid) == 2)
    await pair.fail_over()
    after = await closed_table(client)
    await listed(client, 3)
    end = (await client.results()).next
    await eventually(lambda: studio.cursor == end)
    paying.cancel()
    with suppress(asyncio.CancelledError):
        await paying
    assert studio.paid == [before, lost, after]


async def test_an_erasure_that_the_standby_missed_is_made_again(rig, pair):
    client = await rig.everything(games=())
    await rig.archiver(pair.url, grace_seconds=0)
    await closed_table(client, lobby("id-to-forget"))
    await keys_become(rig, "finished", [])
    await pair.fall_behind()
    assert await client.erase_player("id-to-forget") == 1
    await pair.fail_over()
    await eventually(lambda: "id-to-forget" not in every_row(pair.after_failover))


async def test_the_archiver_leaves_a_server_that_has_become_read_only(rig, pair):
    client = await rig.everything(games=())
    await rig.archiver(pair.url)
    await pair.fall_behind()
    pair.primary.execute("ALTER SYSTEM SET default_transaction_read_only = on")
    pair.primary.execute("SELECT pg_reload_conf()")
    await asyncio.to_thread(pair.standby.execute, "SELECT pg_promote()")
    table_id = await closed_table(client)
    await listed(client, 1)
    assert table_id in every_row(pair.after_failover)
