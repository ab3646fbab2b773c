# cython: initializedcheck=False, auto_pickle=False
"""Chooses the moves of self-play, and turns what came of them into lessons.

A lesson is a position's tape and a few facts, as floats: the tape's length, the number of seats,
the move chosen and its chance, how much better that turned out than was expected, and what each
seat came to, from the mover round.

A seat's value is what it has still to gain in this round, and its prospects in the match after
that. The critic judges those prospects between rounds, so the luck of later rounds stays out of a
move's lesson.
"""

from array import array
from collections.abc import Sequence

import cython
from cython import address
from cython.cimports.emptyseat.bots.learned.memory import Doubles, Floats
from cython.cimports.emptyseat.bots.learned.network_kernel import Network
from cython.cimports.emptyseat.bots.learned.position_kernel import MOST_MOVES, MOST_SEATS, Position
from cython.cimports.emptyseat.bots.sampler_kernel import Rng

from emptyseat.bots.learned.memory import zeros
from emptyseat.training.recipe import Recipe

if not cython.compiled:  # Compiled, these are the .pxd's constants.
    TAPE_LENGTH, SEATS, CHOSEN, CHANCE, ADVANTAGE, TARGETS = range(6)
    NO_MOVE = -1


@cython.final
@cython.cclass
class _Step:
    """A choice or an interval of the match in hand. Its lists are by seat."""

    tape_length: cython.int
    seat: cython.int
    chosen: cython.int
    chance: cython.float
    values: list[float]
    rewards: list[float] | None


@cython.final
@cython.cclass
class Recorder:
    tapes = cython.declare(bytearray, visibility="readonly")
    facts = cython.declare(object, visibility="readonly")
    _policy: Network
    _critic: Network
    _recipe: Recipe
    _rng: Rng
    _seats: cython.int
    _steps: list[_Step]
    _chances: Floats

    def __init__(self, weights: memoryview, recipe: Recipe, rng: Rng) -> None:
        self._policy = Network(weights, is_critic=False)
        self._critic = Network(weights, is_critic=True)
        self._recipe, self._rng, self._chances = recipe, rng, zeros("f", MOST_MOVES)
        self.begin_match(1)

    def begin_match(self, seats: cython.int) -> None:
        self._seats, self._steps = min(max(seats, 1), MOST_SEATS), []
        self.tapes, self.facts = bytearray(), array("f")

    def choose(self, position: Position, seat: cython.int) -> cython.int:
        """One of the position's moves, each as often as the policy favours it."""
        self._policy.run(address(position.tape[0]), 0)
        self._policy.chances(address(self._chances[0]))
        lot: cython.double = self._rng.unit() - self._chances[0]
        move: cython.int = 0
        while lot >= 0 and move < self._policy.count - 1:
            move += 1
            lot -= self._chances[move]
        self._note(position, seat, move, self._chances[move])
        return move

    def pause(self, position: Position) -> None:
        """Note the interval between two rounds, as seat 0 sees it."""
        self._note(position, 0, NO_MOVE, 1)

    def reward(self, rewards: list[float]) -> None:
        """Credit the latest step with what each seat has gained since."""
        if self._steps:
            step: _Step = self._steps[len(self._steps) - 1]
            earlier = step.rewards or [0.0] * len(rewards)
            step.rewards = [a + b for a, b in zip(earlier, rewards, strict=True)]

    def end_match(self, prizes: Sequence[float]) -> int:
        """Write the match's lessons, and return how many there are.

        It works back from the result, trusting the critic a little at each step: TD(λ).
        """
        seat: cython.int
        step: _Step
        policy_trust: cython.double = self._recipe.policy_trust
        critic_trust: cython.double = self._recipe.critic_trust
        match_trust: cython.double = self._recipe.match_trust
        for_policy: Doubles = array("d", prizes)
        for_critic: Doubles = array("d", prizes)
        for_match: Doubles = array("d", prizes)
        lessons = []
        for step in reversed(self._steps):
            if step.chosen == NO_MOVE:
                lessons.append(self._lesson(step, 0, for_match))
                for seat in range(self._seats):
                    for_policy[seat] = for_critic[seat] = step.values[seat]
                    for_match[seat] += match_trust * (for_policy[seat] - for_match[seat])
                continue
            for seat, reward in enumerate(step.rewards or ()):
                for_policy[seat] += reward
                for_critic[seat] += reward
            advantage = for_policy[step.seat] - step.values[step.seat]
            lessons.append(self._lesson(step, advantage, for_critic))
            for seat in range(self._seats):
                value: cython.double = step.values[seat]
                for_policy[seat] += policy_trust * (value - for_policy[seat])
                for_critic[seat] += critic_trust * (value - for_critic[seat])
        for lesson in reversed(lessons):
            self.facts.fromlist(lesson)
        return len(lessons)

    @cython.cfunc
    def _note(
        self, position: Position, seat: cython.int, chosen: cython.int, chance: cython.float
    ) -> cython.void:
        other: cython.int
        step: _Step = _Step.__new__(_Step)
        step.tape_length, step.seat, step.chosen, step.chance = (
            position.length,
            seat,
            chosen,
            chance,
        )
        self._critic.run(address(position.tape[0]), self._seats)
        step.values, step.rewards = [], None
        for other in range(self._seats):
            step.values.append(self._critic.outputs[(other - seat + self._seats) % self._seats])
        self._steps.append(step)
        self.tapes += position.written()

    @cython.cfunc
    def _lesson(self, step: _Step, advantage: cython.double, targets: Doubles) -> list[float]:
        other: cython.int
        lesson: list[float] = [step.tape_length, self._seats, step.chosen, step.chance, advantage]
        for other in range(self._seats):
            lesson.append(targets[(step.seat + other) % self._seats])
        return lesson
