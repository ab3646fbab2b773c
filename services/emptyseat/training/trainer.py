"""The loop of training: play a batch of matches, while learning from the batch before."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec

from emptyseat.arena.jobs import Jobs, shared_out
from emptyseat.bots.bot import mix
from emptyseat.bots.learned.weights import MOST_BYTES, Weights, encode
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.games.game import AnyGame
from emptyseat.training.learner_kernel import Lessons
from emptyseat.training.model import Model
from emptyseat.training.recipe import Pace, Recipe
from emptyseat.training.rounds import LONGEST_MATCH, Setting
from emptyseat.training.selfplay import Batch, SelfPlay, joined
from emptyseat.training.survey import Survey

_LEAST_MATCHES = 8
_MOST_OVERRUN = 3
_TASKS_A_JOB = 4
_HEADROOM = 1000
"""Bytes of the file that are left for the levels' temperatures."""


class Tally(msgspec.Struct):
    """How much has been played, and what passing a round out has come to cost."""

    matches: int = 0
    rounds: int = 0
    lessons: int = 0
    pass_out_cost: float = 0


class Trainer:
    """Nothing that it learns depends on the number of jobs, or on which of them is quicker."""

    def __init__(
        self, game: AnyGame, settings: Sequence[Setting], survey: Survey, recipe: Recipe, seed: int
    ) -> None:
        self.game, self.settings, self.survey = game, settings, survey
        self._recipe, self.seed = recipe, seed
        self.model, self.tally = Model(Rng(mix(seed, 0))), Tally()
        self.batch = Batch()
        """The matches that have been played, and not yet learned from."""

    def jobs(self, count: int) -> Jobs[Batch]:
        parts = self.game, self.settings, self.survey, self.model, self._recipe, self.seed
        return Jobs(count, SelfPlay(*parts).play)

    def advance(self, jobs: Jobs[Batch], done: float, rounds_left: int | None) -> None:
        """One batch further, in a run of which the share `done` is behind us."""
        pace, tally = self._recipe.pace(done, self.tally.lessons), self.tally
        matches, most_rounds = self._batch_size(pace)
        if rounds_left is not None:
            matches = min(matches, rounds_left)
            most_rounds = min(most_rounds, rounds_left // matches)
        self.model.admit(self.batch.unknown)
        self.model.publish()
        tasks = shared_out(range(tally.matches, tally.matches + matches), jobs.count * _TASKS_A_JOB)
        playing = jobs.map((task, most_rounds, pace.daring, tally.pass_out_cost) for task in tasks)
        self._learn(pace, threads=min(jobs.count, 2))
        self.batch = joined(playing)
        tally.matches += matches
        tally.rounds += self.batch.rounds
        tally.lessons += self.batch.lessons
        passed_out = self.batch.passed_out / self.batch.rounds
        tally.pass_out_cost = self._recipe.pass_out_cost(tally.pass_out_cost, passed_out)

    def weights(self, *, with_critic: bool = False) -> Weights:
        """What has been learned so far, with no levels set."""
        bare = self._weights(0, with_critic=False)
        room = MOST_BYTES - _HEADROOM - (len(encode(bare)) - len(bare.policy))
        return self._weights(room, with_critic=with_critic)

    def _batch_size(self, pace: Pace) -> tuple[int, int]:
        """How many matches, and of how many rounds at most.

        Early on, small batches teach more than whole matches do, and the matches are cut short.
        """
        tally, lessons = self.tally, pace.lessons_a_batch
        if not tally.lessons:
            return _LEAST_MATCHES, 1
        matches = max(_LEAST_MATCHES, lessons * tally.matches // tally.lessons)
        rounds = _MOST_OVERRUN * lessons * tally.rounds // (_LEAST_MATCHES * tally.lessons)
        return matches, min(max(rounds, 1), LONGEST_MATCH)

    def _weights(self, room: int, *, with_critic: bool) -> Weights:
        features, policy, critic = self.model.packed(room, with_critic=with_critic)
        return Weights(
            game=self.game.name,
            rules_version=self.game.rules_version,
            deck=tuple(self.game.deck),
            seat_counts=tuple(sorted({setting.seats for setting in self.settings})),
            rounds=self.tally.rounds,
            plan=self.survey.plan,
            stakes=self.survey.stakes,
            temperatures={},
            features=features,
            policy=policy,
            critic=critic,
        )

    def _learn(self, pace: Pace, threads: int) -> None:
        if not self.batch.facts:
            return
        rng = Rng(mix(self.seed, self.tally.matches))
        lessons = Lessons(self.batch.tapes, self.batch.facts, rng)
        teach = partial(lessons.teach, pace=pace, strips=self.model.strips)
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(teach, self.model.gradients))
