"""Latencies in an HDR histogram, whose size doesn't grow with their number."""

import msgspec
from hdrh.histogram import HdrHistogram

_LONGEST_MICROSECONDS = 3600 * 10**6
_SIGNIFICANT_DIGITS = 2


class Percentiles(msgspec.Struct, frozen=True):
    """Latencies in milliseconds, at most 1% too high. They are 0 if nothing was timed."""

    p50: float
    p99: float
    p999: float
    max: float


class Latencies:
    def __init__(self) -> None:
        self._histogram = HdrHistogram(1, _LONGEST_MICROSECONDS, _SIGNIFICANT_DIGITS)

    def __len__(self) -> int:
        return int(self._histogram.get_total_count())

    def add(self, seconds: float) -> None:
        self._histogram.record_value(min(max(1, round(seconds * 1e6)), _LONGEST_MICROSECONDS))

    def percentiles(self) -> Percentiles:
        at = self._histogram.get_value_at_percentile
        return Percentiles(*(at(rank) / 1000 if self else 0.0 for rank in (50, 99, 99.9, 100)))
