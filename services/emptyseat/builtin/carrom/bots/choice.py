"""Stage four: which of the tested shots to play, given the chance of making each."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from emptyseat.builtin.carrom.bots.hand import Hand
from emptyseat.builtin.carrom.bots.players import CarromLevel
from emptyseat.builtin.carrom.bots.shot import Shot
from emptyseat.builtin.carrom.bots.value import WIN

LOSING_THE_TURN = -1.0
"""On the scale of `value`: about the one coin that the other side then pots."""
_SCATTER_CHANCE = 0.25
"""How often a scatter is taken to go as it did in its test."""
_SURE_SITTER = 0.75
_MUCH_HIGHER = 1.0
"""A whole coin more in expected value."""


class Tested(NamedTuple):
    shot: Shot
    value: float
    value_of_a_miss: float
    keeps_turn: bool


class Option(NamedTuple):
    shot: Shot
    chance: float
    expected: float
    pots: bool
    """Whether it was meant to pot, and came off in its test."""
    wins: bool


def pot_chance(leeway: float, aim_error: float) -> float:
    """That a Gaussian error of aim stays within the leeway."""
    return math.erf(leeway / (aim_error * math.sqrt(2)))


def weigh(tested: Tested, level: CarromLevel) -> Option:
    shot, value, value_of_a_miss, keeps_turn = tested
    aim_error = Hand(level).spread(shot).aim
    chance = pot_chance(shot.leeway, aim_error) if shot.coin else _SCATTER_CHANCE
    made = value if keeps_turn else value + LOSING_THE_TURN
    missed = value_of_a_miss + LOSING_THE_TURN
    wins = value >= WIN
    pots = shot.coin is not None and (wins or (keeps_turn and made > missed))
    return Option(shot, chance, chance * made + (1 - chance) * missed, pots, wins)


def choose(ranked: Sequence[Option], level: CarromLevel) -> tuple[Option, str]:
    """The option to play, of these in order of expected value, and the rule that picks it."""
    best = ranked[0]
    if best.shot.coin is None and (pot := _pot_rather_than_scatter(ranked, level)):
        best = pot
    if best.wins:
        return best, "win_the_board"
    if sitter := _take_the_sitter(ranked, best):
        return sitter, "take_the_sitter"
    if best.shot.coin is None:
        return best, "scatter"
    return best, "best_pot" if best.pots else "least_harm"


def _pot_rather_than_scatter(ranked: Sequence[Option], level: CarromLevel) -> Option | None:
    if level.pots_from is None:
        return None
    return next((each for each in ranked if each.pots and each.chance >= level.pots_from), None)


def _take_the_sitter(ranked: Sequence[Option], best: Option) -> Option | None:
    sure = (each for each in ranked if each.pots and each.chance >= _SURE_SITTER)
    sitter = next((each for each in sure if each.shot.is_sitter), None)
    return sitter if sitter and best.expected - sitter.expected < _MUCH_HIGHER else None
