"""The numbers behind Thulla's bots."""

import msgspec


class Tuning(msgspec.Struct, frozen=True):
    """Costs are in cards picked up.

    Hard's numbers are those of the formula in hard.py. Expert's doubts were chosen by scoring
    its choices in 7,000 positions against playouts of the real opponents, at each level.
    """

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
    """Deals a candidate when there is no clock: about 4 ms for expert, and 8 for master."""
    doubt: float = 0.02
    """The share of playouts by which a move must do better for expert to overrule hard."""
    doubt_a_card: float = 0.02
    """And more for each card by which hard thinks that move worse."""
    unwanted_call_cost: float = 7
    """How much worse a call counts as, when hard wouldn't make it."""

    master_candidates: int = 6
    master_most_doubt: float = 12
    """How far below the network's best score a move may be, and still be tried."""
    master_trust: float = 0.0012
    """The share of playouts by which a move must do better, times the square of that doubt.

    In 26,000 positions, a small doubt said little of how the round went, and a large one much.
    """
    duel_effort: int = 1000
    """The positions that a playout may look at to solve a duel, which settles nine in ten."""


TUNING = Tuning()
