"""Games by name. Ours load on first use, so that a worker holds only the game it plays."""

import pkgutil
import re
from functools import cache
from importlib import import_module

from emptyseat.errors import unknown
from emptyseat.games.abilities import abilities_of
from emptyseat.games.game import AnyGame, Game
from emptyseat.games.plugins import load_plugins

# Names of games and levels go into subjects and metric labels as they are.
NAME = re.compile(r"[a-z][a-z0-9-]{0,31}")


def game_names() -> list[str]:
    return [*built_in_games(), *_plugged_in()]


@cache
def built_in_games() -> list[str]:
    """The folders of `builtin/`, none of which is imported to find out."""
    return [each.name for each in pkgutil.iter_modules(import_module("emptyseat.builtin").__path__)]


@cache
def find_game(name: str) -> AnyGame:
    if name in built_in_games():
        game: AnyGame = import_module(f"emptyseat.builtin.{name}").GAME
        return game
    if name not in _plugged_in():
        raise unknown("game", name, game_names())
    return _plugged_in()[name]


def check_name(name: str) -> None:
    if not NAME.fullmatch(name) or name == "all":
        raise ValueError(f"the name {name!r} must match {NAME.pattern}, and can't be 'all'")


@cache
def _plugged_in() -> dict[str, AnyGame]:
    games: dict[str, AnyGame] = {}

    def register(game: object) -> None:
        if not isinstance(game, Game):
            raise TypeError("it is not an instance of emptyseat.games.Game")
        check_name(game.name)
        if game.name in games or game.name in built_in_games():
            raise ValueError(f"the name {game.name!r} is in use")
        # A game that can't set its usual table would spoil every list of games.
        game.read_dealing(game.read_seats(game.usual_seats), game.read_options({}))
        abilities_of(game)
        games[game.name] = game

    load_plugins("emptyseat.games", register)
    return games
