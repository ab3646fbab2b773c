"""Checks the emptyseat that is installed beside this Python: from a wheel, or in the image.

The arguments are the package's files in the repository, by their paths within the package.
"""

import json
import subprocess
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path


def emptyseat(line: str) -> dict:
    command = [Path(sys.executable).with_name("emptyseat"), *line.split(), "--json"]
    return json.loads(subprocess.check_output(command))


sources = [Path(each) for each in sys.argv[1:]]
missing = [str(each) for each in sources if not (files("emptyseat") / each).is_file()]
assert not missing, f"not installed, so add them to package-data in pyproject.toml: {missing}"
assert find_spec("Cython") is None, "Cython came with the package"
assert emptyseat("arena thulla hard easy --rounds 2")["compiled"], "a kernel is not compiled"

demo = emptyseat("demo --tables 8")
games = sorted(each.parent.name for each in sources if each.match("builtin/*/rules.py"))
assert sorted(demo["games"]) == games, demo
assert (demo["tables_finished"], demo["fallback_moves"], demo["fair"]) == (8, 0, True), demo
print(f"The demo played {', '.join(demo['games'])}: {demo['moves']} moves.")
