# cython: auto_pickle=False
"""Moves a network's scores where they are pulled: back-propagation, and Adam's steps."""

import cython
from cython.cimports.emptyseat.builtin.tarot.bots.master.network_kernel import (
    MOST_BLOCKS,
    MOST_CHOICES,
    MOST_WEIGHTS,
    NARROW,
    NO_PARENT,
    WIDE,
    Network,
    Sheet,
    add_rows,
)
from cython.cimports.libc.math import sqrt

_MEAN_SHARE = cython.declare(cython.float, 0.1)
_SQUARE_SHARE = cython.declare(cython.float, 0.005)
_LEAST_SQUARE = cython.declare(cython.float, 1e-8)
_LEAST_GRADIENT = cython.declare(cython.float, 1e-12)
"""Keeps an idle weight's averages clear of subnormal numbers, which are slow."""


class Learner:
    """`nudge` some choices of a scored sheet, and `learn` it. After a batch of sheets, `step`."""

    def __init__(self, network: Network) -> None:
        self.network = network
        if not cython.compiled:  # Compiled, the arrays are there already.
            self.gradient, self.mean, self.square = [[0.0] * MOST_WEIGHTS for _ in range(3)]
            self.transposed, self.pull = [0.0] * NARROW * WIDE, [0.0] * MOST_CHOICES
            self.wide = [[0.0] * WIDE for _ in range(MOST_BLOCKS)]
            self.pulled = [False] * MOST_BLOCKS
            self.narrow, self.lit_value, self.lit_row = [0.0] * NARROW, [0.0] * NARROW, [0] * NARROW
        self.step(0)

    def nudge(self, choice: cython.int, pull: cython.double) -> cython.void:
        """Ask for a higher score, or with a negative pull a lower."""
        self.pull[choice] = pull

    def learn(self, sheet: Sheet) -> cython.void:
        choice: cython.int
        block: cython.int
        unit: cython.Py_ssize_t
        for choice in range(sheet.choices):
            if self.pull[choice]:
                self._learn_choice(sheet, choice)
                self.pull[choice] = 0
        for block in range(sheet.blocks - 1, -1, -1):
            if not self.pulled[block]:
                continue
            self.pulled[block] = False
            first: cython.int = sheet.start[block]
            end: cython.int = sheet.start[block + 1]
            _spread(self.gradient, 0, self.wide[block], WIDE, sheet.row, sheet.value, first, end)
            parent: cython.int = sheet.parent[block]
            if parent != NO_PARENT:
                self._touch(parent)
                for unit in range(WIDE):
                    self.wide[parent][unit] += self.wide[block][unit]

    def step(self, rate: cython.float) -> cython.void:
        i: cython.Py_ssize_t
        unit: cython.Py_ssize_t
        weights: cython.p_float = self.network.weights
        for i in range(self.network.size):
            gradient: cython.float = self.gradient[i]
            self.gradient[i] = _LEAST_GRADIENT
            self.mean[i] += _MEAN_SHARE * (gradient - self.mean[i])
            self.square[i] += _SQUARE_SHARE * (gradient * gradient - self.square[i])
            size: cython.float = sqrt(self.square[i] + _LEAST_SQUARE)
            weights[i] += rate * self.mean[i] / size
        for i in range(WIDE):
            for unit in range(NARROW):
                self.transposed[unit * WIDE + i] = weights[self.network.second + i * NARROW + unit]

    def _learn_choice(self, sheet: Sheet, choice: cython.int) -> cython.void:
        unit: cython.Py_ssize_t
        lit: cython.int = 0
        pull: cython.float = self.pull[choice]
        block: cython.int = sheet.block_of[choice]
        last: cython.Py_ssize_t = self.network.last
        bias: cython.Py_ssize_t = self.network.bias
        narrow: cython.p_float = sheet.narrow[choice]
        for unit in range(NARROW):
            share: cython.float = narrow[unit] > 0
            self.narrow[unit] = share * pull * self.network.weights[last + unit]
            self.gradient[last + unit] += pull * narrow[unit]
            self.gradient[bias + unit] += self.narrow[unit]
            self.lit_row[lit], self.lit_value[lit] = unit * WIDE, self.narrow[unit]
            lit += narrow[unit] > 0
        rows: cython.p_int = sheet.lit_row[choice]
        values: cython.p_float = sheet.lit_value[choice]
        second: cython.Py_ssize_t = self.network.second
        _spread(self.gradient, second, self.narrow, NARROW, rows, values, 0, sheet.lit[choice])
        self._touch(block)
        pulls: cython.p_float = self.wide[block]
        sums: cython.p_float = sheet.wide[block]
        add_rows(pulls, self.transposed, 0, WIDE, self.lit_row, self.lit_value, 0, lit)
        for unit in range(WIDE):
            through: cython.float = pulls[unit]
            pulls[unit] = through if sums[unit] > 0 else 0

    def _touch(self, block: cython.int) -> cython.void:
        """Clear a block's pulls, the first time that a sheet needs them."""
        unit: cython.Py_ssize_t
        if not self.pulled[block]:
            self.pulled[block] = True
            for unit in range(WIDE):
                self.wide[block][unit] = 0


def _spread(
    gradient: cython.p_float,
    offset: cython.Py_ssize_t,
    pulls: cython.p_float,
    width: cython.int,
    rows: cython.p_int,
    scales: cython.p_float,
    first: cython.int,
    end: cython.int,
) -> cython.void:
    """The reverse of `add_rows`: add `pulls`, scaled, to each entry's row of the gradient."""
    part: cython.Py_ssize_t
    entry: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    strip = cython.declare(cython.float[32])  # type: ignore[misc, valid-type]
    for part in range(width // NARROW):
        for unit in range(NARROW):
            strip[unit] = pulls[part * NARROW + unit]
        for entry in range(first, end):
            at: cython.Py_ssize_t = offset + rows[entry] + part * NARROW
            scale: cython.float = scales[entry]
            for unit in range(NARROW):
                gradient[at + unit] += strip[unit] * scale
