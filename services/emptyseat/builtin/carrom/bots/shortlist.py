"""Stage two: the few shots that are worth the simulator's time."""

import math
from collections import Counter
from collections.abc import Iterable

from emptyseat.builtin.carrom.bots.players import Character
from emptyseat.builtin.carrom.bots.shot import Shot
from emptyseat.builtin.carrom.physics.measures import Point

_HALVING_DISTANCE = 40.0
"""A striker or coin that travels this many cm halves a shot's ease."""
_SHOWY_CUT = 30.0
_POTS_A_SITTER = 4


def shortlist(pots: Iterable[Shot], count: int, character: Character) -> list[Shot]:
    """The easiest `count` pots, and then the easiest few of each coin beside a pocket."""
    ranked = sorted(pots, key=lambda shot: -ease(shot, character))
    listed = []
    sitters: Counter[Point | None] = Counter()
    for place, shot in enumerate(ranked):
        if place < count or (shot.is_sitter and sitters[shot.coin] < _POTS_A_SITTER):
            listed.append(shot)
            sitters[shot.coin] += shot.is_sitter
    return listed


def ease(shot: Shot, character: Character) -> float:
    """From 0 to about 1, falling with the cut and with both distances."""
    length = (1 + shot.approach / _HALVING_DISTANCE) * (1 + shot.run / _HALVING_DISTANCE)
    bonus = character.cut_bonus if shot.cut > _SHOWY_CUT else 0
    return (1 + bonus) * math.cos(math.radians(shot.cut)) / length
