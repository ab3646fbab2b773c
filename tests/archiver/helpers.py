"""Finishing tables quickly, and looking into the stores."""

import time
from contextlib import contextmanager
from types import SimpleNamespace

import msgspec
import sqlalchemy

from emptyseat.archiver import archive
from emptyseat.archiver.database import read_url
from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import NewTable, Player
from tests.rig import eventually, finished_record
from tests.support import ROOT

VERSION_1 = (ROOT / "tests/formats/finished-table-v1.json").read_bytes()
VERSION_1_ID = msgspec.json.decode(VERSION_1)["id"]


def lobby(player="asha", name="", **more):
    return NewTable(**{"game": "euchre", "host": Player(id=player, name=name), **more})


async def closed_table(client, order=None):
    table_id = (await client.create_table(order or lobby())).table.id
    await client.close_table(table_id)
    await finished_record(client, table_id)
    return table_id


def copy_of_version_1(number):
    """A key and a value for the `finished` bucket, with asha and bilal at the table."""
    table_id = subjects.key_for(str(number))
    return table_id, VERSION_1.replace(VERSION_1_ID.encode(), table_id.encode())


async def leave_in_nats(rig, tables):
    finished = Bucket(await rig.bus(), "finished")
    for key, value in tables:
        await finished.put(key, value, ABSENT)


async def all_results(client, after=None):
    found = []
    while (page := await client.results(after)).results:
        found, after = [*found, *page.results], page.next
    return found


async def listed(client, count):
    """All the results, once there are that many."""

    async def enough():
        found = await all_results(client)
        return len(found) >= count and found

    return await eventually(enough)


async def keys_become(rig, bucket, keys):
    held = Bucket(await rig.bus(), bucket)

    async def same():
        return await held.keys() == keys

    await eventually(same)


@contextmanager
def a_day_ahead(monkeypatch):
    """Sets the clock by which archivers number matches."""
    with monkeypatch.context() as patch:
        patch.setattr(archive, "time", SimpleNamespace(time=lambda: time.time() + 86_400))
        yield


@contextmanager
def sql(database):
    engine = sqlalchemy.create_engine(read_url(database), poolclass=sqlalchemy.NullPool)
    with engine.begin() as connection:
        yield connection


def every_row(database):
    with sql(database) as connection:
        names = sqlalchemy.inspect(connection).get_table_names()
        tables = (connection.exec_driver_sql(f"SELECT * FROM {name}") for name in names)
        return repr([tuple(row) for table in tables for row in table])
