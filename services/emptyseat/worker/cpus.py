"""How many cores this process may really use."""

import math
import os
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def usable_cpus(cgroup: Path = _CGROUP) -> int:
    """How many search threads to run: the container's CPU limit, rounded down."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, int(min(cores or 1, _cpu_limit(cgroup))))


def _cpu_limit(cgroup: Path) -> float:
    version_2, version_1 = ["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]
    for files in (version_2, version_1):
        try:
            quota, period = (int(n) for f in files for n in (cgroup / f).read_text().split())
        except (OSError, ValueError):  # Version 2 says "max" for no limit.
            continue
        if quota > 0:
            return quota / period
    return math.inf
