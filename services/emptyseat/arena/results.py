"""An arena's statistics."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

import msgspec

from emptyseat.games import Verdict

_Z_95 = NormalDist().inv_cdf(0.975)


class Standing(msgspec.Struct, frozen=True):
    bot: str
    mean_score: float
    mean_score_ci95: float | None
    """The half-width, with a deal and its replays as one sample. None after only one deal."""
    loss_rate: float
    win_rate: float
    think_ms_p99: float


class Result(msgspec.Struct, frozen=True):
    rounds: int
    cpu_seconds: float
    compiled: bool
    bots: list[Standing]


@dataclass(slots=True)
class Tally:
    """One player's results, as counts, so that the order of merging them changes nothing."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    deals: Counter[tuple[int, int]] = field(default_factory=Counter)
    """How many deals ended with each total score and number of rounds."""
    thoughts: Counter[int] = field(default_factory=Counter)
    """How many moves took each number of microseconds."""

    @property
    def rounds(self) -> int:
        return sum(rounds * times for (_, rounds), times in self.deals.items())

    def add_deal(self, scores: Sequence[int]) -> None:
        self.deals[sum(scores), len(scores)] += 1

    def add_thought(self, seconds: float) -> None:
        self.thoughts[round(seconds * 1e6)] += 1

    def merge(self, other: "Tally") -> None:
        self.verdicts.update(other.verdicts)
        self.deals.update(other.deals)
        self.thoughts.update(other.thoughts)

    def standing(self, name: str) -> Standing:
        rounds = self.rounds
        mean = sum(total * times for (total, _), times in self.deals.items()) / rounds
        return Standing(
            bot=name,
            mean_score=mean,
            mean_score_ci95=self._ci95(mean),
            loss_rate=self.verdicts["lost"] / rounds,
            win_rate=self.verdicts["won"] / rounds,
            think_ms_p99=self._think_ms_p99(),
        )

    def _ci95(self, mean: float) -> float | None:
        deals = self.deals.total()
        if deals < 2:
            return None
        squares = sum(
            times * (total - mean * rounds) ** 2
            for (total, rounds), times in sorted(self.deals.items())
        )
        return _Z_95 * sqrt(squares * deals / (deals - 1)) / self.rounds

    def _think_ms_p99(self) -> float:
        slower_allowed = self.thoughts.total() // 100
        for microseconds, times in sorted(self.thoughts.items(), reverse=True):
            slower_allowed -= times
            if slower_allowed < 0:
                return microseconds / 1000
        return 0.0
