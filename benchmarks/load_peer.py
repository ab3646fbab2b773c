"""boardgame.io, the peer for tables of people. Its game and players are in `boardgame/`."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.load_costs import Cost
from emptyseat.tools.load.usage import Meter
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process

FOLDER = Path(__file__).parent / "boardgame"
PRODUCTION = {"NODE_ENV": "production"}
SEATS = 4


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("The boardgame.io peer needs Node.js 18 or later, and npm.")
    if not (FOLDER / "node_modules").exists():
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(command, cwd=FOLDER, check=True)


class Peer:
    def __init__(self, server: Process, players: asyncio.subprocess.Process) -> None:
        self._meter = Meter({"peer": server})
        self._players = players

    async def play_matches(self, matches: int, moves: int, at_once: int) -> Cost:
        """What its server spends on whole matches of so many moves."""
        before = self._meter.cpu_seconds()["peer"]
        self._players.stdin.write(f"{matches} {round(moves / SEATS)} {at_once}\n".encode())
        played = int(await self._players.stdout.readline())
        return Cost({"peer": self._meter.cpu_seconds()["peer"] - before}, matches, played)


@asynccontextmanager
async def peer() -> AsyncIterator[Peer]:
    port = Ports().take()
    with tempfile.TemporaryDirectory() as folder:
        command = ["node", str(FOLDER / "server.js"), str(port)]
        ready_url = f"http://{LOOPBACK}:{port}/games"
        server = Process("peer", command, PRODUCTION, Path(folder, "log"), ready_url)
        server.start()
        players = await asyncio.create_subprocess_exec(
            *("node", FOLDER / "players.js", str(port)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | PRODUCTION,
        )
        try:
            await server.ready()
            yield Peer(server, players)
        finally:
            players.stdin.close()
            await players.wait()
            server.kill()
