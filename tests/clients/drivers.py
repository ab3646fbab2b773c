"""Talks to a driver: a small program around a client, which reads and writes lines of JSON.

It first writes an empty line, to say that it has started.

A command has a `number`, a `device` and what to `do`. Its answer has the same `number`, and a
`result` or else an `error`, which is a refusal's code. Commands run side by side, begun in order.

    open    gateway, token, heartbeat, patience          Opens a seat that hears chat.
    follow  gateway, key, feed, heartbeat, patience      Opens a feed.
    ask     request, as the socket has it                A hint's result is its move.
    verify                                               Gives fair, problems and checked.
    now                                                  Gives the server's time.

Unasked, it writes what each `device` is told: an `update`, `connected`, `said`, `rematch`, a
`note`'s type, and that its updates have `ended`, with a refusal's code or "quietly".
"""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

from tests.support import ROOT


class Driver:
    def __init__(self, process):
        self.process = process
        self.listeners = {}
        self._numbers, self._answers = count(), {}

    def send(self, device, do, **keys):
        """Returns the future of its answer."""
        command = {"number": next(self._numbers), "device": device, "do": do, **keys}
        self.process.stdin.write(f"{json.dumps(command)}\n".encode())
        return self._answers.setdefault(command["number"], asyncio.Future())

    async def read(self):
        async for line in self.process.stdout:
            told = json.loads(line)
            if "number" not in told:
                self.listeners[told.pop("device")](told)
            elif not (answer := self._answers.pop(told["number"])).done():
                answer.set_result(told)


@asynccontextmanager
async def started(command):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "limit": 1 << 24}
    process = await asyncio.create_subprocess_exec(*map(str, command), cwd=ROOT, **pipes)
    driver = Driver(process)
    reader = None
    try:
        assert await process.stdout.readline() == b"\n", f"{command} didn't start"
        reader = asyncio.create_task(driver.read())
        yield driver
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        if reader:
            await reader
