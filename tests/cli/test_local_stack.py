"""`demo`, `up` and `export`, run as a user runs them."""

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from emptyseat.client import Client
from emptyseat.games import game_names
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import fetch
from tests.rig import PORTS, bot_table, finished_record
from tests.support import run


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


async def output(child, status=0):
    out, err = await child.communicate()
    assert child.returncode == status, err.decode()
    return (err if status else out).decode()


async def test_the_demo_plays_every_game_to_the_end(start):
    result = json.loads(await output(await start("demo", "--tables", len(game_names()), "--json")))
    assert (result["tables_finished"], result["fair"]) == (len(game_names()), True)
    assert sorted(result["games"]) == sorted(game_names())
    assert result["fallback_moves"] < result["moves"] / 2
    assert 0 < result["move_latency_ms"]["p50"] <= result["move_latency_ms"]["p99"]


async def test_the_demo_tells_one_table_and_then_its_deal_and_latency(start):
    text = await output(await start("demo", "--game", "thulla", "--tables", 1))
    places = [text.index(words) for words in (": AS ", " loses.", "the seed matches", "Latency")]
    assert places == sorted(places)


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
    assert "no such table" in await output(await start("export", "0" * 24), status=2)
    assert "another emptyseat" in await output(await start("up", "--data", data), status=2)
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
