"""The peers for tables of people: boardgame.io and Colyseus. Their programs are in `peers/`."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.load_costs import Cost
from deploy.checks.tools import conda_prefix
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process
from tests.postgresql import PostgreSQL

PEERS = Path(__file__).parent / "peers"
PRODUCTION = {"NODE_ENV": "production"}
SEATS = 4
_READY = {"boardgame": "games", "colyseus": "__healthcheck"}


def _install(folder: Path) -> str:
    """Returns the Node that both peers run on, which is the oldest that Colyseus takes."""
    if not shutil.which("npm"):
        raise SystemExit("The peers need npm.")
    if not (folder / "node_modules").exists():
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(command, cwd=folder, check=True)
    return str(conda_prefix("nodejs=22") / "bin/node")


def _cpu_seconds(pid: int) -> float:
    """That of a process and of all its children, living or dead."""
    seconds, parent = 0.0, psutil.Process(pid)
    for process in (parent, *parent.children()):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


class Peer:
    def __init__(self, pids: dict[str, int], players: asyncio.subprocess.Process) -> None:
        self._pids = pids
        self._players = players

    async def play_matches(self, matches: int, moves: float, at_once: int) -> Cost:
        """What its servers spend on whole matches of so many moves."""
        before = {name: _cpu_seconds(pid) for name, pid in self._pids.items()}
        self._players.stdin.write(f"{matches} {round(moves / SEATS)} {at_once}\n".encode())
        played = int(await self._players.stdout.readline())
        spent = {name: _cpu_seconds(pid) - before[name] for name, pid in self._pids.items()}
        return Cost(spent, matches, played)


@asynccontextmanager
async def peer(name: str, database: PostgreSQL | None = None) -> AsyncIterator[Peer]:
    node, port = await asyncio.to_thread(_install, PEERS / name), str(Ports().take())
    env = PRODUCTION | ({"DATABASE_URL": database.new_database()} if database else {})
    with tempfile.TemporaryDirectory() as folder:
        command = [node, str(PEERS / name / "server.js"), port]
        ready_url = f"http://{LOOPBACK}:{port}/{_READY[name]}"
        server = Process(name, command, env, Path(folder, "log"), ready_url)
        server.start()
        players = await asyncio.create_subprocess_exec(
            *(node, PEERS / name / "players.js", port),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | PRODUCTION,
        )
        try:
            await server.ready()
            pids = {name: server.pid} | ({"postgresql": database.process.pid} if database else {})
            yield Peer(pids, players)
        finally:
            players.stdin.close()
            await players.wait()
            server.kill()
