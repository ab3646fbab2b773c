"""Real PostgreSQL servers and PgBouncers of the tests' own, for root and for anyone else."""

import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from deploy.checks.tools import CACHE, conda_prefix, debian_packages, run, wait_for
from emptyseat.tools.stack.process import LOOPBACK, Ports

PASSWORD = "a-database-password"
_AS_ROOT = os.geteuid() == 0
_PORTS = Ports()
# The servers refuse to run as root, and nobody else can read root's home.
_CACHE = Path("/var/cache/emptyseat") if _AS_ROOT else CACHE


@cache
def programs():
    """Debian's, if they are installed, and otherwise conda-forge's, fetched once."""
    if found := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return found[-1].parent
    return conda_prefix("postgresql>=15", cache=_CACHE) / "bin"


def _unprivileged(folder):
    """How to run a server in a folder, which must be one that the user `nobody` can reach."""
    if not _AS_ROOT:
        return {"cwd": folder}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"cwd": folder, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _answers(process, log, url):
    assert process.poll() is None, log.read_text()
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True


class PostgreSQL:
    def __init__(
        self, folder, host=LOOPBACK, port=None, user="emptyseat", password=PASSWORD, follows=None
    ):
        """With `follows`, it is that server's asynchronous standby."""
        self.data, self._log = folder / "data", folder / "log"
        self._host, self.port = host, port or _PORTS.take()
        self._server = f"postgresql://{user}:{password}@{host}:{self.port}"
        self._serials = count()
        self._how = _unprivileged(folder)
        if follows:
            flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
            copy = programs() / "pg_basebackup"
            run(copy, "-D", self.data, "-d", follows._server, *flags, **self._how)
            return
        (folder / "password").write_text(password)
        (folder / "password").chmod(0o644)
        flags = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale"]
        run(
            programs() / "initdb", self.data, f"--username={user}", "--no-sync", *flags, **self._how
        )

    def start(self):
        command = [programs() / "postgres", "-D", self.data, "-h", self._host, "-k", ""]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "-p", str(self.port)], stdout=log, stderr=log, **self._how
            )
        wait_for(
            lambda: _answers(self.process, self._log, f"{self._server}/postgres"), "PostgreSQL"
        )

    def kill(self):
        """As a crash would, with no chance to tidy up."""
        if self.process.poll() is not None:
            return
        server = psutil.Process(self.process.pid)
        server.suspend()
        children = server.children()
        for each in (*children, server):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()
        wait_for(lambda: not any(map(_alive, children)), "PostgreSQL's end")

    def new_database(self, name=None, options=""):
        """Returns its URL."""
        name = name or f"archive_{next(self._serials)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return f"{self._server}/{name}"

    def execute(self, statement):
        """Returns its rows, if it has any."""
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.description and cursor.fetchall()


def _alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@contextmanager
def postgresql(follows=None):
    with tempfile.TemporaryDirectory(prefix="emptyseat-postgresql-") as folder:
        server = PostgreSQL(Path(folder), follows=follows)
        try:
            server.start()
            yield server
        finally:
            server.kill()


def _pgbouncer_program():
    """The installed one or else Debian's, fetched once, with the environment that it needs."""
    if found := shutil.which("pgbouncer"):
        return found, {}
    # Patterns, since the libraries' names change from one release of Debian to the next.
    root = debian_packages("pgbouncer", "~n^libevent-2", "~n^libc.*ares2$!~v", cache=_CACHE)
    return root / "usr/sbin/pgbouncer", {"LD_LIBRARY_PATH": str(*root.glob("usr/lib/*-linux-*"))}


@contextmanager
def pgbouncer(url):
    """A PgBouncer in transaction mode in front of a database. Yields the URL through it."""
    (program, env), server, port = _pgbouncer_program(), urlsplit(url), _PORTS.take()
    pooled = url.replace(f":{server.port}/", f":{port}/")
    with tempfile.TemporaryDirectory(prefix="emptyseat-pgbouncer-") as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        with (folder / "log").open("ab") as log:
            how = _unprivileged(folder)
            process = subprocess.Popen([program, "ini"], env=env, stderr=log, **how)
        try:
            wait_for(lambda: _answers(process, folder / "log", pooled), "PgBouncer")
            yield pooled
        finally:
            process.kill()
            process.wait()
