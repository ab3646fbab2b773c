"""Stage one: the shots that are there to be played."""

from collections.abc import Iterator, Sequence
from math import acos, atan2, cos, degrees, radians
from statistics import fmean

from emptyseat.builtin.carrom.bots.aim_kernel import Aimer
from emptyseat.builtin.carrom.bots.players import Character
from emptyseat.builtin.carrom.bots.shot import Kind, Shot
from emptyseat.builtin.carrom.bots.turn import Turn
from emptyseat.builtin.carrom.physics.measures import Point
from emptyseat.builtin.carrom.stroke import nearest_free_spot

FIRM = 1.25
"""A pot is tried at the least speed that drops it, and at this many times that."""
_DIRECT = -1
_SIDES_OF_THE_FRAME: dict[Kind, list[tuple[int, int]]] = {
    "pot": [(_DIRECT, _DIRECT)],
    "bank": [(side, _DIRECT) for side in range(4)],
    "rebound": [(_DIRECT, side) for side in range(4)],
}
_SCATTER_SPOTS = 5
_SCATTER_POWERS = (0.85, 0.6)
_BREAK_SPOTS = 7
_BREAK_AIMS = (0.0, -0.8, 0.8)
"""In cm to the right of the tower's centre."""


def aimer_for(turn: Turn, character: Character) -> Aimer:
    return Aimer(turn.physics, cos(radians(character.widest_cut)))


def pots(turn: Turn, character: Character) -> list[Shot]:
    """The firmer of each pair comes first, and so wins a tie: it can't fall short."""
    return [
        shot._replace(speed=speed)
        for shot in softest_pots(turn, character, "pot")
        for pace in (FIRM, 1)
        if (speed := shot.speed * pace * character.speed) <= turn.physics.full_power
    ]


def softest_pots(turn: Turn, character: Character, kind: Kind) -> Iterator[Shot]:
    """Every clear pot of a kind, at the least speed that takes the coin to the pocket's centre."""
    aimer, targets = aimer_for(turn, character), turn.targets(turn.board, turn.side)
    aimer.lay(targets, turn.board.discs(), 0)
    for sides in _SIDES_OF_THE_FRAME[kind]:
        for target, spot, dx, dy, speed, cosine, approach, run, leeway in aimer.lines(*sides):
            aim, cut = degrees(atan2(dx, dy)), degrees(acos(min(cosine, 1)))
            yield Shot(kind, spot, aim, speed, targets[target], cut, approach, run, degrees(leeway))


def scatters(turn: Turn, character: Character) -> list[Shot]:
    """Hard strokes at the centroid of what is left."""
    xs, ys = zip(*turn.targets(turn.board, turn.side), strict=True)
    centroid, full_power = (fmean(xs), fmean(ys)), turn.physics.full_power
    return [
        aimed_at(turn, "scatter", spot, centroid, min(power * character.speed, 1) * full_power)
        for spot in free_spots(turn, _SCATTER_SPOTS)
        for power in _SCATTER_POWERS
    ]


def tower_breaks(turn: Turn, power: float) -> list[Shot]:
    return [
        aimed_at(turn, "break", spot, (aim, 0), power * turn.physics.full_power)
        for spot in free_spots(turn, _BREAK_SPOTS)
        for aim in _BREAK_AIMS
    ]


def aimed_at(turn: Turn, kind: Kind, spot: float, target: Point, speed: float) -> Shot:
    angle = atan2(target[0] - spot, target[1] + turn.physics.baseline)
    return Shot(kind, spot, degrees(angle), speed)


def free_spots(turn: Turn, count: int) -> Sequence[float]:
    """Spots at equal steps along the baseline, each moved off any coin that is on it."""
    physics, discs = turn.physics, turn.board.discs()
    wanted = (physics.baseline_reach * (2 * step / (count - 1) - 1) for step in range(count))
    spots = (nearest_free_spot(x, physics, discs) for x in wanted)
    return sorted({spot for spot in spots if spot is not None})
