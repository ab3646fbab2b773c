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
    weight: cython.double
    """The policy's chance of the move, over its chance with daring."""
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

    def choose(
        self, position: Position, seat: cython.int, kinds: Sequence[str] = (), daring: float = 0
    ) -> cython.int:
        """One of the position's moves, each as often as the policy favours it.

        In the share `daring` of such choices, it first draws lots among the moves' `kinds`.
        """
        self._policy.run(address(position.tape[0]), 0)
        self._policy.chances(address(self._chances[0]))
        boosts: list[float] = self._boosts(kinds, daring) if kinds else []
        lot: cython.double = self._rng.unit()
        boost: cython.double = 1
        move: cython.int = -1
        while lot >= 0 and move < self._policy.count - 1:
            move += 1
            boost = boosts[move] if boosts else 1
            lot -= boost * self._chances[move]
        self._note(position, seat, move, self._chances[move]).weight = 1 / boost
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

        It works back from the result, trusting the critic a little at each step: TD(λ). What came
        of a daring move counts only as often as the policy would have made it.
        """
        seat: cython.int
        step: _Step
        value: cython.double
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
            for seat in range(self._seats if step.weight != 1 else 0):
                value = step.values[seat]
                for_policy[seat] = value + step.weight * (for_policy[seat] - value)
                for_critic[seat] = value + step.weight * (for_critic[seat] - value)
            advantage = for_policy[step.seat] - step.values[step.seat]
            lessons.append(self._lesson(step, advantage, for_critic))
            for seat in range(self._seats):
                value = step.values[seat]
                for_policy[seat] += policy_trust * (value - for_policy[seat])
                for_critic[seat] += critic_trust * (value - for_critic[seat])
        for lesson in reversed(lessons):
            self.facts.fromlist(lesson)
        return len(lessons)

    @cython.cfunc
    def _boosts(self, kinds: Sequence[str], daring: float) -> list[float]:
        """How many times likelier daring makes each move, or nothing if all are of one kind."""
        move: cython.int
        shares = dict.fromkeys(kinds[: self._policy.count], 0.0)
        if len(shares) == 1:
            return []
        for move in range(self._policy.count):
            shares[kinds[move]] += self._chances[move]
        boosts = {kind: 1 - daring + daring / len(shares) / shares[kind] for kind in shares}
        return [boosts[kind] for kind in kinds[: self._policy.count]]

    @cython.cfunc
    def _note(
        self, position: Position, seat: cython.int, chosen: cython.int, chance: cython.float
    ) -> _Step:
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
        return step

    @cython.cfunc
    def _lesson(self, step: _Step, advantage: cython.double, targets: Doubles) -> list[float]:
        other: cython.int
        lesson: list[float] = [step.tape_length, self._seats, step.chosen, step.chance, advantage]
        for other in range(self._seats):
            lesson.append(targets[(step.seat + other) % self._seats])
        return lesson
