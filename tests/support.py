"""Helpers that tests of every game share."""

import asyncio
import json
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner
from structlog.testing import capture_logs

from emptyseat.cli import main

ROOT = Path(__file__).parent.parent


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/cases" / name).read_text().splitlines()]


def run(*args, stdin=None):
    """The command, in this process. A dict on stdin is sent as JSON."""
    stdin = json.dumps(stdin) if isinstance(stdin, dict) else stdin
    return CliRunner().invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)


async def run_beside(*args, stdin=None):
    """The command in a thread, so that the test's event loop can serve it. Run one at a time."""
    # Only the main thread may handle signals, and the services' logs would mix with its output.
    with patch("emptyseat.cli.running.STOP_SIGNALS", ()), capture_logs():
        return await asyncio.to_thread(run, *args, stdin=stdin)


def run_json(*args, stdin=None):
    result = run(*args, "--json", stdin=stdin)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
