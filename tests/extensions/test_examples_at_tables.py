"""Each example as a studio would try it."""

import json
import os
import subprocess
import sys

import pytest

from tests.extensions import plug_ins

SHORT = {"spades": "--option points=1", "gin-rummy": "--option hands=1", "ludo": "--seats 2"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return plug_ins.install(tmp_path_factory.mktemp("site"))


def command(line, env, typed=""):
    argv = [sys.executable, "-m", "emptyseat", *line.split()]
    return subprocess.check_output(argv, input=typed, text=True, env=os.environ | env, timeout=60)


@pytest.mark.parametrize("game", [*plug_ins.EXAMPLES, "nim"])
def test_a_whole_match_is_played_in_the_terminal_and_verifies(game, installed, tmp_path):
    saved = tmp_path / "game.json"
    line = f"play {game} --bot random --save {saved} {SHORT.get(game, '')}"
    assert "Game over." in command(line, installed, "hint\n\n" * 2000)
    assert json.loads(command(f"verify {saved} --json", installed))["fair"]
