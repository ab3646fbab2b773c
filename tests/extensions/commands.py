"""The command as a process of its own, so that the test's event loop can serve it meanwhile."""

import asyncio
import json
import os
import sys
from typing import NamedTuple


class Ended(NamedTuple):
    status: int
    stdout: str
    stderr: str

    def json(self, status=0):
        assert self.status == status, self.stderr
        return json.loads(self.stdout)


async def python(*args, env=None, cwd=None):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, *args, env=os.environ | (env or {}), cwd=cwd, stdout=pipe, stderr=pipe
    )
    try:
        stdout, stderr = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return Ended(process.returncode, stdout.decode(), stderr.decode())


async def emptyseat(line, env=None):
    return await python("-m", "emptyseat", *line.split(), env=env)
