"""The chance of winning the match from a score, which is what expert plays for."""

from functools import cache

from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.view import EuchreView

# In longer matches a side counts as at most this far from winning. That bounds the table, and
# leaves a point worth something however lopsided the score is.
_HORIZON = 15


def odds_after_this_hand(view: EuchreView) -> list[float]:
    """For each net score of the seat's side, from -4 to 4."""
    side = view.seat % 2
    we_need, they_need = (
        min(view.options.points - view.score[s], _HORIZON) for s in (side, 1 - side)
    )
    we_deal_next = view.dealer % 2 != side
    return [_after(points, we_need, they_need, we_deal_next) for points in range(-4, 5)]


def _after(points: int, we_need: int, they_need: int, we_deal_next: bool) -> float:
    we_need, they_need = we_need - max(points, 0), they_need - max(-points, 0)
    if min(we_need, they_need) <= 0:
        return float(we_need <= 0)
    return _dealing(we_need, they_need) if we_deal_next else 1 - _dealing(they_need, we_need)


@cache
def _dealing(we_need: int, they_need: int) -> float:
    """The odds of the side that is about to deal."""
    return sum(
        chance * _after(points, we_need, they_need, we_deal_next=False)
        for points, chance in TUNING.hand_results
    )
