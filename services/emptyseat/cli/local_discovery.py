"""How commands find the user's own `emptyseat up`, so that nobody has to copy its secrets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import click
import msgspec
from click.core import ParameterSource

from emptyseat.bus.connection import BusSettings
from emptyseat.cli.settings import USUAL_NATS, setting
from emptyseat.client import Client
from emptyseat.client.gateways import read_address
from emptyseat.errors import BadInput
from emptyseat.tools.stack.nats_binary import cache_folder

USUAL_GATEWAY = "127.0.0.1:8080"
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")

api_key = setting("--api-key", help="The gateway's key. Not needed for your own `emptyseat up`.")


class LocalStack(msgspec.Struct):
    version: int
    pid: int
    gateway: str
    api_key: str
    nats_url: str
    caller_password: str


@contextmanager
def announced(gateway: str, key: str, caller: BusSettings) -> Iterator[None]:
    """Tells other commands of this stack while it runs, in a file that only this user can read."""
    note = LocalStack(1, os.getpid(), gateway, key, caller.urls[0], caller.password or "")
    path = _folder() / f"{note.pid}.json"
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.touch(0o600)
    path.write_bytes(msgspec.json.encode(note))
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def gateway_client(address: str | None, key: str | None, patience: float = 30) -> Client:
    """A client for a gateway. A local stack's key is used only at that stack's own address."""
    stacks = _running()
    url = read_address(address or (stacks[0].gateway if stacks else USUAL_GATEWAY))
    if url.host in _LOOPBACK_NAMES:
        key = key or next(
            (s.api_key for s in stacks if read_address(s.gateway).port == url.port), None
        )
    if not key:
        raise BadInput(
            f"no API key for the gateway at {url}: set EMPTYSEAT_API_KEY, or start `emptyseat up`"
        )
    return Client(str(url), key.strip(), patience)


def caller_bus(given: BusSettings) -> BusSettings:
    """NATS settings for asking bots: those given or, with no user, the running stack's."""
    for stack in [] if given.user else _running():
        if given.urls in ((stack.nats_url,), (USUAL_NATS,)):
            return replace(
                given, urls=(stack.nats_url,), user="caller", password=stack.caller_password
            )
    return given


def some_bus(given: BusSettings) -> BusSettings | None:
    """As `caller_bus`, but None unless a NATS was named or the user's own `up` is running."""
    bus = caller_bus(given)
    source = click.get_current_context().get_parameter_source("nats_url")
    return bus if bus.user or source is not ParameterSource.DEFAULT else None


def _folder() -> Path:
    return cache_folder() / "up"


def _running() -> list[LocalStack]:
    """This user's running stacks, the newest first."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(OSError, msgspec.DecodeError):
            note = msgspec.json.decode(path.read_bytes(), type=LocalStack)
            os.kill(note.pid, 0)
            found.append((path.stat().st_mtime, note))
    return [note for _, note in sorted(found, key=lambda each: -each[0])]
