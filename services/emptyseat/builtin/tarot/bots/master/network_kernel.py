# cython: auto_pickle=False
"""A small network that scores each of a turn's choices: two ReLU layers, and one output.

Every sum is taken in a fixed order with only + and *, so each machine gets the same bits. The
inner loops run across units, which lets a compiler vectorise them without reordering any sum.
"""

from collections.abc import Sequence

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import lowest

from emptyseat.bots.sampler_kernel import padded

if not cython.compiled:  # Compiled, these are the .pxd's constants.
    WIDE, NARROW, NO_PARENT = 128, 32, -1
    MOST_INPUTS, MOST_CHOICES, MOST_BLOCKS, MOST_ENTRIES = 512, 30, 40, 2048
    MOST_WEIGHTS = (MOST_INPUTS + NARROW) * WIDE + 2 * NARROW


def layer_sizes(inputs: int) -> tuple[int, int, int, int]:
    """How many weights make the first layer, the second, the second's biases and the output."""
    return inputs * WIDE, WIDE * NARROW, NARROW, NARROW


class Sheet:
    """One turn's inputs, and the network's working on them. Threads may not share one.

    Inputs come in blocks, and a block includes its parent's. So what several choices share, such
    as the position or the suit, is summed once. Only inputs other than zero are kept.
    """

    def __init__(self) -> None:
        if not cython.compiled:  # Compiled, the arrays are there already.
            self.parent, self.start = padded([], MOST_BLOCKS), padded([], MOST_BLOCKS + 1)
            self.row, self.value = padded([], MOST_ENTRIES), [0.0] * MOST_ENTRIES
            self.move, self.block_of = padded([], MOST_CHOICES), padded([], MOST_CHOICES)
            self.wide = [[0.0] * WIDE for _ in range(MOST_BLOCKS)]
            self.lit = padded([], MOST_CHOICES)
            self.lit_row = [padded([], WIDE) for _ in range(MOST_CHOICES)]
            self.lit_value = [[0.0] * WIDE for _ in range(MOST_CHOICES)]
            self.narrow = [[0.0] * NARROW for _ in range(MOST_CHOICES)]
            self.score = [0.0] * MOST_CHOICES
        self.clear()

    def scores(self) -> dict[int, float]:
        """Each choice's score, by its move."""
        return {self.move[choice]: self.score[choice] for choice in range(self.choices)}

    def clear(self) -> cython.void:
        self.blocks = self.entries = self.choices = 0

    def open(self, parent: cython.int, first_input: cython.int) -> cython.int:
        """Begin a block, whose inputs are numbered on from `first_input`."""
        self.parent[self.blocks], self.start[self.blocks] = parent, self.entries
        self.cursor = first_input
        self.blocks += 1
        return self.blocks - 1

    def offer(self, move: cython.int) -> cython.void:
        """Make the latest block a choice."""
        self.move[self.choices], self.block_of[self.choices] = move, self.blocks - 1
        self.choices += 1

    def put(self, value: cython.double) -> cython.void:
        self.row[self.entries], self.value[self.entries] = self.cursor * WIDE, value
        self.entries += value != 0
        self.cursor += 1

    def one_of(self, which: cython.int, kinds: cython.int) -> cython.void:
        """Set one of several inputs: the last if `which` is beyond them, and none if negative."""
        self.row[self.entries] = (self.cursor + min(which, kinds - 1)) * WIDE
        self.value[self.entries] = 1
        self.entries += which >= 0
        self.cursor += kinds

    def bits(self, mask: cython.uint, width: cython.int) -> cython.void:
        while mask:
            self.one_of(lowest(mask), width)
            self.cursor -= width
            mask &= mask - 1
        self.cursor += width

    def skip(self, inputs: cython.int) -> cython.void:
        self.cursor += inputs

    def best(self) -> cython.int:
        """The choice with the highest score."""
        choice: cython.int
        best: cython.int = 0
        for choice in range(1, self.choices):
            if self.score[choice] > self.score[best]:
                best = choice
        return best


class Network:
    """Its weights are in the order of `layer_sizes`. Threads may share one."""

    def __init__(self, inputs: int, weights: Sequence[float]) -> None:
        i: cython.int
        first, second, biases, last = layer_sizes(inputs)
        self.second = first
        self.bias = self.second + second
        self.last = self.bias + biases
        self.size = self.last + last
        if inputs > MOST_INPUTS or len(weights) != self.size:
            raise ValueError(f"{len(weights)} weights don't make a network of {inputs} inputs")
        if not cython.compiled:
            self.weights = [0.0] * self.size
        for i in range(self.size):
            self.weights[i] = weights[i]

    def export(self) -> list[float]:
        return [self.weights[i] for i in range(self.size)]

    def score(self, sheet: Sheet) -> cython.void:
        block: cython.int
        parent: cython.int
        choice: cython.int
        unit: cython.Py_ssize_t
        sheet.start[sheet.blocks] = sheet.entries
        for block in range(sheet.blocks):
            parent = sheet.parent[block]
            for unit in range(WIDE):
                sheet.wide[block][unit] = 0 if parent == NO_PARENT else sheet.wide[parent][unit]
            first: cython.int = sheet.start[block]
            end: cython.int = sheet.start[block + 1]
            add_rows(sheet.wide[block], self.weights, 0, WIDE, sheet.row, sheet.value, first, end)
        for choice in range(sheet.choices):
            sheet.score[choice] = self._score_choice(sheet, choice)

    def _score_choice(self, sheet: Sheet, choice: cython.int) -> cython.float:
        unit: cython.Py_ssize_t
        lit: cython.int = 0
        score: cython.float = 0
        wide: cython.p_float = sheet.wide[sheet.block_of[choice]]
        narrow: cython.p_float = sheet.narrow[choice]
        rows: cython.p_int = sheet.lit_row[choice]
        values: cython.p_float = sheet.lit_value[choice]
        for unit in range(WIDE):
            rows[lit], values[lit] = unit * NARROW, wide[unit]
            lit += wide[unit] > 0
        sheet.lit[choice] = lit
        for unit in range(NARROW):
            narrow[unit] = self.weights[self.bias + unit]
        add_rows(narrow, self.weights, self.second, NARROW, rows, values, 0, lit)
        for unit in range(NARROW):
            narrow[unit] = narrow[unit] if narrow[unit] > 0 else 0
        for unit in range(NARROW):
            score += narrow[unit] * self.weights[self.last + unit]
        return score


def add_rows(
    total: cython.p_float,
    weights: cython.p_float,
    offset: cython.Py_ssize_t,
    width: cython.int,
    rows: cython.p_int,
    scales: cython.p_float,
    first: cython.int,
    end: cython.int,
) -> cython.void:
    """Add entries `first` to `end` to `total`: each is the weights at `offset + row`, scaled.

    It works on a strip of units at a time, which is few enough to stay in registers.
    """
    part: cython.Py_ssize_t
    entry: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    strip = cython.declare(cython.float[32])  # type: ignore[misc, valid-type]
    for part in range(width // NARROW):
        for unit in range(NARROW):
            strip[unit] = total[part * NARROW + unit]
        for entry in range(first, end):
            at: cython.Py_ssize_t = offset + rows[entry] + part * NARROW
            for unit in range(NARROW):
                strip[unit] += weights[at + unit] * scales[entry]
        for unit in range(NARROW):
            total[part * NARROW + unit] = strip[unit]
