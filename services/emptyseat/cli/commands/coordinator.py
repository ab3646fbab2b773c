from collections.abc import Callable
from pathlib import Path

import click

from emptyseat.bots.bot import MAX_BUDGET_MS
from emptyseat.bus.connection import BusSettings
from emptyseat.cli import settings
from emptyseat.cli.settings import FILE, read_with, setting
from emptyseat.coordinator.hosting.capacity import SpaceSettings
from emptyseat.coordinator.service import Coordinator, CoordinatorSettings
from emptyseat.coordinator.table.levels import ANY, ByLevel, Levels
from emptyseat.coordinator.table.policy import Policy
from emptyseat.dealer_api.client import DealerAddress
from emptyseat.errors import BadInput, quoted
from emptyseat.runtime.service import ProcessSettings, run_service

# Well under the time after which a table counts as stalled.
_MAX_DEADLINE_MS = 20_000


def _by_level(most: float) -> Callable[[tuple[str, ...]], ByLevel]:
    def read(pairs: tuple[str, ...]) -> ByLevel:
        times = {}
        for pair in pairs:
            name, _, number = pair.rpartition("=")
            game, _, level = name.partition("/")
            if not number.replace(".", "", 1).isdecimal() or not 0 < float(number) <= most:
                raise BadInput(
                    f"{quoted(pair)} is not GAME/LEVEL=MS, with MS above 0 and up to {most}"
                )
            times[game or ANY, level or ANY] = float(number)
        return times

    return read


@click.command(
    "coordinator",
    epilog="Example: EMPTYSEAT_DEALER_TOKEN=... emptyseat coordinator --budget-ms all/expert=20",
)
@setting("--dealer", default="127.0.0.1:50051", help="The dealer, as a gRPC target.")
@settings.dealer_token
@setting(
    "--dealer-ca",
    type=FILE,
    callback=read_with(settings.read_authority),
    help="Calls the dealer over TLS, trusting this authority.",
)
@setting(
    "--budget-ms",
    multiple=True,
    metavar="GAME/LEVEL=MS",
    callback=read_with(_by_level(MAX_BUDGET_MS)),
    help="How long a level may think. Either name may be `all`. May repeat.",
)
@setting(
    "--deadline-ms",
    multiple=True,
    metavar="GAME/LEVEL=MS",
    callback=read_with(_by_level(_MAX_DEADLINE_MS)),
    help="How long a table waits for it: by default, its budget and a second.",
)
@settings.outside_bots
@setting("--max-tables", type=click.IntRange(1), default=10_000, help="Past this, refuse new ones.")
@setting(
    "--store-bytes",
    type=click.IntRange(2**20),
    help="What one NATS server may store. New tables are refused before that is used up.",
)
@settings.replicas
@settings.retention
@settings.service_settings(ops_port=9102)
def command(
    bus: BusSettings,
    process: ProcessSettings,
    dealer: str,
    dealer_token: str,
    dealer_ca: Path | None,
    budget_ms: ByLevel,
    deadline_ms: ByLevel,
    outside_bots: list[tuple[str, str]],
    max_tables: int,
    store_bytes: int | None,
    replicas: int | None,
    retention_seconds: float,
) -> None:
    """Run a coordinator, which referees its share of the tables."""
    levels = Levels(frozenset(outside_bots), budget_ms, deadline_ms)
    levels.check()
    address = DealerAddress(dealer, dealer_token, dealer_ca)
    space = SpaceSettings(store_bytes)
    own = CoordinatorSettings(
        address, Policy(levels), max_tables, replicas, retention_seconds, space
    )
    run_service(lambda: Coordinator(bus, own), Coordinator.name, process)
