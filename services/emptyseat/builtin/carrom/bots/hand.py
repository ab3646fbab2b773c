"""The errors with which a chosen shot is played."""

import random
from typing import NamedTuple

from emptyseat.bots.bot import Ask, mix
from emptyseat.builtin.carrom.bots.players import CarromLevel
from emptyseat.builtin.carrom.bots.shot import NEAR_A_POCKET, Shot
from emptyseat.builtin.carrom.physics.measures import Physics
from emptyseat.builtin.carrom.stroke import Stroke

_FORM_EFFECT = 0.35
_AT_THE_POCKET = 0.5
"""The share of the error that is left for a coin right at a pocket."""
_LONG_POT = 60.0
"""In cm, striker and coin together. A human-like hand's error doubles over as much again."""


class Spread(NamedTuple):
    """Standard deviations: of the aim in degrees, and of the speed as a share of it."""

    aim: float
    power: float


class Hand(NamedTuple):
    level: CarromLevel
    form: float = 0.0
    humanlike: bool = False

    def spread(self, shot: Shot) -> Spread:
        nearness = min(shot.run / NEAR_A_POCKET, 1)
        scale = (_AT_THE_POCKET + (1 - _AT_THE_POCKET) * nearness) * (1 - _FORM_EFFECT * self.form)
        if self.humanlike and shot.coin:
            scale *= max((shot.approach + shot.run) / _LONG_POT, 1)
        return Spread(scale * self.level.aim_error, scale * self.level.power_error)


def shaken(shot: Shot, spread: Spread, slip: tuple[float, float], physics: Physics) -> Stroke:
    """The shot, off by so many standard deviations in aim and in power."""
    speed = min(max(shot.speed * (1 + slip[1] * spread.power), 0), physics.full_power)
    return Stroke.at_angle(shot.spot, shot.degrees + slip[0] * spread.aim, speed)


def play(shot: Shot, level: CarromLevel, ask: Ask, physics: Physics) -> str:
    # A stream of its own, so that no amount of thinking can foresee or change the slip.
    chance = random.Random(mix(ask.fresh_entropy()))
    spread = Hand(level, ask.form, ask.humanlike).spread(shot)
    return str(shaken(shot, spread, (chance.gauss(), chance.gauss()), physics))
