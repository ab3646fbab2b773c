"""The configuration of one local nats-server, less its accounts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from emptyseat.tools.stack.process import LOOPBACK

ROUTE_PINGS = ('ping_interval: "2s"', "ping_max: 3")
"""As in the cluster that we ship, which gives up a silent node within 8 s."""
GO_SETTINGS = {"GOGC": "200"}
"""As in the manifests: a small server spends less CPU with fewer garbage collections."""


@dataclass(frozen=True)
class Tls:
    """A certificate for 127.0.0.1, which both NATS and the dealer present."""

    ca: Path
    cert: Path
    key: Path


def node_config(
    node: int,
    port: int,
    monitor_port: int,
    folder: Path,
    store_bytes: int,
    route_ports: Sequence[int],
    route_password: str,
    tls: Tls | None,
    *,
    sync: bool,
) -> str:
    lines = [
        f"server_name: nats-{node}",
        f"listen: {LOOPBACK}:{port}",
        f"http: {LOOPBACK}:{monitor_port}",
        "jetstream {",
        f"  store_dir: {_quoted(folder / f'nats-{node}')}",
        f"  max_file_store: {store_bytes}",
        *(["  sync_interval: always"] if sync else []),
        "}",
    ]
    if route_ports:
        routes = [f"nats://route:{route_password}@{LOOPBACK}:{each}" for each in route_ports]
        lines += [
            "cluster {",
            "  name: emptyseat",
            f"  listen: {LOOPBACK}:{route_ports[node]}",
            f'  authorization {{ user: route, password: "{route_password}" }}',
            f"  routes: {json.dumps(routes)}",
            *(f"  {line}" for line in ROUTE_PINGS),
            "}",
        ]
    if tls:
        lines.append(f"tls {{ cert_file: {_quoted(tls.cert)}, key_file: {_quoted(tls.key)} }}")
    return "\n".join([*lines, ""])


def _quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)
