"""Two ways to run builds, both through their commands alone."""

import asyncio
import json
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from compatibility.builds import TODAY, Build
from emptyseat.tools.stack.nats_node import node_config
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process

PORTS = Ports()
# So that a slow machine causes no fallbacks of its own.
_PATIENT = {"EMPTYSEAT_DEADLINE_MS": "all/all=20000"}
# So that a finished table is soon in the archive alone.
_TIDY = {"EMPTYSEAT_GRACE_SECONDS": "1"}
_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Up:
    printed: dict
    env: dict[str, str]
    """By which commands and programs reach it."""

    def archivers(self) -> list[str]:
        return [each["ops"] for each in self.printed["processes"] if "archiver" in each["name"]]

    def connections(self) -> list[dict]:
        """NATS's clients, with their users and subscriptions."""
        (nats,) = (each["ops"] for each in self.printed["processes"] if each["name"] == "nats-0")
        return json.loads(get(f"{nats}/connz?auth=true&subs=detail"))["connections"]


@contextmanager
def up(build: Build, folder: Path, *flags: str) -> Iterator[Up]:
    ports = ["--gateway-port", PORTS.take(), "--nats-port", PORTS.take()]
    command = build.command("up", "--data", folder / "data", "--json", *ports, *flags)
    # A private cache keeps commands from finding the developer's own `up`, and theirs ours.
    env = {"XDG_CACHE_HOME": str(folder / "cache"), **_PATIENT, **_TIDY}
    env["EMPTYSEAT_NATS_SERVER"] = str(build.nats_server())
    log = folder / f"up-{ports[1]}.log"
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


def wait_for(condition: Callable[[], object], seconds: float = _PATIENCE_SECONDS) -> bool:
    """Whether it came true in time."""
    give_up_at = time.monotonic() + seconds
    while not (true := bool(condition())) and time.monotonic() < give_up_at:
        time.sleep(0.1)
    return true


def get(url: str) -> str:
    with urlopen(url, timeout=_PATIENCE_SECONDS) as response:
        return response.read().decode()


class Deployment:
    """Three NATS nodes and the services, which a release runs first and then today's build."""

    def __init__(self, games: list[str], database: str, folder: Path) -> None:
        self._games, self._database, self._folder = games, database, folder
        self._secrets: dict[str, str] = {}
        self._processes: dict[str, Process] = {}
        self._nats, self._routes = ([PORTS.take() for _ in range(3)] for _ in range(2))
        self._dealer, self._gateway = PORTS.take(), PORTS.take()

    @property
    def env(self) -> dict[str, str]:
        """By which commands and programs reach it."""
        key = self._secrets["EMPTYSEAT_API_KEY"]
        return {"EMPTYSEAT_CONNECT": f"{LOOPBACK}:{self._gateway}", "EMPTYSEAT_API_KEY": key}

    def archivers(self) -> list[str]:
        return [each.ops_url for name, each in self._processes.items() if name == "archiver"]

    def start(self, build: Build, **settings: object) -> None:
        """Starts this build's NATS and services, with any secrets that are new to it."""
        made = dict(line.split("=") for line in build.emptyseat("secrets").split())
        self._secrets = made | self._secrets
        self._start_nats(build)
        # NATS 2.10 forms about one new cluster in thirty without its third node, for good.
        while build is not TODAY and not self._has_three_nodes():
            self.close()
            for node in range(3):
                shutil.rmtree(self._folder / f"nats-{node}")
            self._start_nats(build)
        services = {name: [name] for name in ("dealer", "coordinator", "gateway")}
        services |= {f"worker-{g}": ["worker", "--game", g, "--level", "all"] for g in self._games}
        if "NATS_PASSWORD_ARCHIVER" in made:
            services["archiver"] = ["archiver"]
        for user, arguments in services.items():
            self._start_service(user, build.command(*arguments), settings)
        for process in self._processes.values():
            asyncio.run(process.ready())

    def stop(self) -> None:
        """Stops the services, and then NATS."""
        while self._processes:
            asyncio.run(self._processes.popitem()[1].stop())

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()

    def _start_nats(self, build: Build) -> None:
        accounts = build.emptyseat("nats-config")
        for node, port in enumerate(self._nats):
            config, monitor = self._folder / f"nats-{node}.conf", PORTS.take()
            where = node, port, monitor, self._folder, 1 << 30
            own = node_config(*where, self._routes, "routes", None, sync=build is TODAY)
            config.write_text(own + accounts)
            command = [str(build.nats_server()), "--config", str(config)]
            self._start(f"nats-{node}", command, self._secrets, f"{monitor}/healthz")

    def _has_three_nodes(self) -> bool:
        for node in self._processes.values():
            asyncio.run(node.ready())
        report = f"{self._processes['nats-0'].ops_url}/jsz"
        return wait_for(lambda: json.loads(get(report))["meta_cluster"]["cluster_size"] == 3, 10)

    def _start_service(self, user: str, command: list[str], more: dict[str, object]) -> None:
        ops = PORTS.take()
        settings = {
            "NATS_URL": ",".join(f"nats://{LOOPBACK}:{port}" for port in self._nats),
            "NATS_USER": user,
            "NATS_PASSWORD": self._secrets[f"NATS_PASSWORD_{user.upper().replace('-', '_')}"],
            "DEALER": f"{LOOPBACK}:{self._dealer}",
            "DEALER_PORT": self._dealer,
            "GATEWAY_PORT": self._gateway,
            "OPS_PORT": ops,
            "DATABASE": self._database,
        }
        env = {f"EMPTYSEAT_{name}": str(value) for name, value in (settings | more).items()}
        self._start(user, command, self._secrets | _PATIENT | _TIDY | env, f"{ops}/readyz")

    def _start(self, name: str, command: list[str], env: dict[str, str], probe: str) -> None:
        log = self._folder / f"{name}.log"
        self._processes[name] = Process(name, command, env, log, f"http://{LOOPBACK}:{probe}")
        self._processes[name].start()
