"""The dealer's gRPC server, with health checks and reflection."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import grpc
import msgspec
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from nats.aio.msg import Msg

from emptyseat.api.problems import decode
from emptyseat.bus import subjects
from emptyseat.bus.archive_requests import SeedsArchived
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.requests import BUS_VERSION
from emptyseat.bus.servers import usual_replicas
from emptyseat.dealer.seeds import Seeds
from emptyseat.dealer.servicer import Servicer
from emptyseat.dealer_api.v1 import dealer_pb2, dealer_pb2_grpc
from emptyseat.errors import BadInput, Unavailable
from emptyseat.runtime.service import Service

SERVICE_NAME = dealer_pb2.DESCRIPTOR.services_by_name["DealerService"].full_name
_SEEDS_ARCHIVED = msgspec.json.Decoder(SeedsArchived)
_MAX_CALLS = 256
_DRAIN_SECONDS = 5
_OPTIONS = (
    ("grpc.so_reuseport", 0),  # Or two dealers on one port would share it in silence.
    ("grpc.max_connection_age_ms", 60_000),  # So that callers look again, and find new replicas.
)


@dataclass(frozen=True)
class DealerSettings:
    host: str
    port: int
    token: str = field(repr=False)
    replicas: int | None
    retention_seconds: float
    tls: tuple[Path, Path] | None = None
    """The certificate chain and its private key."""


class Dealer(Service):
    name = "dealer"

    def __init__(self, bus: BusSettings, settings: DealerSettings) -> None:
        super().__init__(bus)
        self._settings = settings
        self._seeds = Seeds(self.bus)
        self._health = health.aio.HealthServicer()
        self._server = grpc.aio.server(options=_OPTIONS, maximum_concurrent_rpcs=_MAX_CALLS)
        servicer = Servicer(self._seeds, settings.token, self.registry)
        dealer_pb2_grpc.add_DealerServiceServicer_to_server(servicer, self._server)  # type: ignore[no-untyped-call]
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = [SERVICE_NAME, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)

    async def start(self) -> None:
        replicas = self._settings.replicas or usual_replicas(self.bus)
        await self._seeds.open_buckets(replicas, self._settings.retention_seconds)
        await self.bus.serve(subjects.SEEDS_ARCHIVED, self._forget, subjects.DEALERS_QUEUE)
        self._listen()
        await self._report_health()
        await self._server.start()
        self.chores.start(self._keep_reporting_health())

    async def drain(self) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(_DRAIN_SECONDS)

    async def _forget(self, message: Msg) -> None:
        with suppress(BadInput, Unavailable):  # Those seeds then go at their retention.
            archived = decode(_SEEDS_ARCHIVED, message.data)
            if archived.version == BUS_VERSION:
                await asyncio.gather(*map(self._seeds.forget, archived.tables))

    def _listen(self) -> None:
        host, tls = self._settings.host, self._settings.tls
        address = f"{f'[{host}]' if ':' in host else host}:{self._settings.port}"
        try:
            if tls is None:
                self._server.add_insecure_port(address)
            else:
                chain, key = (path.read_bytes() for path in tls)
                self._server.add_secure_port(address, grpc.ssl_server_credentials([(key, chain)]))
        except RuntimeError:
            also = ", or the TLS certificate and key don't match" if tls else ""
            raise BadInput(
                f"can't listen on {address} (EMPTYSEAT_DEALER_PORT): it may be in use{also}"
            ) from None

    async def _keep_reporting_health(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            await self._report_health()

    async def _report_health(self) -> None:
        statuses = health_pb2.HealthCheckResponse
        for name in ("", SERVICE_NAME):
            await self._health.set(
                name, statuses.NOT_SERVING if self.trouble() else statuses.SERVING
            )
