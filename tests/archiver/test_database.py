"""The schema, the writers' turns, and settings that can't be used."""

import asyncio
import socket
import sqlite3
import threading
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner

from emptyseat.archiver import matches, schema
from emptyseat.archiver.database import Database, read_url
from emptyseat.cli import main
from emptyseat.errors import BadInput, Unavailable
from emptyseat.stored.table import read_table
from tests.archiver.helpers import copy_of_version_1, sql

SECRET = "whsec_" + "A" * 32


@pytest.fixture
def connect():
    made = []

    def connect(url):
        made.append(Database(read_url(url)))
        return made[-1]

    yield connect
    for each in made:
        each.close()


def row(number):
    key, value = copy_of_version_1(number)
    return matches.row_of(read_table(value, key, finished=True))


async def test_replicas_that_start_together_migrate_to_the_schema_in_the_code(database, connect):
    await asyncio.gather(*(connect(database).open() for _ in range(4)))
    with sql(database) as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


async def test_a_newer_releases_schema_is_refused(database, connect):
    await connect(database).open()
    with sql(database) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(BadInput, match=r"EMPTYSEAT_DATABASE: .* is a newer release's"):
        await connect(database).open()


async def test_a_slow_writer_is_not_overtaken_so_a_cursor_skips_nothing(database, connect):
    slow, quick = connect(database), connect(database)
    await slow.open()
    inserted, may_commit = threading.Event(), threading.Event()

    def add_slowly(connection):
        matches.add(connection, [row(0)], now=2000)
        inserted.set()
        may_commit.wait(30)

    first = asyncio.ensure_future(slow.write(add_slowly))
    await asyncio.to_thread(inserted.wait, 30)
    second = asyncio.ensure_future(quick.write(matches.add, [row(0), row(1)], now=1000))
    overtook, _ = await asyncio.wait([second], timeout=0.3)
    may_commit.set()
    await first
    assert (overtook, await second) == (set(), [2_000_000_001])


@pytest.mark.postgresql
async def test_a_writer_that_freezes_loses_its_turn(postgresql_server, connect):
    url = postgresql_server.new_database()
    frozen, other = connect(url), connect(url)
    await frozen.open()
    has_turn, thawed = threading.Event(), threading.Event()

    def freeze(connection):
        matches.add(connection, [row(0)], now=1)
        has_turn.set()
        thawed.wait(60)

    stuck = asyncio.ensure_future(frozen.write(freeze))
    await asyncio.to_thread(has_turn.wait, 30)
    assert await other.write(matches.add, [row(0)], now=2) == [2_000_000]
    thawed.set()
    with pytest.raises(Unavailable):
        await stuck


@pytest.mark.postgresql
async def test_a_writer_that_vanishes_in_mid_statement_loses_its_turn(postgresql_server, connect):
    url = postgresql_server.new_database()
    vanished, other = connect(url), connect(url)
    await vanished.open()
    has_turn, back = threading.Event(), threading.Event()

    def vanish(connection):
        # A statement with no end to it, so the server is neither idle nor running anything.
        libpq = connection.connection.driver_connection.pgconn
        libpq.enter_pipeline_mode()
        libpq.send_query_params(b"SELECT 1", None)
        libpq.send_flush_request()
        libpq.flush()
        has_turn.set()
        back.wait(60)

    stuck = asyncio.ensure_future(vanished.write(vanish))
    await asyncio.to_thread(has_turn.wait, 30)
    try:
        async with asyncio.timeout(30):
            with pytest.raises(Unavailable, match="another archiver"):
                await other.write(matches.add, [row(0)], now=2)
            assert await other.write(matches.add, [row(0)], now=2) == [2_000_000]
    finally:
        back.set()
        with suppress(Exception):
            await stuck


@pytest.mark.postgresql
async def test_writers_behind_pgbouncer_take_turns(postgresql_server, connect):
    from tests.postgresql import pgbouncer

    async def add_some(archiver, numbers):
        for number in numbers:
            await archiver.read(matches.latest_stored, row(number).table_id)
            await archiver.write(matches.add, [row(number)], now=0)

    with pgbouncer(postgresql_server.new_database()) as url:
        archivers = [connect(url) for _ in range(4)]
        await asyncio.gather(*(each.open() for each in archivers))
        await asyncio.gather(*(add_some(each, range(n, 80, 4)) for n, each in enumerate(archivers)))
        listed = await archivers[0].read(matches.results, (0,), 100)
    assert [each.place for each in listed] == [(number,) for number in range(1, 81)]


async def test_a_log_that_a_reader_keeps_is_not_said_to_be_emptied(tmp_path, connect):
    database = connect(f"sqlite:///{tmp_path}/archive.db")
    await database.open()
    with closing(sqlite3.connect(tmp_path / "archive.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM matches").fetchall()
        await database.write(matches.add, [row(0)], now=1)
        with pytest.raises(Unavailable, match="reader"):
            await database.drop_old_pages()
    await database.drop_old_pages()
    assert (tmp_path / "archive.db-wal").read_bytes() == b""


async def test_a_file_that_is_no_database_is_refused(tmp_path, connect):
    (tmp_path / "notes").write_text("not a database\n" * 100)
    with pytest.raises(BadInput, match=r"EMPTYSEAT_DATABASE: .*not a database"):
        await connect(f"sqlite:///{tmp_path}/notes").open()


async def test_a_database_that_is_down_is_named_without_its_password(connect):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = "{}:{}/archive".format(*deaf.getsockname())
        with pytest.raises(Unavailable, match=address) as raised:
            await connect(f"postgres://me:hunter2@{address}?password=hunter2").read(print)
    assert "hunter2" not in str(raised.value)


@pytest.mark.postgresql
async def test_a_database_that_could_not_hold_every_name_is_refused(postgresql_server, connect):
    url = postgresql_server.new_database(options="ENCODING LATIN1 TEMPLATE template0")
    with pytest.raises(BadInput, match="UTF8"):
        await connect(url).open()


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--database", "hunter2"),
        ("--database", "mysql://me:hunter2@host/archive"),
        ("--database", "postgresql://me:hunter2"),
        ("--database", "postgresql://me:hunter2@host"),
        ("--database", "postgresql://me:a@hunter2@host/archive"),
        ("--database", "postgresql://me:hunter2@host:99999/archive"),
        ("--database", "sqlite://"),
        ("--database", "sqlite:////no/such/hunter2/archive.db"),
        ("--webhook-url", "ftp://me:hunter2@host/"),
        ("--webhook-url", "https://me:hunter2@host:port/"),
        ("--webhook-url", "hunter2"),
        ("--webhook-secret", "hunter2"),
        ("--webhook-secret", f"{SECRET},hunter2!{'A' * 32}"),
        ("--keep-days", "0"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(tmp_path, flag, value):
    # A NATS user with no password would stop it even if it took the value.
    given = {"--database": f"sqlite:///{tmp_path}/archive.db", "--nats-user": "alone", flag: value}
    result = CliRunner().invoke(main, ["archiver", *(f"{k}={v}" for k, v in given.items())])
    assert result.exit_code == 2
    assert f"Invalid value for '{flag}'" in result.stderr
    assert "hunter2" not in result.output
