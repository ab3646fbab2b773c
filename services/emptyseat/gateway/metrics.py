"""A gateway's metrics. Routes are labelled by their pattern, and never by their path."""

from emptyseat.runtime.ops import Registry


class GatewayMetrics:
    def __init__(self, registry: Registry) -> None:
        self.connections = registry.gauge("gateway_connections", "Open WebSockets.")
        self.closed = registry.counter(
            "gateway_turned_out", "Connections that the gateway closed, by cause.", "cause"
        )
        self.requests = registry.counter("gateway_requests", "HTTP requests.", "route", "status")
        self.request_seconds = registry.seconds(
            "gateway_request", "Time to answer an HTTP request.", "route"
        )
