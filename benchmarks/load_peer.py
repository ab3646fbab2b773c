"""boardgame.io, the peer for tables of people. Its game and players are in `boardgame/`."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from emptyseat.tools.load.usage import Meter
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process

FOLDER = Path(__file__).parent / "boardgame"
PRODUCTION = {"NODE_ENV": "production"}
# Until about then the JIT is still at work, and the peer is several times slower.
WARM_UP_MOVES = 25_000


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("The boardgame.io peer needs Node.js 18 or later, and npm.")
    if not (FOLDER / "node_modules").exists():
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(command, cwd=FOLDER, check=True)


async def moves_per_cpu_second(tables: int, seconds: float) -> float:
    """Of its server alone, once the JIT has warmed up."""
    port = Ports().take()
    with tempfile.TemporaryDirectory() as folder:
        command = ["node", str(FOLDER / "server.js"), str(port)]
        ready_url = f"http://{LOOPBACK}:{port}/games"
        server = Process("peer", command, PRODUCTION, Path(folder, "log"), ready_url)
        server.start()
        try:
            await server.ready()
            return await _measure(Meter({"peer": server}), port, tables, seconds)
        finally:
            server.kill()


async def _measure(meter: Meter, port: int, tables: int, seconds: float) -> float:
    players = await asyncio.create_subprocess_exec(
        *("node", FOLDER / "players.js", str(port), str(tables)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | PRODUCTION,
    )

    async def read_after(wait: float) -> tuple[int, float]:
        await asyncio.sleep(wait)
        players.stdin.write(b"\n")
        return int(await players.stdout.readline()), meter.cpu_seconds()["peer"]

    try:
        moves_before = cpu_before = 0
        while moves_before < WARM_UP_MOVES:
            moves_before, cpu_before = await read_after(1)
        moves, cpu = await read_after(seconds)
        return (moves - moves_before) / (cpu - cpu_before)
    finally:
        players.stdin.close()
        await players.wait()
