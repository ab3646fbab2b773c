"""The image's entry point as PID 1, for which the kernel drops any signal that has no handler."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import psutil
import pytest

from deploy.checks import image
from deploy.checks.processes import running
from deploy.checks.tools import Failed, run, tool

AS_PID_1 = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child"]


def test_a_sigterm_that_comes_before_python_has_a_handler_is_not_lost(tmp_path):
    try:
        run(*AS_PID_1, "true")
    except Failed as refusal:
        pytest.skip(f"this machine gives no PID namespace: {refusal}")
    entry_point = json.loads(re.search(r"^ENTRYPOINT (.*)", image.LAST_STAGE, re.MULTILINE)[1])
    (tmp_path / "tini-static").symlink_to(tool("tini-static"))
    # Holds the real command at its start, as a machine that is short of CPU would.
    (tmp_path / "sitecustomize.py").write_text("import time; print('starting'); time.sleep(3600)")
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.defpath])
    env = {"PATH": path, "PYTHONPATH": str(tmp_path), "PYTHONUNBUFFERED": "1"}
    with running([*AS_PID_1, *entry_point, "coordinator"], tmp_path / "log", env) as container:
        container.wait_for(lambda: "starting" in container.log.read_text(), "Python")
        [first] = psutil.Process(container.process.pid).children()
        first.terminate()
        assert container.process.wait(20) == 128 + signal.SIGTERM
