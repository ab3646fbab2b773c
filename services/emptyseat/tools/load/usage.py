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
        self._last_read: dict[str, tuple[int, float]] = {}
        self._spent: dict[str, float] = {}

    def cpu_seconds(self) -> dict[str, float]:
        """The CPU time that each service has used since it began."""
        for name, process in self._processes.items():
            with suppress(psutil.Error):
                if process.running:
                    self._read_cpu(name, process.pid)
        return dict(self._spent)

    def rss_mb(self) -> dict[str, float]:
        resident: defaultdict[str, float] = defaultdict(float)
        for name, process in self._processes.items():
            resident[_service(name)] += rss_mb(process.pid) if process.running else 0
        return {service: round(mb, 1) for service, mb in resident.items()}

    def _read_cpu(self, name: str, pid: int) -> None:
        times = psutil.Process(pid).cpu_times()
        seconds, service = times.user + times.system, _service(name)
        last_pid, last_seconds = self._last_read.get(name, (None, 0.0))
        since = seconds - last_seconds if pid == last_pid else seconds
        self._spent[service] = self._spent.get(service, 0) + since
        self._last_read[name] = pid, seconds


def rss_mb(pid: int | None = None) -> float:
    """The resident memory of a process, by default this one."""
    try:
        return psutil.Process(pid).memory_info().rss / _MB
    except psutil.Error:
        return 0


def _service(process_name: str) -> str:
    return process_name.partition("-")[0]
