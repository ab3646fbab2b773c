"""An archiver's metrics. The gauges are of what all archivers share, so take their maximum."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from emptyseat.runtime.ops import SECONDS_BUCKETS


class ArchiverMetrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"emptyseat_{name}", meaning, labels, registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"emptyseat_{name}", meaning, registry=registry)

        self.archived = counter("archived_tables", "Tables written to the database.")
        self.dropped = counter("archive_dropped_keys", "Archived tables deleted from NATS.")
        self.expired = counter("archive_expired_tables", "Matches deleted at their retention.")
        self.backlog = gauge("archive_backlog_tables", "Finished tables not yet in the database.")
        self.set_aside = gauge("archive_set_aside_tables", "Tables that can't be archived.")
        self.database_up = gauge("archive_database_up", "Whether this archiver's database answers.")
        self.webhooks = counter("webhooks", "Tries at posting a result.", "outcome")
        self.webhook_wait = gauge("webhook_wait_seconds", "The age of the oldest unsent webhook.")
        self.request_seconds = Histogram(
            "emptyseat_archive_request_seconds",
            "Time to answer a request.",
            ["request"],
            buckets=SECONDS_BUCKETS,
            registry=registry,
        )
        for outcome in ("sent", "failed"):
            self.webhooks.labels(outcome)
