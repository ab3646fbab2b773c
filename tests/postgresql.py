"""A real PostgreSQL server of the tests' own, which works for root and for anyone else."""

import os
import pwd
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

import psutil
import psycopg

from deploy.checks.tools import CACHE, conda_prefix, run, wait_for
from emptyseat.tools.stack.process import LOOPBACK, Ports

PASSWORD = "a-database-password"
_AS_ROOT = os.geteuid() == 0


@cache
def programs():
    """Debian's, if they are installed, and otherwise conda-forge's, fetched once."""
    if found := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return found[-1].parent
    # The server refuses to run as root, and nobody else can read root's home.
    cache = Path("/var/cache/emptyseat") if _AS_ROOT else CACHE
    return conda_prefix("postgresql>=15", cache=cache) / "bin"


class PostgreSQL:
    def __init__(self, folder, host=LOOPBACK, port=None, user="emptyseat", password=PASSWORD):
        """`folder` must be one that the user `nobody` can reach."""
        self.data, self._log = folder / "data", folder / "log"
        self._host, self._port = host, port or Ports().take()
        self._server = f"postgresql://{user}:{password}@{host}:{self._port}"
        self._serials = count()
        self._how = {"cwd": folder}
        if _AS_ROOT:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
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
                [*command, "-p", str(self._port)], stdout=log, stderr=log, **self._how
            )
        wait_for(self._answers, "PostgreSQL")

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
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{self._server}/{name}"

    def _answers(self):
        assert self.process.poll() is None, self._log.read_text()
        with suppress(psycopg.OperationalError), psycopg.connect(f"{self._server}/postgres"):
            return True


def _alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@contextmanager
def postgresql():
    with tempfile.TemporaryDirectory(prefix="emptyseat-postgresql-") as folder:
        server = PostgreSQL(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.kill()
