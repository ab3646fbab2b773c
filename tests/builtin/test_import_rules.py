"""The import rules can fail, even for a game that pyproject.toml has never heard of."""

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
    "coordinator/table/timed.py": "import time",
    "coordinator/table/connected.py": "import emptyseat.bus.connection",
    "coordinator/table/clustered.py": "import emptyseat.coordinator.cluster.lease",
    "coordinator/table/counted.py": "import emptyseat.coordinator.metrics",
    "coordinator/cluster/playing.py": "import emptyseat.coordinator.table.machine",
    "coordinator/cluster/reading.py": "import emptyseat.stored.table",
}
BROKEN = {
    "Bots and workers have no way to a table's state",
    "Bots don't reach a referee through its game's __init__",
    "The services name no game",
    "No game imports another",
    "In the coordinator, the cluster knows no tables and a table knows no cluster",
    "The cluster reads no table and no game",
    "The table machine has no I/O, however far its imports are followed",
    "The table machine has no clock, log or secrets of its own",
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
    for name in filter(PLANTED.get, PLANTED):
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        assert f"emptyseat.{module} -> " in linted.stdout
