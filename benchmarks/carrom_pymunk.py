"""The same board in pymunk, a stepped engine: the peer for carrom's simulator.

Friction is a joint of limited force, as pymunk's own examples have it, and pockets are sensors,
so no Python runs within a step.
"""

import math

import pymunk

from benchmarks.carrom_play import Sample
from emptyseat.builtin.carrom.physics.measures import Point
from emptyseat.builtin.carrom.physics.simulator import Simulator

_FRAME_THICKNESS = 10.0
_SECONDS_BETWEEN_LOOKS = 0.05
_AT_REST = 0.01
_COIN, _STRIKER, _POCKET = 1, 2, 4


class PymunkBoard:
    def __init__(self, sample: Sample) -> None:
        self._physics = physics = sample.physics
        self._space = pymunk.Space()
        self._space.collision_slop = 0.001  # The default suits pixels, and is a whole millimetre.
        self._space.on_collision(_POCKET, None, begin=self._drop)
        self._discs: dict[pymunk.Body, int] = {}
        self._dropped: set[int] = set()
        # pymunk multiplies the two shapes' elasticities.
        self._elasticity = math.sqrt(physics.disc_restitution)
        self._add_frame()
        self._add_pockets(_COIN, physics.coin_radius)
        self._add_pockets(_STRIKER, physics.striker_radius)
        for coin in sample.board.discs():
            self._add_disc(_COIN, coin, physics.coin_radius, physics.coin_mass)
        x, y, vx, vy = sample.striker
        striker = self._add_disc(_STRIKER, (x, y), physics.striker_radius, physics.striker_mass)
        striker.velocity = vx, vy

    def run(self, step: float) -> set[int]:
        """The discs that drop, numbered as the simulator numbers them."""
        while any(body.velocity.length > _AT_REST for body in self._discs):
            for _ in range(round(_SECONDS_BETWEEN_LOOKS / step)):
                self._space.step(step)
        return self._dropped

    def _add_frame(self) -> None:
        far = self._physics.surface / 2 + _FRAME_THICKNESS
        corners = [(-far, -far), (far, -far), (far, far), (-far, far)]
        for i, corner in enumerate(corners):
            side = pymunk.Segment(self._space.static_body, corners[i - 1], corner, _FRAME_THICKNESS)
            side.elasticity = self._physics.frame_restitution / self._elasticity
            self._space.add(side)

    def _add_pockets(self, kind: int, radius: float) -> None:
        """Sensors that a disc of this radius touches just as its centre crosses the rim."""
        offset, body = self._physics.pocket_offset, self._space.static_body
        for x in (-offset, offset):
            for y in (-offset, offset):
                pocket = pymunk.Circle(body, self._physics.pocket_radius - radius, (x, y))
                pocket.sensor, pocket.collision_type = True, _POCKET
                pocket.filter = pymunk.ShapeFilter(categories=_POCKET, mask=kind)
                self._space.add(pocket)

    def _add_disc(self, kind: int, place: Point, radius: float, mass: float) -> pymunk.Body:
        body = pymunk.Body(mass, math.inf)
        body.position = place
        shape = pymunk.Circle(body, radius)
        shape.elasticity, shape.filter = self._elasticity, pymunk.ShapeFilter(categories=kind)
        friction = pymunk.PivotJoint(self._space.static_body, body, (0, 0), (0, 0))
        friction.max_bias, friction.max_force = 0, mass * self._physics.deceleration
        self._space.add(body, shape, friction)
        self._discs[body] = len(self._discs)
        return body

    def _drop(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        body = arbiter.bodies[1]
        self._dropped.add(self._discs.pop(body))
        space.remove(*body.constraints, *body.shapes, body)


def our_pots(sample: Sample) -> set[int]:
    path = Simulator(sample.physics, sample.board).trace(sample.striker)
    return {disc for _, disc, kind, *_ in path if kind == "pocket"}
