"""The numbers behind training. One set serves every game."""

from math import sqrt

import msgspec


class Pace(msgspec.Struct, frozen=True):
    """How to learn from one batch."""

    lessons_a_batch: int
    lessons_a_step: int
    rate: float
    entropy: float
    barrier: float
    daring: float


class Recipe(msgspec.Struct, frozen=True):
    """The rate and the trusts were chosen in short runs of Thulla and euchre."""

    round_worth: float = 0.5
    """The reward for winning a round by its usual margin."""
    match_worth: float = 2.0
    """And for winning the match, rather than losing it."""
    policy_trust: float = 0.25
    """How far a move's outcome is taken from the critic, at each later choice: 1 − λ."""
    critic_trust: float = 0.15
    """The same for what the critic itself learns."""
    match_trust: float = 0.3
    """The same for the prospects in the match, at each later round."""
    rate: float = 1.2e-3
    warming_lessons: int = 100_000
    """The rate rises over this many, while Adam's averages settle."""
    fading_share: float = 0.7
    """The last part of a run, over which the rate falls to nothing."""
    first_entropy: float = 0.02
    last_entropy: float = 0.01
    """The bonus for varied play, against advantages whose spread is 1."""
    barrier: float = 0.08
    """The weight of KL(uniform ‖ policy), which fades to 0. Without it a bid that fails while the
    card play is poor is never tried again."""
    daring: float = 0.2
    """The share of a seat's first choices in a round at which every kind of move is as likely,
    which fades to 0. Without it a rare contract, such as a nil, gets too little practice to pay."""
    most_passed_out: float = 0.5
    """While more of the rounds than this are passed out, what that costs every seat keeps rising.
    Without it, bots that can't yet make a contract stop bidding, and their table never ends."""
    pass_out_step: float = 0.05
    first_step: int = 128
    """Lessons to a step of Adam. It grows with the root of the experience after this many:"""
    early_lessons: int = 250_000
    steps_a_batch: int = 8

    def pace(self, done: float, lessons: int) -> Pace:
        """For a run of which the share `done` is behind us, with this many lessons."""
        step = int(self.first_step * sqrt(max(1, lessons / self.early_lessons)))
        warmth = min(1, sqrt((lessons + 1) / self.warming_lessons))
        return Pace(
            lessons_a_batch=self.steps_a_batch * step,
            lessons_a_step=step,
            rate=self.rate * warmth * min(1, 0.01 + (1 - done) / self.fading_share),
            entropy=self.first_entropy + (self.last_entropy - self.first_entropy) * done,
            barrier=self.barrier * (1 - done),
            daring=self.daring * (1 - done),
        )

    def pass_out_cost(self, cost: float, share: float) -> float:
        """For the next batch, when this share of the last was passed out at this cost."""
        return max(0, cost + self.pass_out_step * (share - self.most_passed_out))


RECIPE = Recipe()
