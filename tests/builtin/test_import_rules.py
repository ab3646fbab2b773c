"""The import rules about games can fail, for a game that pyproject.toml has never heard of."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

PLANTED = {
    "builtin/snap/__init__.py": "import emptyseat.builtin.euchre.cards",
    "builtin/snap/rules.py": "",
    "builtin/snap/view.py": "",
    "builtin/snap/bots/__init__.py": "import emptyseat.builtin.snap.rules",
    "builtin/snap/bots/sly.py": "from emptyseat.builtin.snap import GAME",
    "gateway/planted.py": "import emptyseat.builtin.snap.view",
}
BROKEN = {
    "Bots and workers have no way to a table's state",
    "Bots don't reach a referee through its game's __init__",
    "The services name no game",
    "No game imports another",
}


def test_each_forbidden_import_breaks_its_rule(tmp_path):
    package = tmp_path / "emptyseat"
    skipped = shutil.ignore_patterns("*.so", "__pycache__")
    shutil.copytree(ROOT / "services/emptyseat", package, ignore=skipped)
    for name, text in PLANTED.items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)
    command = [Path(sys.executable).with_name("lint-imports"), "--config", ROOT / "pyproject.toml"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "COLUMNS": "200"}
    linted = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    verdicts = (line.rpartition(" ") for line in linted.stdout.splitlines())
    assert {rule for rule, _, verdict in verdicts if verdict == "BROKEN"} == BROKEN
