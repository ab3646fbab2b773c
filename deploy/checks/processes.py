"""The checks' own servers."""

import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

from deploy.checks.tools import bare_environment, wait_for

_ANSWER_SECONDS = 30


class Server:
    def __init__(self, process, log):
        self.process, self.log = process, log

    def wait_for(self, condition, what):
        def alive_and_met():
            assert self.process.poll() is None, f"{self.log.stem} exited:\n{self.log.read_text()}"
            return condition()

        return wait_for(alive_and_met, f"{what}; see {self.log}")


@contextmanager
def running(command, log, env=None, **options):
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


def fetch(request):
    with build_opener(ProxyHandler({})).open(request, timeout=_ANSWER_SECONDS) as response:
        return response.read().decode()


def answers(url):
    try:
        fetch(url)
    except OSError:
        return False
    return True
