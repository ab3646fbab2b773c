"""How long to think when others are waiting, and when to turn work away."""

QUEUE_PER_THREAD = 64
"""Past this, the answer is "busy". With the shortening below, it clears in about five budgets."""
_LEAST_SHARE = 0.02
_SHARE_OF_TIME_LEFT = 0.5


def thinking_ms(budget_ms: float, waiting: int, threads: int, seconds_left: float) -> float:
    """The budget is shared with the queue, and leaves time for the answer to travel."""
    share = max(_LEAST_SHARE, threads / (threads + waiting))
    return min(budget_ms * share, 1000 * seconds_left * _SHARE_OF_TIME_LEFT)
