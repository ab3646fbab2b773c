"""The position that a bot is to move in, from its own seat, and what a stroke would do to it."""

import random
from typing import NamedTuple

from emptyseat.builtin.carrom.board import Board, side_of
from emptyseat.builtin.carrom.opening import SHUFFLE_SIZE, scatter
from emptyseat.builtin.carrom.physics.measures import Point
from emptyseat.builtin.carrom.physics.simulator import Drops, Motion, Simulator
from emptyseat.builtin.carrom.verdict import Verdict
from emptyseat.builtin.carrom.view import CarromView


class Trial(NamedTuple):
    """A stroke as the referee would see it, before any piece is put back."""

    board: Board
    drops: Drops
    verdict: Verdict


class Turn:
    def __init__(self, view: CarromView, entropy: int) -> None:
        self.view = view
        self.physics = view.options.physics
        self.rules = view.options.rules
        self.board = view.board.seen_by(view.seat, view.seats)
        self.side = side_of(view.seat)
        self.chance = random.Random(entropy)
        self._simulator = Simulator(self.physics, self.board)
        self._verdicts: dict[Drops, Verdict] = {}

    def targets(self, board: Board, side: int) -> tuple[Point, ...]:
        """The coins that a side may pot, with the queen."""
        return self.rules.may_pot(board, side) + board.queens()

    def try_stroke(self, striker: Motion) -> Trial:
        """The dealer's scatter can't be foreseen, so a tower falls in a way of our own."""
        before = self.board
        after, drops, impact = self._simulator.play(striker)
        if impact is None:
            return Trial(after, drops, self._verdict(drops))
        order = self.chance.sample(range(SHUFFLE_SIZE), SHUFFLE_SIZE)
        before, striker, velocities = scatter(self.physics, before, impact, order)
        after, drops, _ = Simulator(self.physics, before).play(striker, velocities)
        return Trial(after, drops, self.rules.judge(before, self.side, drops, self.view.scores))

    def as_a_miss(self, trial: Trial) -> Trial:
        """A stroke that leaves the coins as this one does, but counts as pocketing nothing."""
        return Trial(trial.board, Drops(), self._verdict(Drops()))

    def _verdict(self, drops: Drops) -> Verdict:
        if drops not in self._verdicts:
            self._verdicts[drops] = self.rules.judge(self.board, self.side, drops, self.view.scores)
        return self._verdicts[drops]
