"""`emptyseat load` as a user runs it."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from tests.rig import API_KEY, PORTS, eventually
from tests.support import run

SMALL = ("--game", "thulla", "--tables", "2", "--seconds", "1", "--pace-ms", "10")


async def start(*arguments, key=""):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "emptyseat", "load", *map(str, arguments)),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"EMPTYSEAT_API_KEY": key},
    )


async def outcome(process):
    out, err = await process.communicate()
    assert b"Traceback" not in err, err.decode()
    return process.returncode, out.decode(), err.decode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--tables 0", "--tables"),
        ("--tables 1000000", "--tables"),
        ("--seconds 0", "--seconds"),
        ("--seconds nan", "--seconds"),
        ("--pace-ms -1", "--pace-ms"),
        ("--max-p99-ms inf", "--max-p99-ms"),
        ("--game bridge", "unknown game 'bridge'"),
        ("--level wizard", "unknown thulla level 'wizard'"),
        ("--game euchre --people 5", "euchre has at most 4 seats"),
        ("--faults --connect 127.0.0.1:1", "can't go with --connect"),
        ("--coordinators 2 --connect 127.0.0.1:1", "can't go with --connect"),
        ("--coordinators 0", "--coordinators"),
        ("--connect ftp://nowhere", "not a gateway's address"),
        ("--report /no/such/folder/load.html", "can't write /no/such/folder/load.html"),
    ],
)
def test_senseless_input_is_refused_before_anything_starts(arguments, cause):
    result = run("load", *SMALL, *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.startswith(("Error:", "Usage:"))  # And no word of a stack before it.


def test_an_unreachable_target_is_named_and_an_old_report_is_kept(tmp_path):
    address, page = f"127.0.0.1:{PORTS.take()}", tmp_path / "load.html"
    page.write_text("yesterday's")
    result = run("load", *SMALL, "--connect", address, "--api-key", API_KEY, "--report", page)
    assert result.exit_code == 2
    assert f"can't reach the gateway at http://{address}" in result.stderr
    assert page.read_text() == "yesterday's"


async def test_a_wrong_key_is_refused_and_not_repeated(rig):
    await rig.gateway()
    process = await start(*SMALL, "--connect", rig.gateway_urls[0], key="not-the-key-at-all")
    status, _, err = await outcome(process)
    assert status == 2
    assert "API key" in err
    assert "not-the-key" not in err


async def test_thresholds_that_are_met_give_status_0_and_a_summary(rig):
    await rig.everything()
    limits = ("--max-p99-ms", 60_000, "--min-moves-per-second", 0)
    process = await start(*SMALL, *limits, "--connect", rig.gateway_urls[0], key=API_KEY)
    status, out, err = await outcome(process)
    assert status == 0, err
    assert re.search(r"Lost moves +0", out)


async def test_missed_thresholds_give_status_1_with_the_results_and_a_report(rig, tmp_path):
    await rig.everything()
    limits, page = ("--max-p99-ms", 0, "--min-moves-per-second", 10**6), tmp_path / "load.html"
    target = ("--connect", rig.gateway_urls[0])
    process = await start(*SMALL, *limits, *target, "--json", "--report", page, key=API_KEY)
    status, out, err = await outcome(process)
    assert status == 1
    assert "move_latency_ms.p99" in err
    assert len(json.loads(out)["failures"]) == 2
    html = page.read_text()
    assert "Failed: moves_per_second" in html
    assert not re.search(r"<script|src=|href=|url\(", html)
    assert "Moves a second" in re.findall(r'<svg [^>]*aria-label="(.*?)"', html)


async def test_ctrl_c_amid_faults_prints_the_results_so_far_and_leaves_no_process():
    process = await start(*SMALL, "--seconds", 100, "--people", 1, "--faults", "--json")
    while b"Ramping up" not in (line := await process.stderr.readline()):
        assert line, "it ended before its stack was up"
    generator = psutil.Process(process.pid)
    first = set(generator.children())
    restarted = await eventually(lambda: set(generator.children()) - first)
    process.send_signal(signal.SIGINT)
    status, out, _ = await outcome(process)
    result = json.loads(out)
    assert (status, result["interrupted"], result["lost_moves"]) == (130, True, 0)
    assert result["kills"] > 0
    assert result["moves_per_cpu_second"] > 0
    services = {"dealer", "coordinator", "worker", "gateway", "archiver"}
    assert set(result["rss_mb"]) == {"nats", *services}
    assert not any(child.is_running() for child in first | restarted)


@pytest.mark.chaos
@pytest.mark.timeout(400)
async def test_every_game_outlives_the_death_of_every_service():
    load = ("--tables", 24, "--seconds", 120, "--people", 1, "--pace-ms", 100)
    status, out, err = await outcome(await start(*load, "--faults", "--json"))
    assert status == 0, err
    result = json.loads(out)
    assert (result["lost_moves"], result["stalled_tables"], result["errors"]) == (0, 0, 0)
    assert result["audited_moves"] > 0
    assert {kill["process"].partition("-")[0] for kill in result["killed"]} == set(result["rss_mb"])
