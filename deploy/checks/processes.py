"""The checks' own servers."""

import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from urllib.request import ProxyHandler, Request, build_opener

from deploy.checks.tools import bare_environment, wait_for

T = TypeVar("T")
_ANSWER_SECONDS = 30


class Server:
    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        self.process, self.log = process, log

    def wait_for(self, condition: Callable[[], T], what: str) -> T:
        def alive_and_met() -> T:
            assert self.process.poll() is None, f"{self.log.stem} exited:\n{self.log.read_text()}"
            return condition()

        return wait_for(alive_and_met, f"{what}; see {self.log}")


@contextmanager
def running(
    command: Iterable[object], log: Path, env: dict[str, str] | None = None, **options: Any
) -> Iterator[Server]:
    with log.open("w") as output:
        process = subprocess.Popen(
            list(map(str, command)),
            env=env or bare_environment(log.parent),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **options,
        )
    try:
        yield Server(process, log)
    finally:
        process.kill()
        process.wait()


def fetch(request: Request | str) -> str:
    with build_opener(ProxyHandler({})).open(request, timeout=_ANSWER_SECONDS) as response:
        return str(response.read(), "utf-8")


def answers(url: str) -> bool:
    try:
        fetch(url)
    except OSError:
        return False
    return True
