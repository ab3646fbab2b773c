"""Helpers that tests of every game share."""

import json
from pathlib import Path

from click.testing import CliRunner

from emptyseat.cli import main

ROOT = Path(__file__).parent.parent


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/cases" / name).read_text().splitlines()]


def run(*args, stdin=None):
    """The command, in this process. A dict on stdin is sent as JSON."""
    stdin = json.dumps(stdin) if isinstance(stdin, dict) else stdin
    return CliRunner().invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)


def run_json(*args, stdin=None):
    result = run(*args, "--json", stdin=stdin)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
