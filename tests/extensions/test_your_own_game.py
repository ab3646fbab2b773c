"""Other packages, installed where only this test's child processes look."""

import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.extensions.commands import emptyseat, python
from tests.support import ROOT

EXAMPLE = ROOT / "examples/hearts"
PAGES = "".join((ROOT / f"docs/game-{page}.md").read_text() for page in ("bots", "tests"))
PAGE_CODE = re.findall(r"```python\n(.*?)```", PAGES, re.S)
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
RELATIVES = """
from emptyseat.bots import Bot
from emptyseat.games import find_game
from hearts.game import Hearts


class LastHand(Hearts):
    name = "last-hand"

    def start(self, seats, options):
        state = super().start(seats, options)
        state.totals = (-99,) * 4
        return state


LAST_HAND = LastHand()
BOTLESS = type("Botless", (type(find_game("thulla")),), {"name": "botless"})()
BOTTED = type("Botted", (type(BOTLESS),), {"name": "botted"})()
OWN = [Bot("botted", "own", print), Bot("hearts", "hard", print)]
"""
RELATIVES_ENTRY_POINTS = """
[emptyseat.games]
last-hand = relatives:LAST_HAND
botless = relatives:BOTLESS
botted = relatives:BOTTED

[emptyseat.bots]
own = relatives:OWN
"""
BUDGETS = """
import json, sys
from emptyseat.bots import bots_of

print(json.dumps({g: {b.level: b.budget_ms for b in bots_of(g).values()} for g in sys.argv[1:]}))
"""
VERSIONS = """
import json
from emptyseat.bots import find_bot
from emptyseat.bots.version import version_of

bots = [("thulla", "hard"), ("thulla", "stubborn"), ("botless", "random")]
print(json.dumps([version_of(find_bot(*bot)[0]) for bot in bots]))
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
    scratch = tmp_path_factory.mktemp("hearts")
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    source = shutil.copytree(EXAMPLE, scratch / "source")
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    with ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(scratch / "site")
    return {"PYTHONPATH": str(scratch / "site"), "EMPTYSEAT_DEADLINE_MS": "all/all=20000"}


@pytest.fixture
def troubled(tmp_path):
    """The environment of a package with many bad plug-ins and two good ones."""
    install(tmp_path, "trouble", TROUBLE, ENTRY_POINTS)
    (tmp_path / "stubborn.py").write_text(PAGE_CODE[0])
    return {"PYTHONPATH": str(tmp_path)}


@pytest.fixture
def related(installed, tmp_path):
    """The example with more games beside it, of which one is Hearts that ends after a hand."""
    install(tmp_path, "relatives", RELATIVES, RELATIVES_ENTRY_POINTS)
    return installed | {"PYTHONPATH": f"{installed['PYTHONPATH']}:{tmp_path}"}


def install(site, name, code, entry_points):
    (site / f"{name}.py").write_text(code)
    (info := site / f"{name}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(entry_points)


async def test_the_example_passes_its_own_tests(installed):
    env = installed | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    ended = await python("-B", "-m", "pytest", "-p", "no:cacheprovider", env=env, cwd=EXAMPLE)
    assert ended.status == 0, ended.stdout


async def test_the_example_gets_workers_and_tables_in_the_demo(related):
    env = related | {"EMPTYSEAT_BUDGET_MS": "last-hand/all=5"}
    result = (await emptyseat("demo --game last-hand --tables 2 --json", env)).json()
    assert (result["tables_finished"], result["moves"], result["fallback_moves"]) == (2, 128, 0)
    assert (result["fair"], result["games"]) == (True, ["last-hand"])
    assert 0 < result["move_latency_ms"]["p50"] <= result["move_latency_ms"]["p99"]


async def test_the_example_gets_the_arena(installed):
    ended = await emptyseat("arena hearts easy random random random --rounds 4 --json", installed)
    assert sum(bot["mean_score"] for bot in ended.json()["bots"]) <= -26


async def test_the_example_gets_a_load_test_with_people(related):
    line = "load --game last-hand --level easy --tables 3 --seconds 2 --people 1 --pace-ms 20"
    result = (await emptyseat(f"{line} --json", related)).json()
    assert result["moves"] > 0
    assert (result["fallback_moves"], result["lost_moves"], result["errors"]) == (0, 0, 0)


async def test_free_bots_fill_in_for_a_game_that_has_no_bots_or_can_sample_a_state(related):
    ended = await python("-c", BUDGETS, "botless", "botted", "last-hand", env=related)
    assert ended.json() == {
        "botless": {"random": 0},
        "botted": {"own": 0},
        "last-hand": {"random": 0, "easy": 20, "medium": 30, "hard": 50, "expert": 200},
    }


async def test_the_example_is_installed_with_its_weights(installed):
    ended = await python("-c", BUDGETS, "hearts", env=installed)
    unsearched = dict.fromkeys(["random", "easy", "medium", "hard", "expert"], 0)
    assert ended.json() == {"hearts": unsearched | {"master": 20, "rated": 20}}


async def test_an_outside_bot_may_not_take_the_name_of_a_free_or_plugged_in_one(related):
    for name in ("hearts/random", "botted/own"):
        ended = await emptyseat(f"nats-config --outside-bot {name}", related)
        assert (ended.status, "choose another name" in ended.stderr) == (2, True)


def test_a_game_with_only_the_random_bot_can_be_played_without_naming_it(related):
    line = [sys.executable, "-m", "emptyseat", "play", "botless", "--pace-ms", "0"]
    shown = subprocess.check_output(line, input="hint\nquit\n", text=True, env=os.environ | related)
    assert "(play at random)" in shown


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


async def test_a_change_to_a_plug_in_gives_only_its_own_bots_a_new_version(troubled, tmp_path):
    before = (await python("-c", VERSIONS, env=troubled)).json()
    (tmp_path / "stubborn.py").write_text(PAGE_CODE[0].replace('"refuse"', '"accept"'))
    after = (await python("-c", VERSIONS, env=troubled)).json()
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_the_page_s_code_runs():
    names = {}
    exec("\n".join(PAGE_CODE), names)
    assert names["BOT"].level == "stubborn"
