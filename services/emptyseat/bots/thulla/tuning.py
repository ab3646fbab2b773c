"""The numbers behind Thulla's bots."""

import msgspec


class Tuning(msgspec.Struct, frozen=True):
    """Costs are in cards picked up. Hard's numbers came from arena runs against every level."""

    cycle_pickups: int = 50
    """After this many pick-ups in a row, every level plays at random."""
    pickup_cost: float = 6
    """What a pick-up costs besides the cards of its pile."""
    duck_share: float = 0.65
    """How often a seat that can play under a card does so."""
    lead_weight: float = 0.7
    """How much the risk of the next lead counts, beside that of this trick."""
    danger_weight: float = 3
    """The worth of shedding a suit's top card, while the waste is empty."""
    draw_cost: float = 8
    """The cost of winning a trick with the last card, where that means a draw."""
    call_most_offered: int = 4
    call_most_held: int = 9
    call_void_cost: float = 0.25
    """For each suit held in which an opponent is known to be void."""

    expert_budget_ms: float = 10
    expert_samples: int = 200
    """Deals a candidate when there is no clock: about the work of the usual budget."""
    late_cost: float = 0.0


TUNING = Tuning()
