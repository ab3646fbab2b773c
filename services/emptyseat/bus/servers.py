"""What the NATS servers must be like, for what we store in them to be safe."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
import structlog
from nats.aio.msg import Msg

from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.errors import BadInput

log = structlog.get_logger()
OLDEST_VERSION = (2, 15)
"""Older clusters sync each write too slowly to use, and some older servers can lose a stream."""
_SECONDS_BETWEEN_CHECKS = 2


class _Server(msgspec.Struct):
    name: str


class _Config(msgspec.Struct):
    sync_always: bool = False
    max_storage: int = 0


class _JetStream(msgspec.Struct):
    config: _Config
    disabled: bool = False


class _Report(msgspec.Struct):
    server: _Server
    data: _JetStream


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


async def watch_servers(
    bus: Bus, report_syncing: Callable[[bool], None], report_quota: Callable[[int], None]
) -> None:
    """Keeps reporting whether every server syncs each write, and the least that any may store."""
    known: dict[str, bool] | None = None
    answered_after: int | None = None
    while True:
        reconnects = bus.client.stats["reconnects"]
        if configs := await _configs(bus):
            answered_after = reconnects
        elif answered_after == reconnects:
            continue  # A server that has answered on this connection is only slow.
        if quotas := [each.max_storage for each in configs.values() if each.max_storage > 0]:
            report_quota(min(quotas))
        servers = {name: each.sync_always for name, each in configs.items()}
        if servers != known and bus.connected and bus.client.stats["reconnects"] == reconnects:
            known = servers
            careless = sorted(name for name, syncs in servers.items() if not syncs)
            report_syncing(bool(servers) and not careless)
            if careless:
                advice = "a power cut can lose stored moves: set `sync_interval: always`"
                log.error("nats_not_syncing", servers=careless, advice=advice)
            elif not servers:
                advice = "if this lasts, give NATS the accounts that `emptyseat nats-config` prints"
                log.warning("nats_sync_unknown", advice=advice)
        await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)


async def _configs(bus: Bus) -> dict[str, _Config]:
    """Asks every server that has a store. Only its system account knows, and must export this."""
    servers: dict[str, _Config] = {}

    def note(answer: Msg) -> None:
        with suppress(msgspec.DecodeError):  # Such as "no responders".
            said = msgspec.json.decode(answer.data, type=_Report)
            if not said.data.disabled:
                servers[said.server.name] = said.data.config

    inbox = bus.new_inbox()
    async with bus.listening({inbox: note}):
        bus.publish(subjects.SERVER_REPORTS, b"", reply=inbox)
        await asyncio.sleep(bus.settings.timings.store_seconds)
    return servers
