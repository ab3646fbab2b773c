"""One child process, which can be stopped, killed and started again on the same ports."""

import asyncio
import os
import random
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import aiohttp

from emptyseat.errors import Unavailable, plain

LOOPBACK = "127.0.0.1"
_START_SECONDS = 60
_STOP_SECONDS = 30
_POLL_SECONDS = 0.05
# Below the range of outgoing connections, one of which could take a port during a restart.
_PORTS = range(10_000, 32_000)
# Runs a command, and leaves a shell behind that kills it once our end of its stdin closes. So no
# child outlives a parent that was killed, on any Unix. The command keeps the process id.
_TETHER = 'exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } & exec "$@" 3<&-'


def port_is_free(port: int) -> bool:
    # A Mac lets loopback be bound over a server that listens on every address, so try that too.
    for address in (LOOPBACK, ""):
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((address, port))
            except OSError:
                return False
    return True


class Ports:
    """Free loopback ports, none of them twice."""

    def __init__(self) -> None:
        self._untried = iter(random.SystemRandom().sample(_PORTS, len(_PORTS)))

    def take(self) -> int:
        return next(filter(port_is_free, self._untried))


class Process:
    def __init__(
        self, name: str, command: Sequence[str], env: Mapping[str, str], log: Path, ready_url: str
    ) -> None:
        self.name = name
        self.command = command
        self.env = dict(env)
        self.log = log
        self.ready_url = ready_url
        self.ops_url = ready_url.rpartition("/")[0]
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self) -> int:
        assert self._child is not None
        return self._child.pid

    def start(self) -> None:
        self.kill()
        # Its own settings and no others: the parent's may name secrets that it must not have.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("EMPTYSEAT_")}
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, self.name, *self.command],
                env=inherited | self.env,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                # Keeps Ctrl-C for the parent, and the tether's `kill` for this child alone.
                start_new_session=True,
            )

    def signal(self, number: int) -> None:
        if self._child is not None:
            self._child.send_signal(number)

    def kill(self) -> None:
        if self._child is not None:
            with self._child:  # Closes the tether, and waits.
                self._child.kill()

    async def stop(self) -> int | None:
        """Lets it drain, and returns its exit status."""
        self.signal(signal.SIGCONT)
        self.signal(signal.SIGTERM)
        give_up_at = time.monotonic() + _STOP_SECONDS
        while self.running and time.monotonic() < give_up_at:  # noqa: ASYNC110  # Popen has no event.
            await asyncio.sleep(_POLL_SECONDS)
        self.kill()
        return self._child.returncode if self._child else None

    async def ready(self) -> None:
        give_up_at = time.monotonic() + _START_SECONDS
        while self.running and time.monotonic() < give_up_at:
            if await fetch(self.ready_url) is not None:
                return
            await asyncio.sleep(_POLL_SECONDS)
        raise Unavailable(self.report_with_log("isn't ready" if self.running else "has exited"))

    def report_with_log(self, what: str) -> str:
        lines = self.log.read_text(errors="replace").splitlines()[-5:]
        return "\n".join([f"{self.name} {what}. Its log ends:", *map(plain, lines)])


async def fetch(url: str) -> str | None:
    """A page, or None unless it came with status 200."""
    try:
        async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(total=5)) as response:
            return await response.text() if response.ok else None
    except (aiohttp.ClientError, TimeoutError):
        return None
