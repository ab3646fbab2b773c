"""docs/adding-a-game.md, followed from an empty folder to a verified deal."""

import json
import os
import re
import subprocess
import sys
from zipfile import ZipFile

from emptyseat.tools.stack.nats_binary import nats_server
from tests.rig import PORTS
from tests.support import ROOT

PAGE = (ROOT / "docs/adding-a-game.md").read_text()
FILES = dict(re.findall(r"Save this as `(\S+)`.*?```\w+\n(.*?)```", PAGE, re.DOTALL))
COMMANDS = dict(re.findall(r"^emptyseat (\w+)(.*)", PAGE, re.MULTILINE))
[VERDICT] = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)


def test_the_page_leads_to_a_served_game_and_a_verified_deal(tmp_path):
    site, port = tmp_path / "site", PORTS.take()
    (folder := tmp_path / "duel").mkdir()
    env = os.environ | {
        "PYTHONPATH": str(site),
        "XDG_CACHE_HOME": str(tmp_path),
        "EMPTYSEAT_NATS_SERVER": str(nats_server()),
        "EMPTYSEAT_GATEWAY_PORT": str(port),
        "EMPTYSEAT_NATS_PORT": str(PORTS.take()),
    }
    here = {"cwd": folder, "env": env, "text": True}

    def emptyseat(name, *more):
        flags = COMMANDS[name].replace("8080", str(port)).replace("--minutes 2", "--rounds 200")
        return [sys.executable, "-m", "emptyseat", name, *flags.split(), *more]

    for name, text in FILES.items():
        (folder / name).write_text(text)
    # In place of pip, which would change the tests' own environment.
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.check_output([sys.executable, "-c", build], **here)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    subprocess.check_output([sys.executable, "check.py"], **here)
    subprocess.check_output(emptyseat("train", "--jobs", "1"), **here)

    with subprocess.Popen(emptyseat("up", "--json"), stdout=subprocess.PIPE, **here) as up:
        try:
            assert json.loads(up.stdout.readline())["gateway"].endswith(str(port))
            typed = "\n" + "hint\n\n" * 7
            shown = subprocess.check_output(
                emptyseat("play", "--pace-ms", "0"), input=typed, **here
            )
        finally:
            up.terminate()
    assert "Master bot 1" in shown
    assert VERDICT in shown
