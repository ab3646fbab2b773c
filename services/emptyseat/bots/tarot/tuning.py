"""Every tuned number of the tarot bots."""

from collections.abc import Mapping
from typing import NamedTuple


class HandValues(NamedTuple):
    """Points of margin in a garde for each feature of a hand."""

    base: float
    trump: float
    high_trump: float
    twenty_one: float
    petit: float
    excuse: float
    king: float
    queen: float
    long_card: float
    void: float


class Tuning:
    hand_values: Mapping[int, HandValues] = {
        4: HandValues(-45, 3, 1.5, 9, 8, 9, 4, 2, 1, 1),
        5: HandValues(-28, 3, 1.5, 9, 8, 9, 4, 2, 1, 1),
    }
    margin_to_bid: Mapping[int, Mapping[str, float]] = {
        4: {"petite": -1, "garde": 1, "garde-sans": 16, "garde-contre": 30},
        5: {"petite": -1, "garde": 1, "garde-sans": 12, "garde-contre": 24},
    }
    honour_risk: float = 0.35
    petit_risk: float = 0.12
    takers_void: float = 0.3
    ruff_certainty: float = 0.7
    cover_chance: float = 0.5
    outlast_share: float = 0.7
    outlast_length: float = 0.5
    hunt_share: float = 0.7
    draw_share: float = 0.8
    pot_worth_a_high_trump: int = 7
    partner_certainty: float = 0.6
    defender_doubt: float = 0.36
    own_call_odds: float = 0.05
    trump_lead_odds: float = 3
    gift_odds: float = 4


TUNING = Tuning()
