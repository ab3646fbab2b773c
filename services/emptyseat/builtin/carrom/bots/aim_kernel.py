"""The geometry of pots: where to put the striker and aim it so that a coin runs to a pocket."""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.libc.math import sqrt

from emptyseat.builtin.carrom.physics.measures import Physics, Point
from emptyseat.builtin.carrom.stroke import nearest_free_spot

if not cython.compiled:  # Compiled, it is the C array of aim_kernel.pxd.
    Doubles = list[float]

MAX_COINS = cython.declare(cython.int, 19)
EVEN_SPOTS = cython.declare(cython.int, 17)  # The next spot is in line with coin and pocket.
ROUNDING = cython.declare(cython.double, 0.001)  # Writing a spot down moves it less than this.
DIRECT = cython.declare(cython.int, -1)  # In place of a side of the frame, which are 0 to 3.

Line = tuple[int, float, float, float, float, float, float, float, float]
"""The target, the spot, the heading's x and y, the least speed that pots, the cut's cosine, how
far the striker and the coin each travel, and by how many radians the aim may be off."""


@cython.final
@cython.cclass
class Route:
    """A disc's way from one point to another, straight or off one side of the frame."""

    radius: cython.double
    room: cython.double
    restitution: cython.double
    deceleration: cython.double
    turn_x: cython.double  # Where it meets the frame. A straight route turns at its start.
    turn_y: cython.double
    out_x: cython.double  # Unit vectors: how it sets out, and how it arrives.
    out_y: cython.double
    in_x: cython.double
    in_y: cython.double
    before: cython.double  # The distances before and after the turn.
    after: cython.double
    kept: cython.double  # The share of its energy that the turn leaves it.

    def __init__(self, physics: Physics, radius: float) -> None:
        self.radius = radius
        self.room = physics.surface / 2 - radius
        self.restitution = physics.frame_restitution
        self.deceleration = physics.deceleration

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def plan(
        self,
        x: cython.double,
        y: cython.double,
        to_x: cython.double,
        to_y: cython.double,
        side: cython.int,
    ) -> cython.bint:
        """False if there is no such route."""
        self.turn_x, self.turn_y, self.before, self.kept = x, y, 0.0, 1.0
        if side != DIRECT and not self._plan_turn(x, y, to_x, to_y, side):
            return False
        self.after = _length(to_x - self.turn_x, to_y - self.turn_y)
        if self.after == 0:
            return False
        self.in_x, self.in_y = (to_x - self.turn_x) / self.after, (to_y - self.turn_y) / self.after
        if side == DIRECT:
            self.out_x, self.out_y = self.in_x, self.in_y
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _plan_turn(
        self,
        x: cython.double,
        y: cython.double,
        to_x: cython.double,
        to_y: cython.double,
        side: cython.int,
    ) -> cython.bint:
        """The frame takes speed off only at right angles, so a disc leaves it flatter."""
        nx: cython.double = _normal_x(side)
        ny: cython.double = _normal_y(side)
        height: cython.double = self.room - x * nx - y * ny
        to_height: cython.double = self.room - to_x * nx - to_y * ny
        if height <= ROUNDING or to_height <= ROUNDING:
            return False
        share: cython.double = height / (height + to_height / self.restitution)
        dx: cython.double = height * nx + share * (to_x - x) * abs(ny)
        dy: cython.double = height * ny + share * (to_y - y) * abs(nx)
        self.turn_x, self.turn_y, self.before = x + dx, y + dy, _length(dx, dy)
        self.out_x, self.out_y = dx / self.before, dy / self.before
        steepness: cython.double = height / self.before
        self.kept = 1 - steepness * steepness * (1 - self.restitution * self.restitution)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def speed_to_arrive_with(self, speed: cython.double) -> cython.double:
        at_turn: cython.double = (speed * speed + 2 * self.deceleration * self.after) / self.kept
        return sqrt(at_turn + 2 * self.deceleration * self.before)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def touches(
        self, x: cython.double, y: cython.double, radius: cython.double, last_leg: cython.bint
    ) -> cython.bint:
        """Whether a disc here is in the way, before the turn or after it."""
        dx: cython.double = x - self.turn_x
        dy: cython.double = y - self.turn_y
        ux: cython.double = self.in_x if last_leg else -self.out_x
        uy: cython.double = self.in_y if last_leg else -self.out_y
        leg: cython.double = self.after if last_leg else self.before
        along: cython.double = min(max(dx * ux + dy * uy, 0.0), leg)
        dx, dy = dx - along * ux, dy - along * uy
        return dx * dx + dy * dy < (self.radius + radius) * (self.radius + radius)


@cython.final
@cython.cclass
class Aimer:
    """Finds the clear pots for one thread's shooter, at a cut no wider than it will play."""

    baseline: cython.double
    reach: cython.double
    pocket_offset: cython.double
    pocket_radius: cython.double
    full_power: cython.double
    transfer: cython.double  # A coin's speed over the striker's, when it is hit full.
    least_cosine: cython.double
    coin: Route
    striker: Route

    count: cython.int
    targets: cython.int  # They come first among the coins.
    x: Doubles
    y: Doubles
    best: Doubles

    contact_x: cython.double  # Where the striker must be as it hits the coin.
    contact_y: cython.double
    spot: cython.double
    speed: cython.double
    cosine: cython.double
    leeway: cython.double

    def __init__(self, physics: Physics, least_cosine: float) -> None:
        if not cython.compiled:
            self.x, self.y, self.best = [0.0] * MAX_COINS, [0.0] * MAX_COINS, [0.0] * MAX_COINS
        self.baseline = physics.baseline
        self.reach = nearest_free_spot(physics.baseline_reach, physics, ()) or 0
        self.pocket_offset = physics.pocket_offset
        self.pocket_radius = physics.pocket_radius
        self.full_power = physics.full_power
        masses = physics.striker_mass + physics.coin_mass
        self.transfer = (1 + physics.disc_restitution) * physics.striker_mass / masses
        self.least_cosine = least_cosine
        self.coin = Route(physics, physics.coin_radius)
        self.striker = Route(physics, physics.striker_radius)

    def lay(self, targets: Sequence[Point], coins: Sequence[Point], turns: cython.int) -> None:
        """Set out the coins, for a shooter so many quarter turns further round the board."""
        laid = [*targets, *[coin for coin in coins if coin not in targets]]
        if len(laid) > MAX_COINS:
            raise ValueError("there are more coins than a board has")
        self.targets, self.count = len(targets), len(laid)
        i: cython.int
        _: cython.int
        for i in range(self.count):
            self.x[i], self.y[i] = laid[i]
            for _ in range(turns):
                self.x[i], self.y[i] = self.y[i], -self.x[i]

    def lines(self, coin_side: cython.int, striker_side: cython.int) -> list[Line]:
        """Every pot in which the target and the striker come off these sides of the frame."""
        found = []
        coin: cython.int
        pocket: cython.int
        spot: cython.int
        for coin in range(self.targets):
            for pocket in range(4):
                if self._plan_coin(coin, pocket, coin_side):
                    for spot in range(EVEN_SPOTS + 1):
                        if self._plan_striker(coin, spot, striker_side, 0):
                            found.append(self._line(coin))
        return found

    def best_leeways(self) -> list[float]:
        """For each target, the leeway of its easiest direct pot, or 0 if it has none."""
        coin: cython.int
        with cython.nogil:
            for coin in range(self.targets):
                self.best[coin] = self._best_leeway(coin)
        return [self.best[coin] for coin in range(self.targets)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _best_leeway(self, coin: cython.int) -> cython.double:
        best: cython.double = 0
        pocket: cython.int
        spot: cython.int
        for pocket in range(4):
            if self._plan_coin(coin, pocket, DIRECT):
                for spot in range(EVEN_SPOTS, -1, -1):
                    if self._plan_striker(coin, spot, DIRECT, best):
                        best = self.leeway
        return best

    def _line(self, coin: cython.int) -> Line:
        approach = self.striker.before + self.striker.after
        run = self.coin.before + self.coin.after
        heading = self.striker.out_x, self.striker.out_y
        return coin, self.spot, *heading, self.speed, self.cosine, approach, run, self.leeway

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _plan_coin(self, coin: cython.int, pocket: cython.int, side: cython.int) -> cython.bint:
        x: cython.double = self.pocket_offset if pocket & 1 else -self.pocket_offset
        y: cython.double = self.pocket_offset if pocket & 2 else -self.pocket_offset
        if side != DIRECT and x * _normal_x(side) + y * _normal_y(side) > 0:
            return False  # Off the pocket's own side of the frame is the direct pot over again.
        if not self.coin.plan(self.x[coin], self.y[coin], x, y, side):
            return False
        contact: cython.double = self.coin.radius + self.striker.radius
        self.contact_x = self.x[coin] - contact * self.coin.out_x
        self.contact_y = self.y[coin] - contact * self.coin.out_y
        if max(abs(self.contact_x), abs(self.contact_y)) > self.striker.room:
            return False
        return self._is_clear(self.coin, coin, False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _plan_striker(
        self, coin: cython.int, spot: cython.int, side: cython.int, to_beat: cython.double
    ) -> cython.bint:
        """Whether the coin's planned pot is on from this spot, with more leeway than `to_beat`."""
        if spot < EVEN_SPOTS:
            self.spot = self.reach * (2.0 * spot / (EVEN_SPOTS - 1) - 1)
        elif side == DIRECT and self.coin.out_y != 0:
            back: cython.double = (self.y[coin] + self.baseline) / self.coin.out_y
            self.spot = self.x[coin] - back * self.coin.out_x
        else:
            return False
        if abs(self.spot) > self.reach:
            return False
        if not self.striker.plan(self.spot, -self.baseline, self.contact_x, self.contact_y, side):
            return False
        self.cosine = self.striker.in_x * self.coin.out_x + self.striker.in_y * self.coin.out_y
        if self.cosine < self.least_cosine:
            return False
        # An error of aim moves the point of contact, and that turns the coin by much more.
        lever: cython.double = (self.coin.radius + self.striker.radius) * self.cosine
        mouth: cython.double = self.pocket_radius / (self.coin.before + self.coin.after)
        self.leeway = mouth * lever / (lever + self.striker.before + self.striker.after)
        if self.leeway <= to_beat:
            return False
        blow: cython.double = self.coin.speed_to_arrive_with(0) / (self.transfer * self.cosine)
        self.speed = self.striker.speed_to_arrive_with(blow)
        return (
            self.speed <= self.full_power
            and self._is_clear(self.striker, coin, side != DIRECT)
            and self._spot_is_free()
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_clear(self, route: Route, coin: cython.int, must_pass_coin: cython.bint) -> cython.bint:
        """Of the other coins, and of this one too if the route has to pass it before turning."""
        i: cython.int
        for i in range(self.count):
            if i != coin and route.touches(self.x[i], self.y[i], self.coin.radius, True):
                return False
            first_leg_counts: cython.bint = route.before > 0 and (i != coin or must_pass_coin)
            if first_leg_counts and route.touches(self.x[i], self.y[i], self.coin.radius, False):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _spot_is_free(self) -> cython.bint:
        clearance: cython.double = self.coin.radius + self.striker.radius + ROUNDING
        i: cython.int
        for i in range(self.count):
            dx: cython.double = self.x[i] - self.spot
            dy: cython.double = self.y[i] + self.baseline
            if dx * dx + dy * dy < clearance * clearance:
                return False
        return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _length(x: cython.double, y: cython.double) -> cython.double:
    return sqrt(x * x + y * y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _normal_x(side: cython.int) -> cython.double:
    return (side == 0) - (side == 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _normal_y(side: cython.int) -> cython.double:
    return (side == 1) - (side == 3)
