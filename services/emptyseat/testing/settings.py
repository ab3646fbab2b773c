"""Ways to set a game's table: each of its options alone, and seeded mixes of them."""

import random
from collections.abc import Iterator
from typing import Any

from msgspec import inspect

from emptyseat.errors import BadInput
from emptyseat.games.game import AnyGame
from emptyseat.testing.playthrough import new_match

Setting = tuple[int, dict[str, Any]]
"""Seats and options."""


def single_settings(game: AnyGame) -> list[Setting]:
    """Each number of seats with the usual options, and with each other choice of one option."""
    every = [(seats, each) for each in ({}, *other_options(game)) for seats in game.seat_counts]
    return [setting for setting in every if _can_be_set(game, setting)]


def mixed_settings(game: AnyGame, most: int, seed: int = 0) -> list[Setting]:
    """Different settings that each change several options at once."""
    chance, changes = random.Random(seed), list(other_options(game))
    mixes: list[Setting] = []
    for _ in range(20 * most):  # A game with few options has few mixes to find.
        drawn = (change for change in changes if chance.random() < 0.5)
        options = {name: value for change in drawn for name, value in change.items()}
        setting = chance.choice(game.seat_counts), options
        if len(options) > 1 and setting not in mixes and _can_be_set(game, setting):
            mixes.append(setting)
    return mixes[:most]


def other_options(game: AnyGame) -> Iterator[dict[str, Any]]:
    """Each way to change one option that has only a few values."""
    described, usual = inspect.type_info(game.options_type), game.read_options({})
    assert isinstance(described, inspect.StructType)
    for field in described.fields:
        name, default = field.name, getattr(usual, field.name)
        if isinstance(field.type, inspect.BoolType):
            yield {name: not default}
        elif isinstance(field.type, inspect.LiteralType):
            yield from ({name: each} for each in field.type.values if each != default)


def _can_be_set(game: AnyGame, setting: Setting) -> bool:
    try:
        new_match(game, *setting)
    except BadInput:
        return False
    return True
