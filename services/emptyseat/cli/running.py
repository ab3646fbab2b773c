"""Running a command's event loop, so that Ctrl-C and SIGTERM both clean up."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

import click
import uvloop

from emptyseat.api.problems import Refused
from emptyseat.errors import BadInput, plain
from emptyseat.runtime.tuning import tune_process

T = TypeVar("T")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run(work: Coroutine[Any, Any, T]) -> T:
    """Runs a command's work. A signal cancels it, and the exit status is then usually 130."""

    async def main() -> T:
        task = asyncio.ensure_future(work)
        for number in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        return await task

    tune_process()
    try:
        return uvloop.run(main())
    except asyncio.CancelledError:
        raise click.exceptions.Exit(128 + signal.SIGINT) from None
    except Refused as refused:
        raise BadInput(plain(str(refused))) from None
