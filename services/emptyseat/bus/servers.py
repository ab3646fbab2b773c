"""What the NATS servers must be like, for what we store in them to be safe."""

from emptyseat.bus.connection import Bus
from emptyseat.errors import BadInput

OLDEST_VERSION = (2, 15)
"""Older clusters sync each write too slowly to use, and some older servers can lose a stream."""


def check_version(bus: Bus) -> None:
    version = bus.client.connected_server_version
    if (version.major, version.minor) < OLDEST_VERSION:
        raise BadInput(
            f"NATS at {bus.settings.address} is version {version.major}.{version.minor}: "
            f"upgrade it to {'.'.join(map(str, OLDEST_VERSION))} or later"
        )


def usual_replicas(bus: Bus) -> int:
    """How many copies of each bucket to keep, when the operator hasn't said."""
    return 3 if bus.client.in_a_cluster() else 1
