"""What a studio wrote by following a release's examples works with today's build."""

import configparser
import json
import shlex
import subprocess
import tomllib
from pathlib import Path

import pytest

from compatibility.builds import TODAY, check_out, environment, run
from compatibility.servers import up, wait_for


@pytest.fixture(scope="module")
def examples(release, tmp_path_factory):
    return check_out(release.name, tmp_path_factory.mktemp("release") / "source") / "examples"


def login(stack, user):
    words = shlex.split(Path(stack.printed["credentials"][user]).read_text())
    return dict(word.split("=", 1) for word in words if word != "export")


def test_its_bot_and_our_workers_answer_its_caller(release, examples, tmp_path):
    with up(TODAY, tmp_path, "--outside-bot", "thulla/mine") as stack:
        command = [release.python, "-I", examples / "python-bot/bot.py"]
        bot = subprocess.Popen(command, env=environment(login(stack, "bot-thulla-mine")))
        try:
            assert wait_for(lambda: "bots.thulla.mine" in str(stack.connections()))
            for level in ("mine", "easy"):
                check = (
                    f"check-bot --game thulla --level {level} --positions 20 --deadline-ms 20000"
                )
                marks = json.loads(
                    release.emptyseat(*check.split(), "--json", env=login(stack, "caller"))
                )
                assert (marks["asked"], marks["illegal"], marks["late"]) == (20, 0, 0)
        finally:
            bot.kill()
            bot.wait()


def test_its_plug_in_is_found_and_passes_its_own_tests(examples):
    plug_in = examples / "mini-whist"
    project = tomllib.loads((plug_in / "pyproject.toml").read_text())["project"]
    # As pip would install it, but leaving the environment alone.
    installed = plug_in / "mini_whist-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: mini-whist\nVersion: 1\n")
    groups = configparser.ConfigParser()
    groups.read_dict(project["entry-points"])
    with (installed / "entry_points.txt").open("w") as file:
        groups.write(file)
    tests = run(TODAY.python, "-m", "pytest", "-q", plug_in, env={"PYTHONPATH": str(plug_in)})
    assert " passed" in tests
