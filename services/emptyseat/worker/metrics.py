"""A worker's metrics."""

from prometheus_client import Histogram

from emptyseat.runtime.ops import Registry

_LABELS = ["game", "level"]
_OUTCOMES = ("answered", "busy", "expired", "bad_request", "failed")


class WorkerMetrics:
    def __init__(self, registry: Registry) -> None:
        counter, gauge = registry.counter, registry.gauge
        self.requests = counter("worker_requests", "Requests, by outcome.", *_LABELS, "outcome")
        self.busy_seconds = counter("worker_busy_seconds", "Time spent thinking.", *_LABELS)
        self.forgone_seconds = counter(
            "worker_forgone_seconds",
            "Thinking time given up to shortened searches and busy answers.",
            *_LABELS,
        )
        self.shortened = counter(
            "worker_shortened_searches", "Searches that got less than their budget.", *_LABELS
        )
        self.budget_used = Histogram(
            "emptyseat_worker_budget_used_ratio",
            "Thinking time as a share of the budget, at levels that have one.",
            _LABELS,
            buckets=(0.1, 0.25, 0.5, 0.75, 0.9, 1, 1.1, 1.25, 2),
            registry=registry,
        )
        self.serving = gauge("worker_serving", "1 for each level served.", *_LABELS)
        self.threads = gauge("worker_threads", "Search threads.")
        self.waiting = gauge("worker_waiting", "Searches waiting for a thread.")


class LevelMetrics:
    """One level's series. They exist from the start, so that `rate` sees their first rise."""

    def __init__(self, metrics: WorkerMetrics, game: str, level: str) -> None:
        self.requests = {each: metrics.requests.labels(game, level, each) for each in _OUTCOMES}
        self.busy_seconds = metrics.busy_seconds.labels(game, level)
        self.forgone_seconds = metrics.forgone_seconds.labels(game, level)
        self.shortened = metrics.shortened.labels(game, level)
        self.budget_used = metrics.budget_used.labels(game, level)
        self.serving = metrics.serving.labels(game, level)
