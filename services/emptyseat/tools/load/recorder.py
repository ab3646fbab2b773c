"""Samples a run as it goes, and sums it up."""

import asyncio
import time
from collections.abc import Callable, Sequence, Sized

from emptyseat.runtime.ops import watch_loop_lag
from emptyseat.runtime.service import until_first
from emptyseat.tools.load.latencies import Latencies
from emptyseat.tools.load.results import ByService, Generator, Kill, Mover, Result, Sample
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.usage import Meter, rss_mb
from emptyseat.tools.load.workload import Workload

_MOST_SAMPLES = 300
# The generator is one thread, so it can't use more than one core.
_BUSY_CORES = 0.8
_LATE_MS = 50


class Recorder:
    def __init__(self, workload: Workload, tally: Tally, live: Sized, meter: Meter | None) -> None:
        self._workload = workload
        self._tally = tally
        self._live = live
        self._meter = meter
        self._timeline: list[Sample] = []
        self._sampled = 0.0, 0
        """The second and the count of moves at the latest sample."""
        self._lags = Latencies()
        """How late our own timers run, which is how late simulated people act."""
        self._cpu_seconds: ByService = {}
        self._own_cpu_seconds = 0.0

    async def measure(self, on_sample: Callable[[Sample], None]) -> None:
        """Measures the run for the workload's seconds, or until cancelled."""
        before, own_before = self._read_cpu(), time.process_time()
        self._tally.open_window()
        try:
            own_lag = watch_loop_lag(self._lags.add, every=0.05)
            await until_first(self._keep_sampling(on_sample), own_lag)
        finally:
            self._tally.close_window()
            self._own_cpu_seconds = time.process_time() - own_before
            self._cpu_seconds = {
                service: round(seconds - before.get(service, 0), 2)
                for service, seconds in self._read_cpu().items()
            }

    def result(self, kills: list[Kill], *, interrupted: bool) -> Result:
        tally, cpu_seconds = self._tally, sum(self._cpu_seconds.values())
        memory = [sample.rss_mb for sample in self._timeline if sample.rss_mb]
        generator = self._generator()
        return Result(
            workload=self._workload,
            seconds=round(tally.seconds, 2),
            interrupted=interrupted,
            moves=tally.moves,
            moves_per_second=_rate(tally.moves, tally.seconds),
            moves_per_cpu_second=_rate(tally.moves, cpu_seconds) if self._meter else None,
            move_latency_ms=tally.latencies.percentiles(),
            fallback_moves=tally.fallbacks_by_cause.total(),
            lost_moves=tally.lost_moves,
            stalled_tables=tally.stalled_tables,
            kills=len(kills),
            errors=tally.errors.total(),
            rss_mb=_peaks([*memory, self._meter.rss_mb()]) if self._meter else None,
            rss_growth_mb=growth(memory),
            cpu_seconds=self._cpu_seconds if self._meter else None,
            tables_finished=tally.tables_finished,
            audited_moves=tally.audited_moves,
            unaudited_tables=tally.tables_started - tally.tables_audited,
            drops=tally.drops,
            dropped_in=tally.dropped_in,
            movers=self._movers(),
            fallback_causes=dict(tally.fallbacks_by_cause),
            error_causes=dict(tally.errors),
            generator=generator,
            warnings=bottleneck_warnings(generator),
            killed=kills,
            timeline=self._timeline,
        )

    async def _keep_sampling(self, on_sample: Callable[[Sample], None]) -> None:
        seconds = self._workload.seconds
        count = min(_MOST_SAMPLES, max(1, int(seconds)))
        for number in range(1, count + 1):
            await asyncio.sleep(seconds * number / count - self._tally.seconds)
            self._timeline.append(sample := self._sample())
            on_sample(sample)

    def _sample(self) -> Sample:
        tally = self._tally
        (since, moves), self._sampled = self._sampled, (tally.seconds, tally.moves)
        latencies, tally.recent_latencies = tally.recent_latencies, Latencies()
        self._read_cpu()  # In case a process dies by itself.
        return Sample(
            second=round(tally.seconds, 1),
            tables=len(self._live),
            moves_per_second=_rate(tally.moves - moves, tally.seconds - since),
            move_latency_ms=latencies.percentiles() if latencies else None,
            rss_mb=self._meter.rss_mb() if self._meter else None,
            generator_rss_mb=round(rss_mb(), 1),
        )

    def _read_cpu(self) -> ByService:
        return self._meter.cpu_seconds() if self._meter else {}

    def _movers(self) -> dict[str, Mover]:
        return {
            name: Mover(
                moves=len(latencies),
                fallback_moves=self._tally.fallbacks_by_mover[name],
                move_latency_ms=latencies.percentiles(),
            )
            for name, latencies in sorted(self._tally.latencies_by_mover.items())
        }

    def _generator(self) -> Generator:
        return Generator(
            cores=_rate(self._own_cpu_seconds, self._tally.seconds),
            lag_ms=self._lags.percentiles(),
            rss_mb=round(rss_mb(), 1),
        )


def bottleneck_warnings(generator: Generator) -> list[str]:
    signs = []
    if generator.cores > _BUSY_CORES:
        signs.append(f"used {generator.cores:.0%} of its one core")
    if generator.lag_ms.p99 > _LATE_MS:
        signs.append(f"ran {generator.lag_ms.p99:.0f} ms late at the 99th percentile")
    advice = "Give it a core of its own, or share the tables among several."
    return [f"The generator may be the bottleneck: it {sign}. {advice}" for sign in signs]


def _rate(amount: float, seconds: float) -> float:
    return round(amount / seconds, 2) if seconds else 0.0


def _peaks(memory: Sequence[ByService]) -> ByService:
    return {service: max(each[service] for each in memory) for service in memory[0]}


def growth(memory: Sequence[ByService]) -> ByService | None:
    """How far peak memory rose from the run's middle third to its last. The first is warm-up."""
    third = len(memory) // 3
    if not third:
        return None
    middle, last = _peaks(memory[-2 * third : -third]), _peaks(memory[-third:])
    return {service: round(last[service] - middle[service], 1) for service in last}
