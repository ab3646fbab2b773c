"""One way of playing against another, on duplicate deals.

Unlike the arena, it gives up on a round that two half-trained bots would never end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from typing import Any

import msgspec

from emptyseat.arena.jobs import Jobs, shared_out
from emptyseat.bots.bot import Ask, Decision, mix
from emptyseat.bots.learned.stakes import leads
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.games.game import AnyGame
from emptyseat.training.rounds import Setting, play_round

Choose = Callable[[Any, Ask], Decision]
_TASKS_A_JOB = 8


class Lead(msgspec.Struct, frozen=True):
    """The points a round by which one did better than its opponents."""

    mean: float
    ci95: float
    rounds: int


@dataclass(frozen=True)
class Contest:
    game: AnyGame
    setting: Setting
    lowest_wins: bool
    jobs: int

    def lead(self, one: Choose, others: Choose, rounds: int, seed: int = 0) -> Lead:
        """Of one seat, or one side, which takes each place in turn at every deal."""
        replays = 2 if self.game.two_sides else self.setting.seats
        deals = range(max(2, rounds // replays))

        def play(some: range) -> list[float]:
            return [
                fsum(self.round(one, others, mix(seed, deal), seat) for seat in range(replays))
                / replays
                for deal in some
            ]

        with Jobs(self.jobs, play) as jobs:
            parts = jobs.map((some,) for some in shared_out(deals, self.jobs * _TASKS_A_JOB))
            return lead_over([lead for part in parts for lead in part], replays)

    def round(self, one: Choose, others: Choose, deal: int, seat: int) -> float:
        """The lead of `one`, who plays this seat and any partner's."""
        state, turn = self.setting.start(self.game), 0
        before, opponents = state.scores(), self.game.opponents(seat, self.setting.seats)

        def choose(mover: int) -> str:
            nonlocal turn
            turn += 1
            ask = Ask(entropy=deal ^ mover, turn=turn)
            return (others if mover in opponents else one)(state.view(mover), ask).move

        play_round(state, Rng(deal), choose)
        lead = leads(self.game, before, state.scores())[seat]
        lead = -lead if self.lowest_wins else lead
        alone = not opponents and one is not others  # Then the others play the same deal too.
        return lead - self.round(others, others, deal, seat) if alone else lead


def lead_over(deals: Sequence[float], replays: int) -> Lead:
    """From the mean lead at each of some deals, which were played `replays` times."""
    mean = fsum(deals) / len(deals)
    variance = fsum((lead - mean) * (lead - mean) for lead in deals) / (len(deals) - 1)
    return Lead(mean, _t_95(len(deals) - 1) * sqrt(variance / len(deals)), len(deals) * replays)


def _t_95(freedom: int) -> float:
    """Student's t, within 2%. A slow bot may have had time for only two deals."""
    square = freedom * freedom
    return 1.96 + 2.4 / freedom + 3 / square + 5.3 / (square * square)
