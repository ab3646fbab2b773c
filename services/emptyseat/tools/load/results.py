"""What a run found. These are the keys of `emptyseat load --json`; docs/load.md explains them."""

import msgspec

from emptyseat.tools.load.latencies import Percentiles
from emptyseat.tools.load.workload import Workload

RESULT_VERSION = 1
ByService = dict[str, float]


class Kill(msgspec.Struct, frozen=True):
    second: float
    process: str


class Sample(msgspec.Struct, frozen=True, kw_only=True):
    """The stretch of the run that ends at `second`."""

    second: float
    tables: int
    moves_per_second: float
    move_latency_ms: Percentiles | None
    rss_mb: ByService | None
    generator_rss_mb: float


class Mover(msgspec.Struct, frozen=True, kw_only=True):
    """One game's bots of one level, or its people."""

    moves: int
    fallback_moves: int
    move_latency_ms: Percentiles


class Generator(msgspec.Struct, frozen=True, kw_only=True):
    cores: float
    lag_ms: Percentiles
    rss_mb: float


class Result(msgspec.Struct, frozen=True, kw_only=True):
    version: int = RESULT_VERSION
    workload: Workload
    seconds: float
    interrupted: bool
    moves: int
    moves_per_second: float
    moves_per_cpu_second: float | None
    move_latency_ms: Percentiles
    fallback_moves: int
    lost_moves: int
    stalled_tables: int
    kills: int
    errors: int
    rss_mb: ByService | None
    rss_growth_mb: ByService | None
    cpu_seconds: ByService | None
    tables_finished: int
    audited_moves: int
    unaudited_tables: int
    drops: int
    dropped_in: int = 0
    movers: dict[str, Mover]
    fallback_causes: dict[str, int]
    error_causes: dict[str, int]
    generator: Generator
    warnings: list[str]
    killed: list[Kill]
    timeline: list[Sample]
