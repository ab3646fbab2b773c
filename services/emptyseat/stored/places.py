"""Ranks the seats of a match that is over."""

from collections.abc import Sequence

from emptyseat.api.tables import Outcome

_BEST_FIRST: tuple[Outcome, ...] = ("won", "drawn", "lost")


def places(outcomes: Sequence[Outcome | None], scores: Sequence[float]) -> list[int | None]:
    """Each seat's place, by its outcome and then its score. None unless it won, drew or lost."""
    marks = [
        (_BEST_FIRST.index(outcome), -score) if outcome in _BEST_FIRST else None
        for outcome, score in zip(outcomes, scores, strict=True)
    ]
    ladder = sorted({mark for mark in marks if mark})
    return [ladder.index(mark) + 1 if mark else None for mark in marks]
