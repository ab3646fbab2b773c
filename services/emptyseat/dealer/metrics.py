"""A dealer's metrics."""

from prometheus_client import CollectorRegistry, Counter, Histogram

from emptyseat.runtime.ops import SECONDS_BUCKETS


class DealerMetrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        self.calls = Counter(
            "emptyseat_dealer_calls",
            "Calls, by gRPC status.",
            ["method", "status"],
            registry=registry,
        )
        self.items = Counter(
            "emptyseat_dealer_items",
            "Matches and shuffles served or refused within calls.",
            ["method", "outcome"],
            registry=registry,
        )
        self.seconds = Histogram(
            "emptyseat_dealer_call_seconds",
            "Time to answer a call.",
            ["method"],
            buckets=SECONDS_BUCKETS,
            registry=registry,
        )
