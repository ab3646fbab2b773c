"""Settings that come from a flag or from the `EMPTYSEAT_*` variable of the same name."""

import os
import ssl
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from emptyseat.bots import bots_of
from emptyseat.bus.connection import BusSettings
from emptyseat.cli.inputs import Number
from emptyseat.errors import BadInput, quoted
from emptyseat.games.registry import check_name
from emptyseat.runtime.service import ProcessSettings

Command = TypeVar("Command", bound=Callable[..., Any])
PORT = click.IntRange(1, 65535)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
USUAL_NATS = "nats://127.0.0.1:4222"
SHORTEST_SECRET = 16
WEEK_SECONDS = 7 * 24 * 3600


def setting(flag: str, *names: str, **attributes: Any) -> Callable[[Command], Command]:
    variable = f"EMPTYSEAT_{flag.removeprefix('--').upper().replace('-', '_')}"
    return click.option(flag, *names, envvar=variable, show_envvar=True, **attributes)


def read_with(
    read: Callable[[Any], object],
) -> Callable[[click.Context, click.Parameter, Any], Any]:
    """A callback whose ValueError becomes a message that names the flag and its variable."""

    def callback(ctx: click.Context, param: click.Parameter, value: Any) -> object:
        try:
            return None if value is None else read(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def read_secret(text: str) -> str:
    secret = text.strip()
    if len(secret) < SHORTEST_SECRET or not (secret.isascii() and secret.isprintable()):
        raise BadInput(f"a secret needs at least {SHORTEST_SECRET} printable ASCII characters")
    return secret


def read_secrets(text: str) -> list[str]:
    return [read_secret(each) for each in text.split(",")]


def read_authority(path: Path) -> Path:
    try:
        ssl.create_default_context(cafile=path)
    except ssl.SSLError:
        raise BadInput("the file holds no PEM certificate") from None
    return path


def _read_nats_urls(text: str) -> tuple[str, ...]:
    urls = tuple(url if "://" in url else f"nats://{url}" for url in text.replace(",", " ").split())
    parts = [urlsplit(url) for url in urls]
    if not parts or not all(
        p.scheme in ("nats", "tls") and p.hostname and p.port != 0 for p in parts
    ):
        raise BadInput(
            "give one or more of nats://HOST:PORT or tls://HOST:PORT, with commas between"
        )
    return urls


def _read_outside_bots(names: tuple[str, ...]) -> list[tuple[str, str]]:
    bots = []
    for name in dict.fromkeys(names):
        game, _, level = name.partition("/")
        if level in bots_of(game):
            raise BadInput(f"{quoted(name)} is one of our own levels: choose another name")
        check_name(level)
        bots.append((game, level))
    return bots


outside_bots = setting(
    "--outside-bot",
    "outside_bots",
    multiple=True,
    metavar="GAME/LEVEL",
    callback=read_with(_read_outside_bots),
    help="A level that your own bot serves. May repeat.",
)
dealer_token = setting(
    "--dealer-token",
    required=True,
    callback=read_with(read_secret),
    help="The secret that the dealer's callers present.",
)
replicas = setting(
    "--replicas",
    type=click.IntRange(1, 5),
    help="JetStream's copies of each bucket. By default 3 on a cluster, and otherwise 1.",
)
retention = setting(
    "--retention-seconds",
    type=Number(1, 520 * WEEK_SECONDS),
    default=WEEK_SECONDS,
    help="How long a finished table and its seed are kept without archivers.",
)


def bus_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Passes the NATS settings to the command as `bus`."""

    @setting(
        "--nats-url",
        default=USUAL_NATS,
        callback=read_with(_read_nats_urls),
        help="One server or several, with commas between.",
    )
    @setting("--nats-user")
    @setting("--nats-password")
    @setting(
        "--nats-ca",
        type=FILE,
        callback=read_with(read_authority),
        help="Requires TLS, and trusts this authority.",
    )
    @wraps(command)
    def with_bus(
        nats_url: tuple[str, ...],
        nats_user: str | None,
        nats_password: str | None,
        nats_ca: Path | None,
        **others: Any,
    ) -> None:
        if bool(nats_user) != bool(nats_password):
            raise BadInput("set both EMPTYSEAT_NATS_USER and EMPTYSEAT_NATS_PASSWORD, or neither")
        command(bus=BusSettings(nats_url, nats_user, nats_password, nats_ca), **others)

    return with_bus


def service_settings(ops_port: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Passes what every service takes to the command, as `bus` and `process`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @setting("--host", default="127.0.0.1", help="The address to listen on.")
        @setting("--ops-port", type=PORT, default=ops_port, help="For /metrics and the probes.")
        @setting(
            "--log-level",
            type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
            default="info",
        )
        @wraps(command)
        def with_process(host: str, ops_port: int, log_level: str, **others: Any) -> None:
            command(process=ProcessSettings(host, ops_port, log_level), **others)

        return bus_settings(with_process)

    return decorate


def tuning_from_environment() -> dict[str, str]:
    """The settings that a local stack passes on. Its addresses and secrets are its own."""
    names = (
        "LOG_LEVEL BUDGET_MS DEADLINE_MS MAX_TABLES RETENTION_SECONDS THREADS TOKEN_SECONDS "
        "MAX_CONNECTIONS STORE_BYTES GRACE_SECONDS KEEP_DAYS"
    )
    return from_environment(names)


def from_environment(names: str) -> dict[str, str]:
    variables = (f"EMPTYSEAT_{name}" for name in names.split())
    return {name: os.environ[name] for name in variables if name in os.environ}
