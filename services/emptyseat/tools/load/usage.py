"""The CPU and memory of a local stack, and of the generator itself."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

import psutil

from emptyseat.tools.stack.process import Process

_MB = 1 << 20


class Meter:
    """Sums processes by service. One that dies keeps the CPU that it had at its last reading."""

    def __init__(self, processes: Mapping[str, Process]) -> None:
        self._processes = processes
        self._spent: dict[tuple[str, int], float] = {}
        """CPU seconds at the latest reading, by service and pid."""

    def cpu_seconds(self) -> dict[str, float]:
        """The CPU time that each service has used since it began."""
        for name, process in self._processes.items():
            with suppress(psutil.Error):
                if process.running:
                    times = psutil.Process(process.pid).cpu_times()
                    self._spent[_service(name), process.pid] = times.user + times.system
        by_service: defaultdict[str, float] = defaultdict(float)
        for (service, _), seconds in self._spent.items():
            by_service[service] += seconds
        return dict(by_service)

    def rss_mb(self) -> dict[str, float]:
        resident: defaultdict[str, float] = defaultdict(float)
        for name, process in self._processes.items():
            resident[_service(name)] += rss_mb(process.pid) if process.running else 0
        return {service: round(mb, 1) for service, mb in resident.items()}


def rss_mb(pid: int | None = None) -> float:
    """The resident memory of a process, by default this one."""
    try:
        return psutil.Process(pid).memory_info().rss / _MB
    except psutil.Error:
        return 0


def _service(process_name: str) -> str:
    return process_name.partition("-")[0]
