"""The checks that decide a run's exit status."""

from dataclasses import dataclass

from emptyseat.tools.load.results import Result


@dataclass(frozen=True)
class Limits:
    """What a run must keep within. A lost move, or a stalled or unaudited table, always fails."""

    max_p99_ms: float | None = None
    max_fallbacks: int | None = None
    max_errors: int = 0
    min_moves_per_second: float | None = None

    def broken_by(self, result: Result) -> list[str]:
        ceilings = [
            ("lost_moves", result.lost_moves, 0),
            ("stalled_tables", result.stalled_tables, 0),
            ("unaudited_tables", result.unaudited_tables, 0),
            ("errors", result.errors, self.max_errors),
            ("fallback_moves", result.fallback_moves, self.max_fallbacks),
            ("move_latency_ms.p99", result.move_latency_ms.p99, self.max_p99_ms),
        ]
        broken = [
            f"{name} is {value:g}, over the limit of {most:g}"
            for name, value, most in ceilings
            if most is not None and value > most
        ]
        if self.max_p99_ms is not None and not result.movers:
            broken.append("no move was timed, so move_latency_ms.p99 is unknown")
        if result.moves_per_second < (least := self.min_moves_per_second or 0):
            broken.append(f"moves_per_second is {result.moves_per_second:g}, under {least:g}")
        return broken
