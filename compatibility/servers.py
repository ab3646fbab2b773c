"""Two ways to run builds, both through their commands alone."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from compatibility.builds import Build
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process

PORTS = Ports()
# So that a slow machine causes no fallbacks of its own.
_PATIENT = {"EMPTYSEAT_DEADLINE_MS": "all/all=20000"}
_PATIENCE_SECONDS = 120


def _private_cache(folder: Path) -> dict[str, str]:
    """Keeps commands from finding the developer's own `up`, and theirs from finding ours."""
    return {"XDG_CACHE_HOME": str(folder / "cache"), "EMPTYSEAT_NATS_SERVER": str(nats_server())}


@dataclass(frozen=True)
class Up:
    printed: dict
    env: dict[str, str]
    """By which commands and programs reach it."""

    def connections(self) -> list[dict]:
        """NATS's clients, with their users and subscriptions."""
        (nats,) = (each["ops"] for each in self.printed["processes"] if each["name"] == "nats-0")
        return json.loads(get(f"{nats}/connz?auth=true&subs=detail"))["connections"]


@contextmanager
def up(build: Build, folder: Path, *flags: str) -> Iterator[Up]:
    ports = ["--gateway-port", PORTS.take(), "--nats-port", PORTS.take()]
    command = build.command("up", "--data", folder / "data", "--json", *ports, *flags)
    env, log = _private_cache(folder) | _PATIENT, folder / f"up-{ports[1]}.log"
    process = Process(f"up of {build.name}", command, env, log, ready_url="")
    process.start()
    try:
        printed = _printed_by(process)
        key = Path(printed["api_key_file"]).read_text()
        yield Up(printed, env | {"EMPTYSEAT_CONNECT": printed["gateway"], "EMPTYSEAT_API_KEY": key})
    finally:
        asyncio.run(process.stop())


def _printed_by(process: Process) -> dict:
    def line() -> re.Match | None:
        return re.search(r"^\{.*\n", process.log.read_text(), re.MULTILINE)

    wait_for(lambda: line() or not process.running)
    assert line(), process.report_with_log("didn't start")
    return json.loads(line()[0])


def wait_for(condition: Callable[[], object]) -> bool:
    """Whether it came true in time."""
    give_up_at = time.monotonic() + _PATIENCE_SECONDS
    while not (true := bool(condition())) and time.monotonic() < give_up_at:
        time.sleep(0.1)
    return true


def get(url: str) -> str:
    with urlopen(url, timeout=_PATIENCE_SECONDS) as response:
        return response.read().decode()


class Deployment:
    """NATS and every service, each of which can be replaced by another build's."""

    def __init__(self, first: Build, games: list[str], folder: Path) -> None:
        self._games, self._folder = games, folder
        self._secrets: dict[str, str] = {}
        self._processes: dict[str, Process] = {}
        self._nats, self._dealer, self._gateway = (PORTS.take() for _ in range(3))
        self._add_secrets(first)
        self.env = {
            "EMPTYSEAT_CONNECT": f"{LOOPBACK}:{self._gateway}",
            "EMPTYSEAT_API_KEY": self._secrets["EMPTYSEAT_API_KEY"],
        }

    def run(self, build: Build, *services: str) -> None:
        """Stops those that run, starts this build's, and waits until everything is ready."""
        for service in services:
            if service == "nats":
                self._run_nats(build)
            elif service == "worker":
                for game in self._games:
                    self._run(build, f"worker-{game}", "worker", "--game", game, "--level", "all")
            else:
                self._run(build, service, service)
        for process in self._processes.values():
            asyncio.run(process.ready())

    def add_gateway(self, build: Build) -> str:
        """Runs a second gateway beside the first, and returns its address."""
        port = PORTS.take()
        self._run(build, "gateway", "gateway", "--gateway-port", str(port), name="second-gateway")
        self.run(build)
        return f"{LOOPBACK}:{port}"

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()

    def _add_secrets(self, build: Build) -> None:
        made = dict(line.split("=") for line in build.emptyseat("secrets").split())
        self._secrets = made | self._secrets

    def _run_nats(self, build: Build) -> None:
        self._add_secrets(build)
        config, monitor = self._folder / "nats.conf", PORTS.take()
        config.write_text(build.emptyseat("nats-config"))
        command = [nats_server(), "-c", config, "-js", "-sd", self._folder / "store"]
        command += ["-a", LOOPBACK, "-p", self._nats, "-m", monitor]
        self._replace("nats", list(map(str, command)), self._secrets, f"{monitor}/healthz")

    def _run(self, build: Build, user: str, *arguments: str, name: str = "") -> None:
        ops = PORTS.take()
        settings = {
            "NATS_URL": f"nats://{LOOPBACK}:{self._nats}",
            "NATS_USER": user,
            "NATS_PASSWORD": self._secrets[f"NATS_PASSWORD_{user.upper().replace('-', '_')}"],
            "DEALER": f"{LOOPBACK}:{self._dealer}",
            "DEALER_PORT": self._dealer,
            "GATEWAY_PORT": self._gateway,
            "OPS_PORT": ops,
            "DATABASE": f"sqlite:///{self._folder}/archive.db",
            "GRACE_SECONDS": 1,
        }
        env = self._secrets | _PATIENT | {f"EMPTYSEAT_{k}": str(v) for k, v in settings.items()}
        self._replace(name or user, build.command(*arguments), env, f"{ops}/readyz")

    def _replace(self, name: str, command: list[str], env: dict[str, str], probe: str) -> None:
        if name in self._processes:
            asyncio.run(self._processes[name].stop())
        log = self._folder / f"{name}.log"
        self._processes[name] = Process(name, command, env, log, f"http://{LOOPBACK}:{probe}")
        self._processes[name].start()
