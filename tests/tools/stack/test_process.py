import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from emptyseat.errors import Unavailable
from emptyseat.tools.stack.process import Process, port_is_free
from tests.rig import PORTS, eventually

PARENT = """
import pathlib, sys
from emptyseat.tools.stack.process import Process

child = Process("sleeper", ["sleep", "100"], {}, pathlib.Path(sys.argv[1]), "")
child.start()
print(child.pid, flush=True)
sys.stdin.read()
"""


async def family_of(pid):
    """The sleeper, once it runs, and the shell that watches over it."""
    child = psutil.Process(pid)
    await eventually(lambda: child.cmdline() == ["sleep", "100"])
    [tether] = child.children()
    return child, tether


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


async def test_a_child_dies_with_a_parent_that_is_killed(tmp_path):
    command = [sys.executable, "-c", PARENT, tmp_path / "log"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as parent:  # noqa: ASYNC220  # Nothing else is waiting.
        family = await family_of(int(parent.stdout.readline()))
        family[0].suspend()  # It needs to play no part in its own end.
        parent.kill()
    await eventually(lambda: not any(map(is_alive, family)))


async def test_neither_a_crash_nor_a_kill_leaves_anything_behind(tmp_path):
    process = Process("sleeper", ["sleep", "100"], {}, tmp_path / "log", "")
    process.start()
    first = await family_of(process.pid)
    first[0].kill()
    await eventually(lambda: not process.running)
    process.start()
    second = await family_of(process.pid)
    await eventually(lambda: not any(map(is_alive, first)))
    assert process.running
    process.kill()
    await eventually(lambda: not any(map(is_alive, second)))


async def test_a_missing_program_is_named(tmp_path):
    ready_url = f"http://127.0.0.1:{PORTS.take()}/"
    process = Process("nats", [str(tmp_path / "no such server")], {}, tmp_path / "log", ready_url)
    process.start()
    with pytest.raises(Unavailable, match=r"(?s)nats has exited.*no such server"):
        await process.ready()
    process.kill()


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_a_port_that_is_bound_is_not_free(address):
    port = PORTS.take()
    with socket.socket() as taken:
        taken.bind((address, port))
        assert not port_is_free(port)
    assert port_is_free(port)
