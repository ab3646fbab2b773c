"""Sets the levels: how loosely each follows the policy, and whether master searches."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from emptyseat.bots.free import can_sample
from emptyseat.bots.learned.mind import Mind
from emptyseat.bots.learned.play import at_its_best, looks_best, loosely
from emptyseat.bots.learned.weights import Weights
from emptyseat.training.contest import Contest
from emptyseat.training.trainer import Trainer

_SHORTFALLS = {"expert": 0.22, "hard": 0.46, "medium": 0.72, "easy": 1.0}
"""How far each level falls short of the policy's best play, as a share of easy's shortfall."""
# Easy's is the lesser of these shares: of random play's, and of a round's usual margin.
_EASY_OF_RANDOM, _EASY_OF_MARGIN = 0.7, 0.4
_TEMPERATURES = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_AT_RANDOM = 1e6
_LEAST_STEP = 1.25
"""From one level's temperature to the next, however little the contests could tell."""
_LEAST_SEARCH_ROUNDS = 100


def with_levels(trainer: Trainer, contest: Contest, usual_margin: float) -> Weights:
    """The finished weights. The contests take about a twentieth as long as the training did."""
    rounds, plain = trainer.tally.rounds, trainer.weights()
    mind = Mind(trainer.game, plain)
    best, search_rounds = partial(looks_best, mind), min(rounds // 500, 4000)
    weights = plain
    if can_sample(trainer.game) and search_rounds >= _LEAST_SEARCH_ROUNDS:
        searching = trainer.weights(with_critic=True)
        gain = contest.lead(
            partial(at_its_best, Mind(trainer.game, searching)), best, search_rounds
        )
        weights = searching if gain.mean > gain.ci95 / 2 else plain

    def shortfall(temperature: float) -> float:
        return -contest.lead(partial(loosely, mind, temperature), best, trial_rounds(rounds)).mean

    easy = min(_EASY_OF_RANDOM * shortfall(_AT_RANDOM), _EASY_OF_MARGIN * usual_margin)
    curve = [(0.0, 0.0)]
    for temperature in _TEMPERATURES:
        curve.append((temperature, max(shortfall(temperature), curve[-1][1])))
        if curve[-1][1] > easy:
            break
    return replace(weights, temperatures=dict(temperatures(curve, easy)))


def trial_rounds(rounds_trained: int) -> int:
    """How long a contest between two levels is."""
    return min(max(rounds_trained // 80, 20), 10_000)


def temperatures(curve: list[tuple[float, float]], easy: float) -> Iterator[tuple[str, float]]:
    """Each level's, read off a rising curve of temperatures and their shortfalls."""
    least = _TEMPERATURES[0] / 2
    for level, share in _SHORTFALLS.items():
        wanted, found = share * easy, curve[-1][0]
        for (cooler, less), (warmer, more) in pairwise(curve):
            if less <= wanted < more:
                found = cooler + (warmer - cooler) * (wanted - less) / (more - less)
        yield level, (found := round(max(found, least), 3))
        least = found * _LEAST_STEP
