"""An archiver's metrics. The gauges are of what all archivers share, so take their maximum."""

from emptyseat.runtime.ops import Registry


class ArchiverMetrics:
    def __init__(self, registry: Registry) -> None:
        counter, gauge = registry.counter, registry.gauge
        self.archived = counter("archived_tables", "Tables written to the database.")
        self.dropped = counter("archive_dropped_keys", "Archived tables deleted from NATS.")
        self.expired = counter("archive_expired_tables", "Matches deleted at their retention.")
        self.backlog = gauge("archive_backlog_tables", "Finished tables not yet in the database.")
        self.set_aside = gauge("archive_set_aside_tables", "Tables that can't be archived.")
        self.database_up = gauge("archive_database_up", "Whether this archiver's database answers.")
        self.webhooks = counter("webhooks", "Tries at posting a webhook.", "outcome")
        self.webhook_wait = gauge("webhook_wait_seconds", "The age of the oldest unsent webhook.")
        self.request_seconds = registry.seconds(
            "archive_request", "Time to answer a request.", "request"
        )
        for outcome in ("sent", "failed"):
            self.webhooks.labels(outcome)
