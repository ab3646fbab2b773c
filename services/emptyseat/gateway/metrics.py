"""A gateway's metrics. Routes are labelled by their pattern, and never by their path."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from emptyseat.runtime.ops import SECONDS_BUCKETS


class GatewayMetrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        self.connections = Gauge(
            "emptyseat_gateway_connections", "Open WebSockets.", registry=registry
        )
        self.closed = Counter(
            "emptyseat_gateway_turned_out",
            "Connections that the gateway closed, by cause.",
            ["cause"],
            registry=registry,
        )
        self.requests = Counter(
            "emptyseat_gateway_requests", "HTTP requests.", ["route", "status"], registry=registry
        )
        self.request_seconds = Histogram(
            "emptyseat_gateway_request_seconds",
            "Time to answer an HTTP request.",
            ["route"],
            buckets=SECONDS_BUCKETS,
            registry=registry,
        )
