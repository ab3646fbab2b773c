"""Bots by game and level."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from emptyseat.bots.bot import Bot
from emptyseat.bots.free import can_sample, free_bots
from emptyseat.bots.learned.levels import find_weights, learned_bots
from emptyseat.bots.rated import rating_in
from emptyseat.errors import unknown
from emptyseat.games.game import AnyGame
from emptyseat.games.plugins import load_plugins
from emptyseat.games.registry import built_in_games, check_name, find_game

BOTS_GROUP = "emptyseat.bots"
"""The entry points under which other packages offer bots."""


@cache
def bots_of(game: str) -> dict[str, Bot]:
    """A game's bots by level: ours from the weakest up, then `rated`, then other packages'.

    Bots that were written for the game replace trained ones of the same level, and those replace
    the free ones.
    """
    rules = find_game(game)
    untrained = untrained_bots(rules)
    if (path := find_weights(rules)) is None:
        return untrained
    return untrained | {bot.level: bot for bot in learned_bots(rules, path)} | written_bots(game)


def untrained_bots(game: AnyGame) -> dict[str, Bot]:
    """Its written bots, after the free ones if it has no others or can sample a state."""
    written = written_bots(game.name)
    if written and not can_sample(game):
        return written
    return {bot.level: bot for bot in free_bots(game)} | written


def written_bots(game: str) -> dict[str, Bot]:
    return _built_in(game) | {bot.level: bot for bot in _plugged_in() if bot.game == game}


def find_bot(game: str, name: str) -> tuple[Bot, str | None]:
    """The bot and the character that a name such as `hard` or `hard:vikram` stands for.

    The character of `rated:1350` is its rating, as text.
    """
    level, character = split_name(name)
    # No plug-in replaces a built-in level, so one can build on it before the plug-ins are loaded.
    bot = _built_in(game).get(level) or bots_of(game).get(level)
    if bot is None:
        raise unknown(f"{game} level", level, bots_of(game))
    bot.check_character(character)
    return bot, character


def usual_name(name: str) -> str:
    """What players see a bot called by default: `Hard bot`, `1350-rated bot` or `Vikram`."""
    level, character = split_name(name)
    if character and (rating := rating_in(name)):
        level, character = f"{rating}-{level}", split_name(character)[1]
    return (character or f"{level} bot").capitalize()


def split_name(name: str) -> tuple[str, str | None]:
    level, colon, character = name.partition(":")
    return level, character if colon else None


def is_plugged_in(bot: Bot) -> bool:
    """Whether another package offered it. The free bots of a plug-in's game are ours."""
    return bot in _plugged_in()


@cache
def _built_in(game: str) -> dict[str, Bot]:
    if game not in built_in_games():
        return {}
    return {bot.level: bot for bot in import_module(f"emptyseat.builtin.{game}.bots").BOTS}


@cache
def _plugged_in() -> list[Bot]:
    bots: list[Bot] = []

    def register(offered: object) -> None:
        new: list[Any] = list(offered) if isinstance(offered, Iterable) else [offered]
        taken = {(bot.game, bot.level) for bot in bots}
        for bot in new:
            if not isinstance(bot, Bot):
                raise TypeError("it is not an emptyseat.bots.Bot, or a list of them")
            find_game(bot.game)
            check_name(bot.level)
            if (bot.game, bot.level) in taken or bot.level in _built_in(bot.game):
                raise ValueError(f"the {bot.game} level {bot.level!r} is in use")
            taken.add((bot.game, bot.level))
        bots.extend(new)

    load_plugins(BOTS_GROUP, register)
    bots_of.cache_clear()  # A plug-in that called it got an answer without any plug-ins.
    return bots
