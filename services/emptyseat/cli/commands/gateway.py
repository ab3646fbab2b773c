import click

from emptyseat.bus.connection import BusSettings
from emptyseat.cli import settings
from emptyseat.cli.inputs import Number
from emptyseat.cli.settings import PORT, read_secrets, read_with, setting
from emptyseat.gateway.service import Gateway, GatewaySettings
from emptyseat.runtime.service import ProcessSettings, run_service


@click.command(
    "gateway", epilog="Example: EMPTYSEAT_API_KEY=... EMPTYSEAT_TOKEN_SECRET=... emptyseat gateway"
)
@setting("--gateway-port", type=PORT, default=8080, help="For HTTP and WebSockets.")
@setting(
    "--api-key",
    required=True,
    callback=read_with(read_secrets),
    help="The studio's key, or several with commas between.",
)
@setting(
    "--token-secret",
    required=True,
    callback=read_with(read_secrets),
    help="Signs seat tokens. Any after a comma only check them.",
)
@setting("--token-seconds", type=Number(1), default=24 * 3600, help="How long a token lasts.")
@setting("--max-connections", type=click.IntRange(1), default=20_000, help="Of WebSockets.")
@settings.service_settings(ops_port=9103)
def command(
    bus: BusSettings,
    process: ProcessSettings,
    gateway_port: int,
    api_key: list[str],
    token_secret: list[str],
    token_seconds: float,
    max_connections: int,
) -> None:
    """Run a gateway, which lets studios and players in."""
    own = GatewaySettings(
        process.host, gateway_port, api_key, token_secret, token_seconds, max_connections
    )
    run_service(lambda: Gateway(bus, own), Gateway.name, process)
