"""Sliding discs, simulated from one event to the next.

Only +, -, *, / and sqrt are used. IEEE 754 fixes their results, so every machine agrees to the
bit, compiled or not.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.libc.math import sqrt

from emptyseat.builtin.carrom.physics.measures import Physics, Point

if not cython.compiled:  # Compiled, they are the C arrays of table_kernel.pxd.
    Doubles = list[float]
    Ints = list[int]

MAX_DISCS = cython.declare(cython.int, 20)
MAX_EVENTS = cython.declare(cython.int, 2000)  # A hard break takes under a fifth of these.
MAX_ADVANCES = cython.declare(cython.int, 64)  # Even a graze halves the way left with each.
NEVER = cython.declare(cython.double, 1e30)
TOUCH = cython.declare(cython.double, 1e-9)  # Discs this close, in cm, are in contact.
CREEP = cython.declare(cython.double, 1e-12)  # The speed of a disc that is just about to stop.
# Discs that collide part at this many cm/s or more. Without it, they could chatter for ever.
LEAST_PARTING = cython.declare(cython.double, 0.1)

# What can happen to a disc next. A number from 0 up is the disc that it hits.
NOTHING = cython.declare(cython.int, -1)
STOP = cython.declare(cython.int, -2)
POCKET = cython.declare(cython.int, -3)
SIDE_FRAME = cython.declare(cython.int, -4)
END_FRAME = cython.declare(cython.int, -5)

Waypoint = tuple[float, int, str, float, float, float, float]
"""A time, a disc, what happened to it, where, and the velocity that it leaves with."""


@cython.final
@cython.cclass
class CarromTable:
    """Coins at rest, on which one thread may try any number of strokes.

    Discs are numbered as the coins were given, and the striker comes last.
    """

    deceleration: cython.double
    half_surface: cython.double
    pocket_offset: cython.double
    pocket_radius: cython.double
    disc_restitution: cython.double
    frame_restitution: cython.double
    tower: cython.bint
    striker: cython.int
    home_x: Doubles
    home_y: Doubles
    radius: Doubles
    mass: Doubles

    now: cython.double
    events: cython.int
    dropped: cython.int  # A bit for each disc.
    toppled: cython.bint
    x: Doubles
    y: Doubles
    ux: Doubles  # With uy, the unit vector along which the disc slides.
    uy: Doubles
    speed: Doubles
    fate: Ints  # What happens to the disc next, if nothing gets in first,
    due: Doubles  # and when.

    def __init__(self, physics: Physics, coins: Sequence[Point], tower: bool) -> None:
        """With `tower`, a stroke is cut short at its first contact."""
        if len(coins) >= MAX_DISCS:
            raise ValueError("there are more coins than a board has")
        if not cython.compiled:
            self.home_x, self.home_y, self.radius, self.mass = _arrays(4)
            self.x, self.y, self.ux, self.uy, self.speed, self.due = _arrays(6)
            self.fate = [NOTHING] * MAX_DISCS
        self.deceleration = physics.deceleration
        self.half_surface = physics.surface / 2
        self.pocket_offset = physics.pocket_offset
        self.pocket_radius = physics.pocket_radius
        self.disc_restitution = physics.disc_restitution
        self.frame_restitution = physics.frame_restitution
        self.tower = tower
        self.striker = len(coins)
        i: cython.int
        for i in range(self.striker):
            self.home_x[i], self.home_y[i] = coins[i]
            self.radius[i], self.mass[i] = physics.coin_radius, physics.coin_mass
        self.radius[self.striker] = physics.striker_radius
        self.mass[self.striker] = physics.striker_mass

    def launch(self, striker: Sequence[float], coin_velocities: Sequence[Point]) -> None:
        """Put the coins back, and set off the striker from its x, y, vx and vy."""
        if len(coin_velocities) > self.striker:
            raise ValueError("there are more velocities than coins")
        self.now, self.events, self.dropped, self.toppled = 0.0, 0, 0, False
        self.home_x[self.striker], self.home_y[self.striker], vx, vy = striker
        i: cython.int
        for i in range(self.striker + 1):
            self.x[i], self.y[i] = self.home_x[i], self.home_y[i]
            self._set_velocity(i, 0, 0)
            self.fate[i], self.due[i] = NOTHING, NEVER
        self._set_velocity(self.striker, vx, vy)
        for i, (vx, vy) in enumerate(coin_velocities):
            self._set_velocity(i, vx, vy)
        self._foresee_again((1 << len(coin_velocities)) - 1 | 1 << self.striker)

    def run(self) -> int:
        """Play the stroke out. Returns a bit for each disc that dropped."""
        i: cython.int
        with cython.nogil:
            while (i := self._next_disc()) != NOTHING:
                self._play_event(i)
        return self.dropped

    def trace(self) -> list[Waypoint]:
        """Play the stroke out, noting every change in a disc's motion."""
        discs = range(self.striker + 1)
        path = [self._waypoint(i, "start") for i in discs if self.speed[i] > 0]
        while (disc := self._next_disc()) != NOTHING:
            fate = self.fate[disc]
            self._play_event(disc)
            if fate >= 0:
                path += [self._waypoint(disc, "hit"), self._waypoint(fate, "hit")]
            else:
                kind = "stop" if fate == STOP else "pocket" if fate == POCKET else "frame"
                path.append(self._waypoint(disc, kind))
        if not self.toppled:  # Only the limit on events leaves a disc moving.
            for disc in [i for i in discs if self.speed[i] > 0]:
                self._set_velocity(disc, 0, 0)
                path.append(self._waypoint(disc, "stop"))
        return path

    def left(self, first: cython.int, end: cython.int) -> tuple[Point, ...]:
        """Where the coins of this range lie, less those that dropped."""
        coins = []
        i: cython.int
        for i in range(max(first, 0), min(end, self.striker)):
            if self._on_board(i):
                coins.append((self.x[i], self.y[i]))
        return tuple(coins)

    def impact(self) -> tuple[float, float, float, float] | None:
        """The striker's x, y, vx and vy as it met the tower, if it did."""
        return self._waypoint(self.striker, "hit")[3:] if self.toppled else None

    def _waypoint(self, i: cython.int, kind: str) -> Waypoint:
        vx, vy = self.speed[i] * self.ux[i], self.speed[i] * self.uy[i]
        return self.now, i, kind, self.x[i], self.y[i], vx, vy

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _on_board(self, i: cython.int) -> cython.bint:
        return not self.dropped >> i & 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set_velocity(self, i: cython.int, vx: cython.double, vy: cython.double) -> cython.void:
        speed: cython.double = sqrt(vx * vx + vy * vy)
        if speed > 0:
            self.speed[i], self.ux[i], self.uy[i] = speed, vx / speed, vy / speed
        else:
            self.speed[i], self.ux[i], self.uy[i] = 0.0, 0.0, 0.0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _next_disc(self) -> cython.int:
        """The disc whose event comes first, or NOTHING when the stroke is over."""
        first: cython.int = NOTHING
        soonest: cython.double = NEVER
        i: cython.int
        if self.toppled or self.events >= MAX_EVENTS:
            return NOTHING
        for i in range(self.striker + 1):
            if self.due[i] < soonest:
                first, soonest = i, self.due[i]
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _play_event(self, i: cython.int) -> cython.void:
        fate: cython.int = self.fate[i]
        vx: cython.double
        vy: cython.double
        self.events += 1
        self._slide_until(self.due[i])
        vx, vy = self.speed[i] * self.ux[i], self.speed[i] * self.uy[i]
        if fate == SIDE_FRAME:
            self._set_velocity(i, -self.frame_restitution * vx, vy)
        elif fate == END_FRAME:
            self._set_velocity(i, vx, -self.frame_restitution * vy)
        elif fate in (STOP, POCKET):
            self._set_velocity(i, 0, 0)
            if fate == POCKET:
                self.dropped |= 1 << i
        elif self.tower:
            self.toppled = True
        else:
            self._collide(i, fate)
        self._foresee_again(1 << i | (1 << fate if fate >= 0 else 0))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _slide_until(self, time: cython.double) -> cython.void:
        elapsed: cython.double = time - self.now
        slowing: cython.double = self.deceleration * elapsed
        travel: cython.double
        i: cython.int
        for i in range(self.striker + 1):
            if self.speed[i] > 0:
                travel = (self.speed[i] - slowing / 2) * elapsed
                self.x[i] += travel * self.ux[i]
                self.y[i] += travel * self.uy[i]
                self.speed[i] = max(self.speed[i] - slowing, CREEP)
        self.now = time

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _collide(self, i: cython.int, j: cython.int) -> cython.void:
        dx: cython.double = self.x[j] - self.x[i]
        dy: cython.double = self.y[j] - self.y[i]
        apart: cython.double = sqrt(dx * dx + dy * dy)
        if apart > self.radius[i] + self.radius[j] + 2 * TOUCH:
            return  # `_meeting` ran out of advances, and takes it up again from here.
        nx: cython.double = dx / apart
        ny: cython.double = dy / apart
        ivx: cython.double = self.speed[i] * self.ux[i]
        ivy: cython.double = self.speed[i] * self.uy[i]
        jvx: cython.double = self.speed[j] * self.ux[j]
        jvy: cython.double = self.speed[j] * self.uy[j]
        closing: cython.double = (ivx - jvx) * nx + (ivy - jvy) * ny
        parting: cython.double = max(self.disc_restitution * closing, 2 * LEAST_PARTING)
        change: cython.double = (closing + parting) / (self.mass[i] + self.mass[j])
        energy: cython.double = self._energy(i) + self._energy(j)
        self._set_velocity(i, ivx - change * self.mass[j] * nx, ivy - change * self.mass[j] * ny)
        self._set_velocity(j, jvx + change * self.mass[i] * nx, jvy + change * self.mass[i] * ny)
        if parting > closing:
            self._repay(i, j, energy)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _repay(self, i: cython.int, j: cython.int, energy: cython.double) -> cython.void:
        """Slow a pair that was pushed apart back to the energy that it came with.

        It was given twice the least parting speed. If it can't afford half of that, it stops.
        """
        scale: cython.double = sqrt(energy / (self._energy(i) + self._energy(j)))
        if scale < 0.5:
            scale = 0.0
        self._set_velocity(
            i, scale * self.speed[i] * self.ux[i], scale * self.speed[i] * self.uy[i]
        )
        self._set_velocity(
            j, scale * self.speed[j] * self.ux[j], scale * self.speed[j] * self.uy[j]
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _energy(self, i: cython.int) -> cython.double:
        return self.mass[i] * self.speed[i] * self.speed[i] / 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _foresee_again(self, changed: cython.int) -> cython.void:
        """Find new fates for these discs, and for those that were going to hit them."""
        stale: cython.int = changed
        i: cython.int
        for i in range(self.striker + 1):
            if self.fate[i] >= 0 and changed >> self.fate[i] & 1:
                stale |= 1 << i
        for i in range(self.striker + 1):
            if stale >> i & 1:
                stale ^= 1 << i
                self.fate[i], self.due[i] = NOTHING, NEVER
                if self.speed[i] > 0:
                    self._foresee_still_things(i)
                if self._on_board(i):
                    self._foresee_moving_discs(i, stale)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _foresee_still_things(self, i: cython.int) -> cython.void:
        """A disc slides straight, so the frame, pockets and resting discs are ray tests."""
        speed: cython.double = self.speed[i]
        reach: cython.double = speed * speed / (2 * self.deceleration)
        room: cython.double = self.half_surface - self.radius[i]
        fate: cython.int = STOP
        way: cython.double
        j: cython.int
        if (way := _way_to_frame(self.x[i], self.ux[i], room)) < reach:
            fate, reach = SIDE_FRAME, way
        if (way := _way_to_frame(self.y[i], self.uy[i], room)) < reach:
            fate, reach = END_FRAME, way
        if (way := self._way_to_pocket(i)) < reach:
            fate, reach = POCKET, way
        for j in range(self.striker + 1):
            if self.speed[j] == 0 and self._on_board(j):
                way = self._way_to_circle(i, self.x[j], self.y[j], self.radius[i] + self.radius[j])
                if way < reach:
                    fate, reach = j, way
        arrival: cython.double = 0
        if fate != STOP:
            arrival = sqrt(max(speed * speed - 2 * self.deceleration * reach, 0.0))
        self.fate[i], self.due[i] = fate, self.now + 2 * reach / (speed + arrival)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _way_to_pocket(self, i: cython.int) -> cython.double:
        way: cython.double = NEVER
        corner: cython.int
        for corner in range(4):
            x: cython.double = self.pocket_offset if corner & 1 else -self.pocket_offset
            y: cython.double = self.pocket_offset if corner & 2 else -self.pocket_offset
            way = min(way, self._way_to_circle(i, x, y, self.pocket_radius))
        return way

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _way_to_circle(
        self, i: cython.int, x: cython.double, y: cython.double, radius: cython.double
    ) -> cython.double:
        """How far the disc slides before its centre enters this circle."""
        along: cython.double = (x - self.x[i]) * self.ux[i] + (y - self.y[i]) * self.uy[i]
        aside: cython.double = (x - self.x[i]) * self.uy[i] - (y - self.y[i]) * self.ux[i]
        if abs(aside) >= radius or along <= 0:
            return NEVER
        return max(along - sqrt(radius * radius - aside * aside), 0.0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _foresee_moving_discs(self, i: cython.int, stale: cython.int) -> cython.void:
        """Stale discs are left out, as each will look at this one when its own turn comes."""
        j: cython.int
        for j in range(self.striker + 1):
            if self.speed[j] > 0 and j != i and not stale >> j & 1:
                wait: cython.double = self._meeting(i, j, min(self.due[i], self.due[j]) - self.now)
                if wait < NEVER:
                    self.fate[i], self.due[i] = j, self.now + wait

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _meeting(self, i: cython.int, j: cython.int, horizon: cython.double) -> cython.double:
        """How long until two discs collide, if they do before the horizon.

        Their motion along the line of centres never overstates the gap. So advancing to the
        moment that it closes the gap, again and again, converges and can't tunnel.
        """
        contact: cython.double = self.radius[i] + self.radius[j]
        dx: cython.double = self.x[j] - self.x[i]
        dy: cython.double = self.y[j] - self.y[i]
        within: cython.double = contact + TOUCH + (self.speed[i] + self.speed[j]) * horizon
        if dx * dx + dy * dy > within * within:
            return NEVER
        vx: cython.double = self.speed[j] * self.ux[j] - self.speed[i] * self.ux[i]
        vy: cython.double = self.speed[j] * self.uy[j] - self.speed[i] * self.uy[i]
        ax: cython.double = self.deceleration * (self.ux[i] - self.ux[j])
        ay: cython.double = self.deceleration * (self.uy[i] - self.uy[j])
        t: cython.double = 0
        _: cython.int
        for _ in range(MAX_ADVANCES):
            x: cython.double = dx + (vx + ax * t / 2) * t
            y: cython.double = dy + (vy + ay * t / 2) * t
            apart: cython.double = sqrt(x * x + y * y)
            opening: cython.double = ((vx + ax * t) * x + (vy + ay * t) * y) / apart
            bend: cython.double = (ax * x + ay * y) / apart
            pressed: cython.bint = opening < 0 or (bend < 0 and opening < LEAST_PARTING / 2)
            if pressed and apart - contact <= TOUCH:
                break
            t += _time_to_close(max(apart - contact, 0.0), opening, bend)
            if not t < horizon:
                return NEVER
        return t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _way_to_frame(
    place: cython.double, heading: cython.double, room: cython.double
) -> cython.double:
    if heading == 0:
        return NEVER
    return max(((room if heading > 0 else -room) - place) / heading, 0.0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _time_to_close(
    gap: cython.double, opening: cython.double, bend: cython.double
) -> cython.double:
    """The first root of gap + opening * t + bend * t**2 / 2, in forms that lose no digits."""
    discriminant: cython.double = opening * opening - 2 * bend * gap
    if discriminant < 0:
        return NEVER
    if opening < 0:
        return 2 * gap / (sqrt(discriminant) - opening)
    if bend < 0:
        return (sqrt(discriminant) + opening) / -bend
    return NEVER


def _arrays(count: int) -> list[list[float]]:
    return [[0.0] * MAX_DISCS for _ in range(count)]
