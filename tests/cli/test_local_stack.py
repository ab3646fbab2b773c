"""`demo`, `up` and `export`, run as a user runs them."""

import asyncio
import json
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from emptyseat.client import Client
from emptyseat.games import game_names
from emptyseat.tools.stack.demo import bot_tables
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import fetch
from tests.rig import PORTS, bot_table, finished_record
from tests.support import run, run_beside


@pytest.fixture
async def start(monkeypatch, tmp_path):
    """Starts the command with a cache of its own, where it can't find anybody's real `up`."""
    monkeypatch.setenv("EMPTYSEAT_NATS_SERVER", str(nats_server()))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    children = []

    async def start(*args):
        command = sys.executable, "-m", "emptyseat", *map(str, args)
        children.append(await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE))
        return children[-1]

    yield start
    for child in children:
        if child.returncode is None:
            child.terminate()
            await child.communicate()


async def output(child):
    out, err = await child.communicate()
    assert child.returncode == 0, err.decode()
    return out.decode()


async def test_the_demo_plays_every_game_and_tells_one_table_its_deal_and_latency(start):
    """`--game` and `--json` are tried on a plug-in's game, in tests/extensions."""
    text = await output(await start("demo", "--tables", len(game_names())))
    places = [text.index(words) for words in (": AS ", " loses.", "the seed matches", "Latency")]
    assert places == sorted(places)

    latencies = re.findall(r"^(\w+) +\w+ +\d+ +([\d.]+) +([\d.]+) *$", text, re.MULTILINE)
    assert {game for game, _, _ in latencies} == set(game_names())
    assert all(0 <= float(p50) <= float(p99) for _, p50, p99 in latencies)

    ending = r"(\d+) tables finished, with ([\d,]+) moves and (\d+) fallbacks"
    tables, moves, fallbacks = (int(n.replace(",", "")) for n in re.search(ending, text).groups())
    assert tables == len(game_names())
    assert fallbacks < moves / 2
    assert text.endswith("Every deal is verified.\n")


def test_the_demo_does_not_wait_for_animations_that_nobody_sees():
    euchre, carrom = bot_tables(["euchre", "carrom"], 2)
    assert carrom.settings.pace_ms == 0 < euchre.settings.pace_ms


async def test_up_serves_until_ctrl_c_and_export_needs_no_settings(start, tmp_path):
    data = tmp_path / "data folder"
    ports = "--gateway-port", PORTS.take(), "--nats-port", PORTS.take()
    up = await start("up", "--data", data, *ports, "--json")
    stack = json.loads(await up.stdout.readline())
    key = await asyncio.to_thread(Path(stack["api_key_file"]).read_text)
    async with Client(stack["gateway"], key) as client:
        table = (await client.create_table(bot_table("easy", "hard"))).table
        await finished_record(client, table.id)

    record = await output(await start("export", table.id))
    assert run("verify", "-", "--commitment", table.commitment, stdin=record).exit_code == 0
    unknown = await run_beside("export", "0" * 24)
    assert (unknown.exit_code, "no such table" in unknown.stderr) == (2, True)
    ports = "--gateway-port", PORTS.take(), "--nats-port", PORTS.take()
    second = await run_beside("up", "--data", data, *ports)
    assert (second.exit_code, "another emptyseat" in second.stderr) == (2, True)
    for process in stack["processes"][1:]:
        assert await fetch(f"{process['ops']}/healthz")
        assert "emptyseat_event_loop_lag_seconds" in await fetch(f"{process['ops']}/metrics")

    up.send_signal(signal.SIGINT)
    await output(up)
    for process in stack["processes"][1:]:
        with pytest.raises(ProcessLookupError):
            os.kill(process["pid"], 0)
        log = (data / f"logs/{process['name']}.log").read_text()
        assert [json.loads(line)["event"] for line in log.splitlines()][-1] == "stopped"


def test_export_names_a_gateway_that_it_cannot_reach():
    address = f"127.0.0.1:{PORTS.take()}"
    result = run("export", "0" * 24, "--connect", address, "--api-key", "anything")
    assert result.exit_code == 2
    assert address in result.stderr
