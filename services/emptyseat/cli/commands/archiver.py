import click
import sqlalchemy
import yarl

from emptyseat.archiver import database, webhook
from emptyseat.archiver.service import Archiver, ArchiverSettings
from emptyseat.bus.connection import BusSettings
from emptyseat.cli import settings
from emptyseat.cli.inputs import Number
from emptyseat.cli.settings import WEEK_SECONDS, read_with, setting
from emptyseat.errors import BadInput
from emptyseat.runtime.service import ProcessSettings, run_service

_DAY_SECONDS = 24 * 3600


@click.command("archiver", epilog="Example: emptyseat archiver --database sqlite:///archive.db")
@setting(
    "--database",
    "url",
    required=True,
    metavar="URL",
    callback=read_with(database.read_url),
    help="postgresql://USER:PASSWORD@HOST/DATABASE, or sqlite:///FILE.",
)
@setting(
    "--grace-seconds",
    type=Number(1, WEEK_SECONDS),
    default=600,
    help="How long an archived table also stays in NATS.",
)
@setting(
    "--keep-days",
    type=Number(0, 36_500, min_open=True),
    help="How long the database keeps a match. For good, if absent.",
)
@setting(
    "--webhook-url",
    metavar="URL",
    callback=read_with(webhook.read_address),
    help="Where each result is posted.",
)
@setting(
    "--webhook-secret",
    "webhook_keys",
    metavar="SECRET",
    callback=read_with(webhook.read_keys),
    help="whsec_ and base64. Give several, with commas between, to replace one.",
)
@settings.service_settings(ops_port=9105)
def command(
    bus: BusSettings,
    process: ProcessSettings,
    url: sqlalchemy.URL,
    grace_seconds: float,
    keep_days: float | None,
    webhook_url: yarl.URL | None,
    webhook_keys: list[bytes] | None,
) -> None:
    """Run an archiver, which keeps finished tables in a database and serves their results."""
    if bool(webhook_url) != bool(webhook_keys):
        raise BadInput("set both EMPTYSEAT_WEBHOOK_URL and EMPTYSEAT_WEBHOOK_SECRET, or neither")
    hook = (
        webhook.WebhookSettings(webhook_url, webhook_keys) if webhook_url and webhook_keys else None
    )
    own = ArchiverSettings(url, grace_seconds, keep_days and keep_days * _DAY_SECONDS, hook)
    run_service(lambda: Archiver(bus, own), Archiver.name, process)
