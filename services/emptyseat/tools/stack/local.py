"""The whole system on loopback, with the same users and permissions as a deployment."""

import asyncio
import fcntl
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import quote

from emptyseat.bus.connection import BusSettings
from emptyseat.errors import BadInput
from emptyseat.games import game_names
from emptyseat.tools.stack import accounts
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.nats_node import GO_SETTINGS, Tls, node_config
from emptyseat.tools.stack.process import LOOPBACK, Ports, Process
from emptyseat.tools.stack.secret_files import SecretFiles

_STOP_ORDER = ("gateway", "coordinator", "worker", "archiver", "dealer", "nats")


@dataclass(frozen=True)
class Plan:
    games: Sequence[str] | None = None
    """Those that get a worker. All that have bots, if None."""
    coordinators: int = 1
    dealers: int = 1
    gateways: int = 1
    archivers: int = 0
    """They share a SQLite file in the stack's folder, unless given another database."""
    nats_nodes: int = 1
    data: Path | None = None
    """Where tables outlast the stack and a power cut. Without it, they go when it stops."""
    store_bytes: int | None = None
    """What each NATS node may store. Without it, they share most of the disk's free space."""
    gateway_port: int | None = None
    nats_port: int | None = None
    outside_bots: Sequence[tuple[str, str]] = ()
    """Games and levels that get a credential, and that tables may seat."""
    tls: Tls | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    """Further settings for every service."""
    archiver_env: Mapping[str, str] = field(default_factory=dict)
    """Those that only archivers may know."""


class Stack:
    """Runs a plan's processes within `async with`. They have names such as `coordinator-0`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.processes: dict[str, Process] = {}
        self.gateway_urls: list[str] = []
        self._ports = ports = Ports()
        self._nats_ports = [plan.nats_port or ports.take()]
        self._nats_ports += [ports.take() for _ in range(1, plan.nats_nodes)]
        self._dealer_ports = [ports.take() for _ in range(plan.dealers)]
        self._users = accounts.users(game_names(), plan.outside_bots)
        self._held = ExitStack()

    async def __aenter__(self) -> Self:
        try:
            self._open_folder()
            await self._start()
        except BaseException:
            self._kill_all()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            # With no data to keep there is nothing to drain for.
            for kind in _STOP_ORDER if self.plan.data else ():
                await asyncio.gather(*(process.stop() for process in self.all(kind)))
        finally:
            self._kill_all()

    def all(self, kind: str) -> list[Process]:
        """The processes of one kind, such as `coordinator`, `worker` or `worker-thulla`."""
        return [process for name, process in self.processes.items() if name.startswith(f"{kind}-")]

    @property
    def api_key(self) -> str:
        return self._secrets.secret("api-key")

    @property
    def dealer_token(self) -> str:
        return self._secrets.secret("dealer-token")

    @property
    def dealer_target(self) -> str:
        addresses = [f"{LOOPBACK}:{port}" for port in self._dealer_ports]
        return addresses[0] if len(addresses) == 1 else f"ipv4:{','.join(addresses)}"

    def bus(self, user: str) -> BusSettings:
        """How one of the NATS users connects."""
        urls = tuple(f"nats://{LOOPBACK}:{port}" for port in self._nats_ports)
        ca_file = self.plan.tls.ca if self.plan.tls else None
        return BusSettings(urls, user, self._secrets.secret(f"nats-{user}"), ca_file)

    def bus_env(self, user: str) -> dict[str, str]:
        bus = self.bus(user)
        return {
            "EMPTYSEAT_NATS_URL": ",".join(bus.urls),
            "EMPTYSEAT_NATS_USER": user,
            "EMPTYSEAT_NATS_PASSWORD": bus.password or "",
            **({"EMPTYSEAT_NATS_CA": str(bus.ca_file)} if bus.ca_file else {}),
        }

    def add_coordinator(self) -> Process:
        """Starts a coordinator. Like the other `add_` methods, this doesn't wait for it."""
        settings = {
            "DEALER": self.dealer_target,
            "DEALER_TOKEN": self.dealer_token,
            "OUTSIDE_BOT": " ".join(f"{game}/{level}" for game, level in self.plan.outside_bots),
            "STORE_BYTES": self._store_bytes,
            "DEALER_CA": self.plan.tls.ca if self.plan.tls else "",
        }
        return self._add_service("coordinator", "coordinator", settings)

    def add_gateway(self, port: int | None = None) -> Process:
        port = port or self._ports.take()
        self.gateway_urls.append(f"http://{LOOPBACK}:{port}")
        secret = self._secrets.secret("token-secret")
        settings = {"GATEWAY_PORT": port, "API_KEY": self.api_key, "TOKEN_SECRET": secret}
        return self._add_service("gateway", "gateway", settings)

    def add_worker(self, game: str, level: str = "all", threads: int | None = None) -> Process:
        settings = {"GAME": game, "LEVEL": level, "THREADS": threads or ""}
        return self._add_service("worker", accounts.worker_user(game), settings)

    def add_archiver(self) -> Process:
        url = f"sqlite:///{quote(str(self.folder / 'archive.db'))}"
        own = {name.removeprefix("EMPTYSEAT_"): v for name, v in self.plan.archiver_env.items()}
        return self._add_service("archiver", "archiver", {"DATABASE": url, **own})

    def _add_dealer(self, port: int) -> None:
        settings: dict[str, object] = {"DEALER_PORT": port, "DEALER_TOKEN": self.dealer_token}
        if tls := self.plan.tls:
            settings |= {"TLS_CERT": tls.cert, "TLS_KEY": tls.key}
        self._add_service("dealer", "dealer", settings)

    def _add_service(self, service: str, user: str, settings: Mapping[str, object]) -> Process:
        port = self._ports.take()
        settings = {**settings, "OPS_PORT": port}
        env = {f"EMPTYSEAT_{name}": str(value) for name, value in settings.items()}
        env |= {**self.bus_env(user), **self.plan.env}
        command = [sys.executable, "-m", "emptyseat", service]
        return self._add(user, command, env, port, "readyz")

    def _add(
        self, kind: str, command: list[str], env: Mapping[str, str], port: int, probe: str
    ) -> Process:
        name = f"{kind}-{len(self.all(kind))}"
        log, ready_url = self.logs / f"{name}.log", f"http://{LOOPBACK}:{port}/{probe}"
        self.processes[name] = process = Process(name, command, env, log, ready_url)
        process.start()
        return process

    def _add_nats(self) -> None:
        clustered, tls = self.plan.nats_nodes > 1, self.plan.tls
        binary = nats_server()
        routes = [self._ports.take() for _ in self._nats_ports] if clustered else []
        env = {user.password_variable: self.bus(user.name).password or "" for user in self._users}
        env |= GO_SETTINGS
        for node, port in enumerate(self._nats_ports):
            monitor, config = self._ports.take(), self.folder / f"nats-{node}.conf"
            where = node, port, monitor, self.folder, self._store_bytes
            routing = routes, self._secrets.secret("nats-routes")
            config.touch(0o600)
            config.write_text(
                node_config(*where, *routing, tls, sync=self.plan.data is not None)
                + accounts.accounts_config(self._users)
            )
            self._add("nats", [str(binary), "--config", str(config)], env, monitor, "healthz")

    async def _start(self) -> None:
        plan = self.plan
        self._add_nats()
        for port in self._dealer_ports:
            self._add_dealer(port)
        for _ in range(plan.coordinators):
            self.add_coordinator()
        for game in game_names() if plan.games is None else plan.games:
            self.add_worker(game)
        for _ in range(plan.archivers):
            self.add_archiver()
        for number in range(plan.gateways):
            self.add_gateway(None if number else plan.gateway_port)
        for process in self.processes.values():
            await process.ready()

    def _open_folder(self) -> None:
        temporary = tempfile.TemporaryDirectory
        folder = self.plan.data or self._held.enter_context(temporary(prefix="emptyseat-"))
        self.folder = Path(folder).resolve()
        self.logs = self.folder / "logs"
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.logs.mkdir(exist_ok=True)
            lock = self._held.enter_context((self.folder / "lock").open("w"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"another emptyseat is using {folder}") from None
        except OSError as error:
            raise BadInput(f"can't keep data in {folder}: {error.strerror}") from None
        self._secrets = SecretFiles(self.folder / "secrets")
        self._store_bytes = self.plan.store_bytes or _room_in(self.folder) // self.plan.nats_nodes

    def _kill_all(self) -> None:
        for process in self.processes.values():
            process.kill()
        self._held.close()


def _room_in(folder: Path) -> int:
    """What JetStream holds there already, and three quarters of the free space."""
    held = sum(file.stat().st_size for file in folder.glob("nats-*/**/*.blk"))
    return held + shutil.disk_usage(folder).free * 3 // 4
