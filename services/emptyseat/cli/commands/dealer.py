from pathlib import Path

import click

from emptyseat.bus.connection import BusSettings
from emptyseat.cli import settings
from emptyseat.cli.settings import FILE, PORT, setting
from emptyseat.dealer.service import Dealer, DealerSettings
from emptyseat.errors import BadInput
from emptyseat.runtime.service import ProcessSettings, run_service


@click.command("dealer", epilog="Example: EMPTYSEAT_DEALER_TOKEN=... emptyseat dealer")
@setting("--dealer-port", type=PORT, default=50051, help="For gRPC.")
@settings.dealer_token
@setting("--tls-cert", type=FILE, help="Serves gRPC over TLS, with this PEM chain.")
@setting("--tls-key", type=FILE, help="The certificate's private key.")
@settings.replicas
@settings.retention
@settings.service_settings(ops_port=9101)
def command(
    bus: BusSettings,
    process: ProcessSettings,
    dealer_port: int,
    dealer_token: str,
    tls_cert: Path | None,
    tls_key: Path | None,
    replicas: int | None,
    retention_seconds: float,
) -> None:
    """Run the dealer, which owns seeds and shuffles."""
    if bool(tls_cert) != bool(tls_key):
        raise BadInput("set both EMPTYSEAT_TLS_CERT and EMPTYSEAT_TLS_KEY, or neither")
    tls = (tls_cert, tls_key) if tls_cert and tls_key else None
    own = DealerSettings(process.host, dealer_port, dealer_token, replicas, retention_seconds, tls)
    run_service(lambda: Dealer(bus, own), Dealer.name, process)
