"""This coordinator's right to serve its shards, and the timings that the cluster keeps."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class ClusterTimings:
    beat_seconds: float = 0.5
    lease_seconds: float = 3.0
    dead_after_seconds: float = 4.5
    """How long a silent member keeps its shards. It outlasts the lease, so that it has stopped."""
    blind_seconds: float = 2.0
    """After this long without a write of our own, nobody's silence is held against them."""
    heir_seconds: float = 1.0
    """How long a handover waits for the other side."""
    leave_seconds: float = 20.0
    """The time to hand over every shard: within the 30 s that Kubernetes allows by default."""


@dataclass(slots=True)
class Lease:
    """Our right to serve our shards, which ends here no later than in anyone else's eyes.

    Only `membership` changes it.
    """

    connected: Callable[[], bool]
    until: float = 0.0
    """When the lease ends, by the monotonic clock."""

    @property
    def valid(self) -> bool:
        """Whether we may show and change tables. If not, another coordinator may own them."""
        return time.monotonic() < self.until and self.connected()
