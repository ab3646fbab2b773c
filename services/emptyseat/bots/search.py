"""Spending a thinking budget on sampled deals.

    def expert(view, ask):
        budget = Budget(ask.budget_ms, samples=200)  # First, so that setting up counts too.
        kernel = Playouts(view, ask.fresh_entropy())
        ranked = search(candidates(view), kernel.totals, budget, halving=True)
        return ranked_decision(ranked, "best_in_playouts")

`kernel.totals(candidates, first, count)` tries each candidate in samples `first` to
`first + count - 1`, and returns each one's total score. It should seed a sample from its number
(`Rng.restart`), so that the size of the batches changes nothing.

`search_moves` is the same in one call, for a bot that has no kernel.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

from emptyseat.bots.bot import Ask, Candidate, Decision, mix
from emptyseat.bots.work import Work, current_work, next_batch

T = TypeVar("T")
Totals = Callable[[list[T], int, int], Sequence[float]]
Clock = Callable[[], float]
WALL_CLOCK: Clock = time.perf_counter

# The clock is read between batches, so a batch that takes twice as long as was expected still
# ends well within a millisecond of the budget.
_BATCH_SECONDS = 0.0005
_NO_LIMIT = 1 << 25  # Samples in a stage: more than any budget buys.

must_give_way: ContextVar[Callable[[], bool]] = ContextVar("must_give_way", default=lambda: False)
"""Ends this thread's timed search early. A worker sets it, so that no bot has to pass it on."""


class Budget:
    """`ms` of thinking from now. If that is None, the work of `samples` deals a candidate.

    A `capped` budget ends after that work too, even with time left. A bot reads no other clock,
    since only what this one decides is recorded for `verify --bots`.
    """

    def __init__(
        self,
        ms: float | None,
        samples: int,
        clock: Clock = WALL_CLOCK,
        *,
        capped: bool = False,
    ) -> None:
        self._clock = clock
        self._samples = samples
        self._capped = capped
        self._must_give_way = must_give_way.get()
        self._work = current_work.get() or Work()
        self._end = None if ms is None else clock() + ms / 1000
        self._spent = False

    def spent(self) -> bool:
        """Whether the time is up, or others have waited too long for this thread."""
        if self._end is not None and not self._spent:
            self._spent = self._work.is_spent(self._clock() >= self._end or self._must_give_way())
        return self._spent

    def batches(self, stage: int, stages: int, share_left: float) -> Iterable[int]:
        """The sizes of a stage's batches, when `share_left` of the candidates are still in."""
        fixed = max(1, round(self._samples / stages / share_left))
        if self._end is None:
            return [fixed]
        timed = self._timed_batches(self._end, stage, stages, fixed if self._capped else _NO_LIMIT)
        return self._work.batches(timed, at_least=0 if stage else 1)

    def _timed_batches(self, end: float, stage: int, stages: int, samples: int) -> Iterator[int]:
        """The clock only ever lowers `largest` and `samples`, so that `Work` needs no more."""
        now = start = self._clock()
        if stage and (start >= end or self._must_give_way()):
            return
        end = start + (end - start) / (stages - stage)
        done, largest, was_long = 0, _NO_LIMIT, False
        while size := next_batch(done, largest, samples):
            yield size
            if self._must_give_way():
                return
            done, before, now = done + size, now, self._clock()
            # It takes two long batches, since one may only have waited for the processor.
            if was_long and now - before > _BATCH_SECONDS / 2:
                largest = min(largest, size)
            was_long = now - before > _BATCH_SECONDS / 4
            fit = int((end - now) * done / (now - start)) if now > start else done
            if fit < min(done, largest):
                samples = min(samples, done + max(fit, 0))


@dataclass(slots=True)
class Estimate(Generic[T]):
    candidate: T
    total: float = 0.0
    samples: int = 0

    @property
    def mean(self) -> float:
        return self.total / self.samples


def search(
    candidates: Sequence[T], totals: Totals[T], budget: Budget, *, halving: bool = False
) -> list[Estimate[T]]:
    """The candidates, best first, and in their given order on a tie.

    All are tried in the same deals, at least one. With `halving`, the budget is cut into stages
    and the worse half is dropped after each; those dropped rank below those kept.

    `totals` may stop short of the last candidates when the budget is spent. That batch doesn't
    count, unless it is the first: then the candidates that it never reached are left out.
    """
    ranked = [Estimate(candidate) for candidate in candidates]
    stages = max(1, (len(ranked) - 1).bit_length()) if halving else 1
    kept = list(ranked)
    for stage in range(stages):
        trying = [estimate.candidate for estimate in kept]
        for count in budget.batches(stage, stages, len(kept) / len(ranked)):
            found = totals(trying, kept[0].samples, count)
            if len(found) < len(kept):
                if kept[0].samples:
                    break
                del ranked[len(found) :], kept[len(found) :], trying[len(found) :]
            for estimate, total in zip(kept, found, strict=True):
                estimate.total += total
                estimate.samples += count
        ranked[: len(kept)] = sorted(kept, key=lambda estimate: -estimate.total)
        better = {id(estimate) for estimate in ranked[: (len(kept) + 1) // 2]}
        kept = [estimate for estimate in kept if id(estimate) in better]
    return ranked


def ranked_decision(
    ranked: list[Estimate[T]], reason: str, spell: Callable[[T], str] = str, counted_as: str = ""
) -> Decision:
    """The best of a search's candidates. With `counted_as`, each one's `detail` has its samples."""
    weighed = []
    for each in ranked:
        detail = {counted_as: each.samples} if counted_as else None
        weighed.append(Candidate(spell(each.candidate), each.mean, detail))
    return Decision(weighed[0].move, reason, tuple(weighed))


def search_moves(
    moves: Sequence[str],
    trial: Callable[[str, int], float],
    ask: Ask,
    *,
    samples: int = 50,
    capped: bool = False,
) -> Decision:
    """The move with the highest mean of `trial(move, entropy)`, found within the ask's budget.

    A trial takes its chance from `entropy` alone, so that all the moves meet the same luck, and
    the better ones get more trials. The search overruns by one trial at most, and on a worker it
    gives way to requests that have waited. With no budget it makes about `samples` trials a
    move. If `capped` it never makes more, which gives a weaker level. Earlier moves win a tie.
    """
    budget, seed = Budget(ask.budget_ms, samples, capped=capped), ask.fresh_entropy()

    def totals(trying: list[str], first: int, count: int) -> list[float]:
        entropies = [mix(seed, number) for number in range(first, first + count)]
        found: list[float] = []
        for move in trying:
            total = 0.0
            for entropy in entropies:
                if (first or found) and budget.spent():
                    return found
                total += trial(move, entropy)
            found.append(total)
        return found

    if len(moves) == 1:
        return Decision(moves[0], "only_legal_move")
    ranked = search(moves, totals, budget, halving=True)
    return ranked_decision(ranked, "best_in_playouts", counted_as="samples")
