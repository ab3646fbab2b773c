"""Connections and transactions. Only this file knows whether it is SQLite or PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import alembic.command
import alembic.config
import alembic.util
import psycopg.errors
import structlog
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, insert, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from emptyseat.errors import BadInput, Unavailable, plain

log = structlog.get_logger()
P = ParamSpec("P")
T = TypeVar("T")

_CONNECTIONS = 8
_RETRY_SECONDS = 0.5
_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_SQLITE_WAIT_MS = 10_000
_CHECKPOINT_WAIT_MS = 500
# By default, libpq settles for a standby, and waits for minutes on a machine that has gone.
_LIBPQ_DEFAULTS = {
    "target_session_attrs": "read-write",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
}
# The first timeout makes the server take the turn back from an archiver that freezes or vanishes.
_POSTGRESQL_TURN = """
    SELECT set_config('idle_in_transaction_session_timeout', '10s', true),
           set_config('lock_timeout', '12s', true),
           pg_advisory_xact_lock(hashtext('emptyseat archive'))
"""
# The server has no timeout for one that goes in the middle of a statement, or of its answer.
_END_A_STUCK_TURN = """
    SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND datname = current_database()
      AND objid = hashtext('emptyseat archive')::oid
      AND wait_event_type = 'Client' AND state_change < now() - interval '10s'
"""


def read_url(text: str) -> URL:
    """Raises BadInput, which never quotes the text, since it may hold a password."""
    forms = "give postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE"
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise BadInput(f"this is not a database URL: {forms}") from None
    if url.drivername == "sqlite":
        if url.host or url.username or url.database in (None, "", ":memory:"):
            raise BadInput("give sqlite:///FILE, with a fourth slash for an absolute path")
        if Path(url.database).is_dir() or not Path(url.database).parent.is_dir():
            raise BadInput("the SQLite URL must name a file in a folder that exists")
        return url
    if url.drivername not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise BadInput(f"this kind of database isn't supported: {forms}")
    if "@" in f"{url.host}{url.database}{list(url.query)}":
        raise BadInput("the database URL has a stray @: in a password, write it as %40")
    if not url.database or not 0 < (url.port or 1) < 65536:
        raise BadInput(f"the URL needs a database's name, and a port below 65536: {forms}")
    return url.set(drivername="postgresql+psycopg", query={**_LIBPQ_DEFAULTS, **url.query})


def insert_all(connection: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    """Use this, and never `executemany`.

    psycopg sends that as a pipeline, which stops the server's timer on a silent transaction.
    Asking for a column back makes SQLAlchemy send one statement of many rows instead.
    """
    if rows:
        connection.execute(insert(table).returning(*table.primary_key), rows)


class Database:
    """Runs functions of a connection on threads. `read` and `write` raise Unavailable."""

    def __init__(self, url: URL) -> None:
        self._sqlite = url.drivername == "sqlite"
        where = URL.create(url.get_backend_name(), None, None, url.host, url.port, url.database)
        self._address = plain(str(where))
        self._engine = _sqlite_engine(url) if self._sqlite else _postgresql_engine(url)
        self._readers = ThreadPoolExecutor(_CONNECTIONS - 1, "database")
        # Writes that wait for their turn then hold up no read.
        self._writer = ThreadPoolExecutor(1, "database")
        self.trouble: str | None = f"the database at {self._address} has not answered yet"

    async def open(self) -> None:
        """Waits for the database, and brings its schema up to date. Raises BadInput."""
        while True:
            try:
                return await self.write(self._migrate)
            except Unavailable as error:
                if not isinstance(error.__cause__, OperationalError):
                    raise BadInput(f"EMPTYSEAT_DATABASE: {error}") from None
            await asyncio.sleep(_RETRY_SECONDS)

    def close(self) -> None:
        for threads in (self._readers, self._writer):
            # A connection still in use would outlive the pool, and keep SQLite's file locked.
            threads.shutdown(wait=self._sqlite, cancel_futures=True)
        self._engine.dispose()

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def work() -> T:
            with self._engine.connect() as connection:
                connection.execution_options(isolation_level="AUTOCOMMIT")
                return query(connection, *args, **kwargs)

        return await self._run(self._readers, work)

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One transaction. All archivers' writes take turns, so each sees every earlier one."""

        def work() -> T:
            with self._engine.begin() as connection:
                self._take_turn(connection)
                return change(connection, *args, **kwargs)

        return await self._run(self._writer, work)

    async def drop_old_pages(self) -> None:
        """Empties SQLite's log, which keeps overwritten rows. PostgreSQL has its own vacuum."""
        if self._sqlite:
            await self.read(_empty_the_log)

    def _take_turn(self, connection: Connection) -> None:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else _POSTGRESQL_TURN)
        except OperationalError as error:
            if not isinstance(error.orig, psycopg.errors.LockNotAvailable):
                raise
            connection.rollback()
            with self._engine.connect() as another:
                ended = another.exec_driver_sql(_END_A_STUCK_TURN).all()
            log.warning("database_turn_held", sessions_ended=len(ended))
            raise Unavailable("another archiver has kept its turn at the database") from error

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        try:
            result = await asyncio.get_running_loop().run_in_executor(threads, work)
        except DBAPIError as error:
            if isinstance(error.orig, psycopg.errors.ReadOnlySqlTransaction):
                self._engine.dispose()  # After a failover. New connections find the primary.
            # Later lines can quote a row.
            cause = plain(str(error.orig).partition("\n")[0])
            trouble = f"can't use the database at {self._address}: {cause}"
            if trouble != self.trouble:
                log.warning("database_trouble", address=self._address, cause=cause)
            self.trouble = trouble
            raise Unavailable(trouble) from error
        self.trouble = None
        return result

    def _migrate(self, connection: Connection) -> None:
        refusal = f"EMPTYSEAT_DATABASE: the database at {self._address}"
        if (
            not self._sqlite
            and connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8"
        ):
            raise BadInput(f"{refusal} must be created with the encoding UTF8")
        config = alembic.config.Config(attributes={"connection": connection})
        config.set_main_option("script_location", "emptyseat.archiver:migrations")
        try:
            alembic.command.upgrade(config, "head")
        except alembic.util.CommandError:
            raise BadInput(f"{refusal} is a newer release's, or another program's") from None


def _empty_the_log(connection: Connection) -> None:
    # Briefly, since nobody can write while it waits for readers.
    connection.exec_driver_sql(f"PRAGMA busy_timeout={_CHECKPOINT_WAIT_MS}")
    try:
        busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={_SQLITE_WAIT_MS}")
    if busy:
        raise Unavailable("an open reader of the SQLite file keeps old rows in its log")


_engine = partial(create_engine, pool_size=_CONNECTIONS, hide_parameters=True)


def _postgresql_engine(url: URL) -> Engine:
    return _engine(
        url,
        # At a stricter level, a writer wouldn't see what committed while it waited for its turn.
        isolation_level="READ COMMITTED",
        pool_pre_ping=True,
        client_encoding="utf8",
        # A pooler such as PgBouncer would run one client's prepared statement for another's.
        connect_args={"prepare_threshold": None},
    )


def _sqlite_engine(url: URL) -> Engine:
    engine = _engine(url, connect_args={"timeout": _SQLITE_WAIT_MS / 1000})

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
