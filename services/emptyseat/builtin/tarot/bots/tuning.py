"""Every tuned number of the tarot bots."""

from typing import NamedTuple

import msgspec


class HandValues(NamedTuple):
    """Points of margin in a garde for each feature of a hand."""

    base: float
    trump: float
    high_trump: float
    """More, for each from 16 up."""
    twenty_one: float
    petit: float
    excuse: float
    king: float
    queen: float
    long_card: float
    """For each card of a suit after the fourth."""
    void: float
    knight: float = 0
    two_oudlers: float = 0
    """More, for two or three: the target falls by 10 points with the second."""


class TableTuning(NamedTuple):
    """The numbers that depend on the number of seats."""

    hand_values: HandValues
    """From a least-squares fit to the margins of 5,000 or more gardes between bots."""
    margin_to_bid: dict[str, float]
    """The expected margin from which medium and hard make each bid."""
    margin_to_jump: float
    """How much more a garde sans or contre takes when the bid below would do."""
    strength_to_bid: dict[str, float]
    """The strength at which expert supposes that half of all players would make each bid."""
    head_start: int
    """Half points given to the attack in bidding playouts, whose defenders see too much."""
    void_cost: float
    """The score that expert will give up to keep a deal from being passed out."""
    jump_qualms: dict[str, float]
    """What expert takes off the score of a garde sans or contre when the bid below would do."""
    exact_tricks: int
    """How many last tricks expert solves."""


class Tuning(msgspec.Struct, frozen=True):
    """Hard's numbers began as judgement, and moved where duplicate deals showed a gain."""

    three: TableTuning = TableTuning(
        HandValues(-35.7, 1.7, 1.1, 11.3, 9.0, 9.3, 4.3, 2.4, 0.2, 0.7),
        margin_to_bid={"petite": -1, "garde": 0, "garde-sans": 16, "garde-contre": 22},
        margin_to_jump=0,
        strength_to_bid={"petite": 10.5, "garde": 11, "garde-sans": 15.5, "garde-contre": 18},
        head_start=5,
        void_cost=0,
        jump_qualms={"garde-sans": 70, "garde-contre": 70},
        exact_tricks=4,
    )
    """The values and margins are from `benchmarks/tarot_bids.py`. The strengths are those at which
    half of hard's hands make each bid. With the head start, playouts agree with hard's own score
    in 300 borderline gardes. Solving five tricks can take 13 ms a sample, which is over budget.
    """
    four: TableTuning = TableTuning(
        HandValues(-44.1, 3.4, 1.4, 10.2, 7.0, 8.4, 4.7, 1.8, 0.7, 0.4, 0.7, 3.5),
        margin_to_bid={"petite": -3.5, "garde": 0, "garde-sans": 22, "garde-contre": 31},
        margin_to_jump=0,
        strength_to_bid={"petite": 9, "garde": 10, "garde-sans": 14, "garde-contre": 16},
        head_start=4,
        void_cost=20,
        jump_qualms={"garde-sans": 0, "garde-contre": 0},
        exact_tricks=4,
    )
    """The values are fitted to the hands that might bid, in 14,000 deals. A petite that falls just
    short saves a deal from being passed out. Each point lower costs about 0.4 points a hand.
    """
    five: TableTuning = TableTuning(
        HandValues(-22.6, 3.1, 1.4, 9.9, 5.4, 8.2, 3.1, 0.4, 1.3, 0.5),
        margin_to_bid={"petite": 0, "garde": 1, "garde-sans": 11, "garde-contre": 17},
        margin_to_jump=5,
        strength_to_bid={"petite": 8, "garde": 8.5, "garde-sans": 11.5, "garde-contre": 13},
        head_start=2,
        void_cost=0,
        jump_qualms={"garde-sans": 30, "garde-contre": 50},
        exact_tricks=3,
    )
    """Playouts price a garde contre fairly against a garde sans, so its qualm drops only those that
    gain least. Dropping them all would cost about 2.5 points a hand.
    """

    attack_risk: float = 0.5
    """The chance of losing a trick up to which hard stakes an honour on it, when attacking."""
    defence_risk: float = 0.2
    """The same in defence."""
    petit_risk: float = 0.12
    """The same for the petit."""
    takers_void: float = 0.3
    """The least chance that a taker has discarded all of a suit that it hasn't played."""
    ruff_certainty: float = 0.7
    """The chance from which the taker is treated as ruffing a suit."""
    outlast_share: float = 0.8
    """Own trumps needed for each of the foes', to keep the petit for the last trick."""
    hunt_share: float = 0.7
    """Master trumps needed for each trump of the average foe, to hunt the petit."""
    draw_share: float = 1.1
    """Own trumps needed for each of the foes', to draw them."""
    pot_worth_a_trump: int = 5
    """Half points."""

    partner_certainty: float = 0.5
    """The chance from which a seat is treated as the partner."""
    defender_doubt: float = 0.36
    """The chance of being the partner up to which a seat is treated as a fellow defender."""
    own_call_odds: float = 0.05
    """How much less likely the taker is than another seat to hold the card that it called."""
    trump_lead_odds: float = 3
    """How much likelier the partner is than a defender to lead a trump."""
    gift_odds: float = 4
    """The same for putting points on the taker's trick."""

    # In playouts, trumps beyond the longest foe's. Found by playouts of one value against another.
    spare_to_keep_the_petit: int = 2
    spare_to_draw_trumps: int = 3

    # Expert's search. These were set by judgement.
    budget_ms: float = 10
    samples: int = 300
    """Deals a candidate when there is no clock: about the work of the usual budget."""
    exact_samples: int = 30
    """The most deals a candidate in an ending that is solved, with a clock or without."""
    draws: int = 6
    """The deals that each sample is picked from."""
    bid_spread: float = 1.3
    """The strength over which another seat's odds of bidding change by a factor of e."""
    rediscard_chance: float = 0.75
    """The share of samples in which the taker's discards are chosen well, and not at random."""
    hunt_chance: float = 0.25
    """The share of samples in which the petit's foes lead trumps at it blindly, as people do."""

    # What a card that looks wasted must gain in a search, in points of the margin.
    petit_qualm: float = 2.5
    honour_qualm: float = 0.12
    """For each half point that the honour is worth."""
    waste_qualm: float = 1.5
    """For a needlessly high card, or a lead of the Excuse."""

    def at(self, seats: int) -> TableTuning:
        return {3: self.three, 4: self.four, 5: self.five}[seats]


TUNING = Tuning()
