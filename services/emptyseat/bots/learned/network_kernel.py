# cython: initializedcheck=False, auto_pickle=False
"""The two networks: a policy that scores each move, and a critic that values a position.

Both sum their features' rows. Each suit gets 64 units, and the suits are pooled into 128. The
policy adds a move's own rows and suit to those, so it needs no fixed set of moves. Then come 32
units, and the output.

One array holds all the weights: the policy's layers, the critic's, and a row for each feature,
which has the policy's part and then the critic's. It is counted in strips of 32.
"""

import cython
from cython import address
from cython.cimports.emptyseat.bots.learned.memory import Bytes, Floats
from cython.cimports.emptyseat.bots.learned.position_kernel import (
    MOST_MOVES,
    MOST_SEATS,
    SUITS,
    Position,
)
from cython.cimports.emptyseat.bots.learned.vectors import add_where_lit, layer, output, sum_rows

from emptyseat.bots.learned.memory import zeros

if not cython.compiled:  # Compiled, these are the .pxd's constants.
    STRIP, SUIT_UNITS, WIDE, NARROW = 32, 64, 128, 32
    POOL, OWN_SUIT, HEAD, BIAS, OUTPUTS, LAYERS = 0, 8192, 16384, 20480, 20512, 21024

STRIP_SIZE = STRIP
MOST_STRIPS = 1 << 16
LAYER_STRIPS = LAYERS // STRIP
POLICY_STRIPS = [size // STRIP for size in (SUIT_UNITS + WIDE, SUIT_UNITS, WIDE + NARROW, 0)]
CRITIC_STRIPS = [size // STRIP for size in (SUIT_UNITS + WIDE, SUIT_UNITS, 0, SUIT_UNITS)]
"""Each network's part of a row, by the feature's kind."""


class Network:
    """One of the two networks, with its working on the last position. Threads may not share one."""

    def __init__(self, weights: memoryview, *, is_critic: bool) -> None:
        if len(weights) != MOST_STRIPS * STRIP:
            raise ValueError("the weights need room for any row that a tape can name")
        self.weights, self.is_critic = weights, is_critic
        self.layers = LAYERS if is_critic else 0
        self.whole_rows = SUIT_UNITS + WIDE if is_critic else 0
        self.suit_rows = SUIT_UNITS if is_critic else 0
        self.zero = zeros("f", SUIT_UNITS + WIDE)
        self.whole, self.pooled = zeros("f", SUIT_UNITS + WIDE), zeros("f", SUIT_UNITS)
        self.suits, self.starts = zeros("f", SUITS, SUIT_UNITS), zeros("f", SUITS, WIDE + NARROW)
        self.wide = zeros("f", MOST_MOVES, WIDE + NARROW)
        """For each move, the wide units, and then the weights of its output."""
        self.narrow, self.outputs = zeros("f", MOST_MOVES, NARROW), zeros("f", MOST_MOVES)
        self.suit_at, self.secret_at = zeros("i", SUITS), zeros("i", SUITS)
        self.move_at = zeros("i", MOST_MOVES)
        self.count = 0

    def scores(self, position: Position) -> list[float]:
        """The policy's score for each move: the log of its chance, but for a constant."""
        self.run(address(position.tape[0]), 0)
        return [self.outputs[i] for i in range(self.count)]

    def value(self, position: Position, seat: cython.uint) -> float:
        """What the critic expects for a seat, counted from the one whose view it is."""
        self.run(address(position.tape[0]), min(seat + 1, MOST_SEATS))
        return cython.cast(float, self.outputs[self.count - 1])

    def run(self, tape: cython.p_ushort, seats: cython.int) -> cython.void:
        """Leave `count` outputs: one for each move, or from the critic one for each seat."""
        seat: cython.int
        unit: cython.int
        moves_at: cython.int = self._read_view(tape)
        if not self.is_critic:
            self._score_moves(tape, moves_at)
            return
        for unit in range(WIDE):
            self.wide[0, unit] = self.whole[SUIT_UNITS + unit]
        self._narrow_down(0)
        self.count = seats
        for seat in range(seats):
            weights: cython.p_float = address(self.weights[self.layers + OUTPUTS + seat * NARROW])
            self.outputs[seat] = output(address(self.narrow[0, 0]), weights)

    def _read_view(self, tape: cython.p_ushort) -> cython.int:
        """Work out each suit's units, and the wide ones. Returns where the tape's moves start."""
        suit: cython.int
        whole: cython.p_float = address(self.whole[0])
        wide: cython.p_float = address(self.whole[SUIT_UNITS])
        pooled: cython.p_float = address(self.pooled[0])
        rows: cython.p_float = address(self.weights[self.whole_rows])
        sum_rows(whole, address(self.zero[0]), rows, tape, SUIT_UNITS + WIDE)
        self.pooled[:] = 0
        at: cython.int = 1 + tape[0]
        for suit in range(SUITS):
            self.suit_at[suit] = at
            self.secret_at[suit] = at + 1 + tape[at]
            if tape[at]:
                units: cython.p_float = address(self.suits[suit, 0])
                rows = address(self.weights[self.suit_rows])
                sum_rows(units, whole, rows, address(tape[at]), SUIT_UNITS)
                if self.is_critic:
                    secrets: cython.p_ushort = address(tape[self.secret_at[suit]])
                    sum_rows(units, units, address(self.weights[0]), secrets, SUIT_UNITS)
                add_where_lit(pooled, units, units, SUIT_UNITS)
            at = self.secret_at[suit] + 1 + tape[self.secret_at[suit]]
        layer(wide, wide, pooled, address(self.weights[self.layers + POOL]), SUIT_UNITS, WIDE)
        return at

    def _score_moves(self, tape: cython.p_ushort, at: cython.int) -> cython.void:
        move: cython.int
        unit: cython.int
        started: cython.int = 0
        self.count = tape[at]
        at += 1
        for move in range(self.count):
            self.move_at[move] = at
            suit: cython.int = tape[at]
            start: cython.p_float = address(self.starts[suit, 0])
            if not started >> suit & 1:  # What the moves of a suit share is worked out once.
                started |= 1 << suit
                inputs: cython.int = SUIT_UNITS if tape[self.suit_at[suit]] else 0
                units: cython.p_float = address(self.suits[suit, 0])
                own: cython.p_float = address(self.weights[OWN_SUIT])
                layer(start, address(self.whole[SUIT_UNITS]), units, own, inputs, WIDE)
                for unit in range(NARROW):
                    start[WIDE + unit] = self.weights[OUTPUTS + unit]
            wide: cython.p_float = address(self.wide[move, 0])
            sum_rows(wide, start, address(self.weights[0]), address(tape[at + 1]), WIDE + NARROW)
            self._narrow_down(move)
            self.outputs[move] = output(address(self.narrow[move, 0]), address(wide[WIDE]))
            at += 2 + tape[at + 1]

    def _narrow_down(self, choice: cython.int) -> cython.void:
        bias: cython.p_float = address(self.weights[self.layers + BIAS])
        head: cython.p_float = address(self.weights[self.layers + HEAD])
        wide: cython.p_float = address(self.wide[choice, 0])
        layer(address(self.narrow[choice, 0]), bias, wide, head, WIDE, NARROW)

    def chances(self, chances: cython.p_float) -> cython.void:
        """Fill in how likely the policy is to make each move."""
        move: cython.int
        best: cython.float = self.outputs[0]
        total: cython.float = 0
        for move in range(self.count):
            best = max(best, self.outputs[move])
        for move in range(self.count):
            chances[move] = exp(self.outputs[move] - best)
            total += chances[move]
        for move in range(self.count):
            chances[move] /= total


def exp(x: cython.double) -> cython.double:
    """e to a power of 0 or less. The C library's own differs between machines in the last bit."""
    _: cython.int
    x = max(x, -32.0) / 64
    power: cython.double = 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4 * (1 + x / 5))))
    for _ in range(6):
        power *= power
    return power


def pack(weights: Floats, first: cython.int, count: cython.int) -> bytes:
    """Strips as they are stored: a byte for a power of two, and 32 signed bytes that it scales."""
    strip: cython.int
    unit: cython.int
    packed: Bytes = memoryview(bytearray(count * (STRIP + 1))).cast("b")
    for strip in range(count):
        at: cython.int = (first + strip) * STRIP
        largest: cython.double = 0
        for unit in range(STRIP):
            largest = max(largest, abs(weights[at + unit]))
        power: cython.int = 0
        while power < 15 and 127 * _step(power) < largest:
            power += 1
        packed[strip * (STRIP + 1)] = power
        for unit in range(STRIP):
            steps: cython.double = min(max(weights[at + unit] / _step(power), -127), 127)
            packed[strip * (STRIP + 1) + 1 + unit] = cython.cast(cython.int, steps + 128.5) - 128
    return bytes(packed)


def unpack(packed: bytes, weights: Floats, first: cython.int) -> None:
    """Write stored strips into the weights. Any bytes give weights of a modest size."""
    strip: cython.int
    unit: cython.int
    count: cython.int = len(packed) // (STRIP + 1)
    if not 0 <= first <= len(weights) // STRIP - count:
        raise ValueError("the strips don't fit")
    numbers: Bytes = memoryview(bytearray(packed)).cast("b")
    for strip in range(count):
        step: cython.double = _step(numbers[strip * (STRIP + 1)] & 15)
        for unit in range(STRIP):
            weights[(first + strip) * STRIP + unit] = step * numbers[strip * (STRIP + 1) + 1 + unit]


@cython.cfunc
def _step(power: cython.int) -> cython.double:
    return (1 << power) / 8192.0
