"""Checks a stroke's path against the laws of motion, with none of the kernel's own code."""

import math
from itertools import combinations, groupby
from operator import itemgetter
from typing import NamedTuple

from benchmarks.carrom_play import Sample
from benchmarks.uncompiled import uncompiled
from emptyseat.builtin.carrom.physics import table_kernel
from emptyseat.builtin.carrom.physics.simulator import Motion, Simulator

_LOOKS_BETWEEN_EVENTS = 3


class Audit(NamedTuple):
    """The worst that a stroke did. Lengths are in cm."""

    energy_gain: float
    """At any one event, as a share of the stroke's energy."""
    overlap: float
    overrun: float
    """Past the frame."""
    jump: float
    """Between where a disc's motion took it and where its next event has it."""
    events: int


def audit(sample: Sample) -> Audit:
    path = Simulator(sample.physics, sample.board).trace(sample.striker)
    discs = _Discs(sample)
    total = discs.energy()
    gain = overlap = overrun = jump = now = 0.0
    for time, waypoints in groupby(path, itemgetter(0)):
        for _ in range(_LOOKS_BETWEEN_EVENTS):
            discs.slide((time - now) / _LOOKS_BETWEEN_EVENTS)
            overlap, overrun = max(overlap, discs.overlap()), max(overrun, discs.overrun())
        now, before = time, discs.energy()
        for _, disc, kind, x, y, vx, vy in waypoints:
            jump = max(jump, math.dist((x, y), discs.motions[disc][:2]))
            discs.motions[disc] = x, y, vx, vy
            if kind == "pocket":
                del discs.motions[disc]
        gain = max(gain, (discs.energy() - before) / total)
    assert not discs.energy(), "the stroke ended with a disc still moving"
    return Audit(gain, overlap, overrun, jump, len(path))


def same_uncompiled(sample: Sample) -> bool:
    """Whether the kernel's source, run as plain Python, gives the very same bits."""
    paths = []
    for kernel in (table_kernel, uncompiled(table_kernel.__name__)):
        table = kernel.CarromTable(sample.physics, sample.board.discs(), sample.board.tower)
        table.launch(sample.striker, ())
        paths.append(repr(table.trace()))
    return paths[0] == paths[1]


class _Discs:
    def __init__(self, sample: Sample) -> None:
        physics, coins = sample.physics, sample.board.discs()
        self.physics = physics
        self.motions: dict[int, Motion] = {i: (x, y, 0, 0) for i, (x, y) in enumerate(coins)}
        self.motions[len(coins)] = sample.striker
        self.radii = [physics.coin_radius] * len(coins) + [physics.striker_radius]
        self.masses = [physics.coin_mass] * len(coins) + [physics.striker_mass]

    def slide(self, seconds: float) -> None:
        for disc, (x, y, vx, vy) in self.motions.items():
            if vx or vy:
                lost = self.physics.deceleration * seconds / math.hypot(vx, vy)
                ahead, kept = seconds * (1 - lost / 2), 1 - lost
                self.motions[disc] = x + vx * ahead, y + vy * ahead, vx * kept, vy * kept

    def energy(self) -> float:
        return sum(self.masses[i] * (m[2] ** 2 + m[3] ** 2) / 2 for i, m in self.motions.items())

    def overlap(self) -> float:
        discs = [(self.radii[i], motion[:2]) for i, motion in self.motions.items()]
        return max(
            (r + s - math.dist(a, b) for (r, a), (s, b) in combinations(discs, 2)), default=0
        )

    def overrun(self) -> float:
        edges = (max(abs(m[0]), abs(m[1])) + self.radii[i] for i, m in self.motions.items())
        return max(edges, default=0) - self.physics.surface / 2
