"""Other packages, installed where only this test's child processes look."""

import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.extensions.commands import emptyseat, python
from tests.support import ROOT

EXAMPLE = ROOT / "examples/mini-whist"
PAGE_CODE = re.findall(r"```python\n(.*?)```", (ROOT / "docs/adding-a-game.md").read_text(), re.S)
TROUBLE = """
from emptyseat.bots import Bot, bots_of
from emptyseat.games import find_game

hard = bots_of("thulla")["hard"]
SECOND_HARD = Bot("thulla", "hard", hard.choose)
STRAY = Bot("snap", "easy", hard.choose)
SECOND_THULLA = find_game("thulla")
DOTTED = type("Dotted", (type(SECOND_THULLA),), {"name": "a.b"})()
SEATLESS = type("Seatless", (type(SECOND_THULLA),), {"name": "seatless", "seat_counts": ()})()
BOTLESS = type("Botless", (type(SECOND_THULLA),), {"name": "botless"})()
"""
ENTRY_POINTS = """
[emptyseat.games]
missing = no_such_module:GAME
second-thulla = trouble:SECOND_THULLA
dotted = trouble:DOTTED
seatless = trouble:SEATLESS
not-a-game = trouble:hard
botless = trouble:BOTLESS

[emptyseat.bots]
second-hard = trouble:SECOND_HARD
stray = trouble:STRAY
stubborn = stubborn:BOT
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment in which the example's wheel is installed."""
    scratch = tmp_path_factory.mktemp("mini-whist")
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    source = shutil.copytree(EXAMPLE, scratch / "source")
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    with ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(scratch / "site")
    return {"PYTHONPATH": str(scratch / "site"), "EMPTYSEAT_DEADLINE_MS": "all/all=20000"}


@pytest.fixture
def troubled(tmp_path):
    """The environment of a package with many bad plug-ins and two good ones."""
    (tmp_path / "trouble.py").write_text(TROUBLE)
    (tmp_path / "stubborn.py").write_text(PAGE_CODE[0])
    (info := tmp_path / "trouble-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: trouble\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    return {"PYTHONPATH": str(tmp_path)}


async def test_the_example_passes_its_own_tests(installed):
    env = installed | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    ended = await python("-B", "-m", "pytest", "-p", "no:cacheprovider", env=env, cwd=EXAMPLE)
    assert ended.status == 0, ended.stdout


async def test_the_example_gets_workers_and_tables_in_the_demo(installed):
    result = (await emptyseat("demo --game mini-whist --tables 3 --json", installed)).json()
    assert (result["tables_finished"], result["moves"], result["fallback_moves"]) == (3, 45, 0)
    assert result["fair"]


async def test_the_example_gets_the_arena(installed):
    ended = await emptyseat("arena mini-whist hard easy easy --rounds 600 --json", installed)
    hard, *easy = (bot["mean_score"] for bot in ended.json()["bots"])
    assert hard > max(easy)


async def test_the_example_gets_a_load_test_with_people(installed):
    line = "load --game mini-whist --tables 3 --seconds 2 --people 1 --pace-ms 20 --json"
    result = (await emptyseat(line, installed)).json()
    assert result["moves"] > 0
    assert (result["fallback_moves"], result["lost_moves"], result["errors"]) == (0, 0, 0)


async def test_each_bad_plug_in_is_named_once_and_stops_no_other(troubled):
    ended = await emptyseat("arena thulla stubborn hard --rounds 2 --json", troubled)
    assert [bot["bot"] for bot in ended.json()["bots"]] == ["stubborn", "hard"]
    reports = re.findall(r"plug-in '(.*?)' .* was left out: (.*)", ended.stderr)
    causes = {
        "dotted": "must match",
        "missing": "no_such_module",
        "not-a-game": "not an instance",
        "seatless": "can't be played",
        "second-hard": "in use",
        "second-thulla": "in use",
        "stray": "unknown game 'snap'",
    }
    assert sorted(name for name, _ in reports) == sorted(causes)
    assert all(causes[name] in cause for name, cause in reports), reports


def test_the_page_s_code_runs():
    names = {}
    exec("\n".join(PAGE_CODE), names)
    assert names["BOT"].level == "stubborn"
