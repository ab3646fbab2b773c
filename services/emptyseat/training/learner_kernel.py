# cython: initializedcheck=False, auto_pickle=False
"""Improves a network from lessons: the policy by PPO (Schulman and others, 2017), the critic by
least squares. The two write different parts of the same arrays, so each can have a thread.
"""

from typing import Any

import cython
from cython import address
from cython.cimports.emptyseat.bots.learned.memory import Floats, FloatTable, Ints, Shorts
from cython.cimports.emptyseat.bots.learned.network_kernel import (
    BIAS,
    HEAD,
    LAYERS,
    NARROW,
    OUTPUTS,
    OWN_SUIT,
    POOL,
    STRIP,
    SUIT_UNITS,
    WIDE,
    Network,
)
from cython.cimports.emptyseat.bots.learned.position_kernel import MOST_MOVES, SUITS
from cython.cimports.emptyseat.bots.learned.vectors import (
    adam,
    add,
    add_to_rows,
    add_where_lit,
    layer_back,
    output_back,
)
from cython.cimports.emptyseat.bots.sampler_kernel import Rng
from cython.cimports.emptyseat.training.lessons_kernel import (
    ADVANTAGE,
    CHANCE,
    CHOSEN,
    NO_MOVE,
    SEATS,
    TAPE_LENGTH,
    TARGETS,
)
from cython.cimports.libc.math import sqrt

from emptyseat.bots.learned.chance_kernel import shuffle
from emptyseat.bots.learned.memory import zeros
from emptyseat.bots.learned.network_kernel import MOST_STRIPS
from emptyseat.training.recipe import Pace

# PPO stops pushing a move whose chance has changed by this much since it was made.
_CLIP = cython.declare(cython.float, 0.2)
_MOST_RATIO = cython.declare(cython.float, 3)
# A move's slope below this isn't worth the way back.
_LEAST_SLOPE = cython.declare(cython.float, 1e-4)


@cython.final
@cython.cclass
class Gradient:
    """Adds up how a loss depends on each weight of one network, and steps against that."""

    network: Network
    sums = cython.declare(Floats, visibility="readonly")
    slopes = cython.declare(Floats, visibility="readonly")
    _mean: Floats
    _square: Floats
    _uses: Ints
    _widths: Ints
    _whole: Floats
    _pooled: Floats
    _suit: Floats
    _wide: Floats
    _narrow: Floats
    _starts: FloatTable

    def __init__(self, network: Network, mean: Any, square: Any, uses: Any) -> None:
        """`mean` and `square` are Adam's averages. `uses` counts each row's steps, by strip."""
        self.network, self._mean, self._square, self._uses = network, mean, square, uses
        self.sums, self._widths = zeros("f", MOST_STRIPS * STRIP), zeros("i", MOST_STRIPS)
        self.slopes = zeros("f", MOST_MOVES)
        # The slopes of the network's units of the same names.
        self._whole, self._pooled = zeros("f", SUIT_UNITS + WIDE), zeros("f", SUIT_UNITS)
        self._suit, self._starts = zeros("f", SUIT_UNITS), zeros("f", SUITS, WIDE)
        self._wide, self._narrow = zeros("f", WIDE + NARROW), zeros("f", NARROW)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def go_back(self, tape: cython.p_ushort) -> cython.void:
        """Add the gradient of the network's last run, given the `slopes` of its outputs."""
        suit: cython.int
        self._whole[:] = 0
        self._pooled[:] = 0
        suits_moved: cython.int = 0
        if self.network.is_critic:
            self._back_from_values()
        else:
            suits_moved = self._back_from_moves(tape)
        pooled: cython.p_float = address(self._pooled[0])
        wide: cython.p_float = address(self._whole[SUIT_UNITS])
        self._back(pooled, wide, address(self.network.pooled[0]), POOL, SUIT_UNITS, WIDE)
        for suit in range(SUITS):
            if tape[self.network.suit_at[suit]]:
                self._back_from_suit(tape, suit, suits_moved >> suit & 1 == 1)
        self._add_to(self.network.whole_rows, address(self._whole[0]), tape, SUIT_UNITS + WIDE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back_from_values(self) -> cython.void:
        seat: cython.int
        narrow: cython.p_float = address(self.network.narrow[0, 0])
        self._narrow[:] = 0
        for seat in range(self.network.count):
            at: cython.int = self.network.layers + OUTPUTS + seat * NARROW
            weights: cython.p_float = address(self.network.weights[at])
            sums: cython.p_float = address(self.sums[at])
            output_back(address(self._narrow[0]), sums, self.slopes[seat], narrow, weights)
        self._back_from_narrow(address(self._whole[SUIT_UNITS]), 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back_from_moves(self, tape: cython.p_ushort) -> cython.int:
        """Returns the mask of the suits that had a part in them."""
        move: cython.int
        unit: cython.int
        suits: cython.int = 0
        wide: cython.p_float = address(self._wide[0])
        for move in range(self.network.count):
            slope: cython.float = self.slopes[move]
            if -_LEAST_SLOPE < slope < _LEAST_SLOPE:
                continue
            narrow: cython.p_float = address(self.network.narrow[move, 0])
            weights: cython.p_float = address(self.network.wide[move, WIDE])
            self._narrow[:] = 0
            self._wide[:] = 0
            output_back(address(self._narrow[0]), address(wide[WIDE]), slope, narrow, weights)
            add(address(self.sums[OUTPUTS]), address(wide[WIDE]), NARROW)
            self._back_from_narrow(wide, move)
            at: cython.int = self.network.move_at[move]
            self._add_to(0, wide, address(tape[at + 1]), WIDE + NARROW)
            add(address(self._whole[SUIT_UNITS]), wide, WIDE)
            if not suits >> tape[at] & 1:
                suits |= 1 << tape[at]
                for unit in range(WIDE):
                    self._starts[tape[at], unit] = 0
            add(address(self._starts[tape[at], 0]), wide, WIDE)
        return suits

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back_from_narrow(self, wide: cython.p_float, choice: cython.int) -> cython.void:
        narrow: cython.p_float = address(self._narrow[0])
        add(address(self.sums[self.network.layers + BIAS]), narrow, NARROW)
        self._back(wide, narrow, address(self.network.wide[choice, 0]), HEAD, WIDE, NARROW)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back_from_suit(
        self, tape: cython.p_ushort, suit: cython.int, has_moves: cython.bint
    ) -> cython.void:
        slope: cython.p_float = address(self._suit[0])
        units: cython.p_float = address(self.network.suits[suit, 0])
        self._suit[:] = 0
        add_where_lit(slope, address(self._pooled[0]), units, SUIT_UNITS)
        if has_moves:
            self._back(slope, address(self._starts[suit, 0]), units, OWN_SUIT, SUIT_UNITS, WIDE)
        rows: cython.p_ushort = address(tape[self.network.suit_at[suit]])
        self._add_to(self.network.suit_rows, slope, rows, SUIT_UNITS)
        if self.network.is_critic:
            self._add_to(0, slope, address(tape[self.network.secret_at[suit]]), SUIT_UNITS)
        add(address(self._whole[0]), slope, SUIT_UNITS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back(
        self,
        input_slope: cython.p_float,
        slope: cython.p_float,
        units: cython.p_float,
        layer: cython.int,
        inputs: cython.int,
        width: cython.int,
    ) -> cython.void:
        at: cython.int = self.network.layers + layer
        weights: cython.p_float = address(self.network.weights[at])
        layer_back(input_slope, address(self.sums[at]), slope, units, weights, inputs, width)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_to(
        self, part: cython.int, slope: cython.p_float, rows: cython.p_ushort, width: cython.int
    ) -> cython.void:
        """Add a slope to this network's part of some rows, and note that they need a step."""
        i: cython.int
        add_to_rows(address(self.sums[part]), slope, rows, width)
        for i in range(1, rows[0] + 1):
            self._widths[rows[i] + part // STRIP] = width

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step(self, rate: cython.float, strips: cython.int) -> cython.void:
        """Change the layers, and the rows that have had a part since the last step."""
        strip: cython.int
        self._widths[self.network.layers // STRIP] = LAYERS
        for strip in range(strips):
            if self._widths[strip]:
                at: cython.int = strip * STRIP
                weights: cython.p_float = address(self.network.weights[at])
                mean: cython.p_float = address(self._mean[at])
                square: cython.p_float = address(self._square[at])
                adam(weights, address(self.sums[at]), mean, square, rate, self._widths[strip])
                self._widths[strip] = 0
                self._uses[strip] += 1


@cython.final
@cython.cclass
class Lessons:
    """A batch of lessons, in a shuffled order."""

    count = cython.declare(cython.int, visibility="readonly")
    _tapes: Shorts
    _facts: Floats
    _order: Ints
    _tape_at: Ints
    _facts_at: Ints
    _spread: cython.double

    def __init__(self, tapes: bytearray, facts: bytearray, rng: Rng) -> None:
        self._tapes, self._facts = memoryview(tapes).cast("H"), memoryview(facts).cast("f")
        most = len(self._facts) // TARGETS + 1
        self._tape_at, self._facts_at, self._order = [zeros("i", most) for _ in range(3)]
        tape: cython.int = 0
        at: cython.int = 0
        squares: cython.double = 1e-9
        self.count = 0
        while at < len(self._facts):
            self._tape_at[self.count], self._facts_at[self.count] = tape, at
            squares += self._facts[at + ADVANTAGE] * self._facts[at + ADVANTAGE]
            tape += cython.cast(cython.int, self._facts[at + TAPE_LENGTH])
            at += TARGETS + cython.cast(cython.int, self._facts[at + SEATS])
            self.count += 1
        self._spread = sqrt(squares / max(self.count, 1))
        for at, lesson in enumerate(shuffle(self.count, rng)):
            self._order[at] = lesson

    def teach(self, gradient: Gradient, pace: Pace, strips: cython.int) -> None:
        """Go through the lessons once. `strips` is how much of the weights is in use."""
        i: cython.int
        steps: cython.longlong = max(1, self.count // pace.lessons_a_step)
        rate: cython.float = pace.rate
        entropy: cython.float = pace.entropy
        barrier: cython.float = pace.barrier
        with cython.nogil:
            for i in range(self.count):
                lesson: cython.int = self._order[i]
                tape: cython.p_ushort = address(self._tapes[self._tape_at[lesson]])
                facts: cython.p_float = address(self._facts[self._facts_at[lesson]])
                if gradient.network.is_critic:
                    _teach_the_critic(gradient, tape, facts)
                elif facts[CHOSEN] != NO_MOVE:
                    _teach_the_policy(gradient, tape, facts, self._spread, entropy, barrier)
                if (i + 1) * steps // self.count > i * steps // self.count:
                    gradient.step(rate, strips)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _teach_the_critic(
    gradient: Gradient, tape: cython.p_ushort, facts: cython.p_float
) -> cython.void:
    seat: cython.int
    gradient.network.run(tape, cython.cast(cython.int, facts[SEATS]))
    for seat in range(gradient.network.count):
        gradient.slopes[seat] = gradient.network.outputs[seat] - facts[TARGETS + seat]
    gradient.go_back(tape)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _teach_the_policy(
    gradient: Gradient,
    tape: cython.p_ushort,
    facts: cython.p_float,
    spread: cython.float,
    entropy: cython.float,
    barrier: cython.float,
) -> cython.void:
    """Favour the move if it did well. Two small terms keep the other moves in use."""
    move: cython.int
    gradient.network.run(tape, 0)
    count: cython.int = gradient.network.count
    scores: cython.p_float = address(gradient.network.outputs[0])
    chances: cython.p_float = address(gradient.slopes[0])  # Each gives way to its slope.
    gradient.network.chances(chances)
    chosen: cython.int = cython.cast(cython.int, facts[CHOSEN])
    ratio: cython.float = chances[chosen] / facts[CHANCE]
    push: cython.float = facts[ADVANTAGE] / spread * min(ratio, _MOST_RATIO)
    if ratio > 1 + _CLIP if push > 0 else ratio < 1 - _CLIP:
        push = 0
    usual: cython.float = 0
    for move in range(count):
        usual += chances[move] * scores[move]
    for move in range(count):
        chance: cython.float = chances[move]
        gradient.slopes[move] = (
            push * (chance - (move == chosen))
            + entropy * chance * (scores[move] - usual)
            + barrier * (chance - 1.0 / count)
        )
    gradient.go_back(tape)


def randomise(weights: Floats, rng: Rng) -> None:
    """Starting weights, of a size at which each layer's units are about as large as the last's."""
    i: cython.int
    for i in range(len(weights)):
        at: cython.int = i % LAYERS if i < 2 * LAYERS else LAYERS
        bound: cython.double = 0.2 if OWN_SUIT <= at < BIAS else 0.08 if at < LAYERS else 0.05
        weights[i] = bound * (2 * rng.unit() - 1)
