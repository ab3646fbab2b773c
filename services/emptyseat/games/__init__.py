"""What a game is, and records of its matches. docs/adding-a-game.md says how to write one."""

from emptyseat.errors import BadInput, BadView, IllegalMove, UnreadableMove
from emptyseat.games.game import Chance, Deal, Event, Game, Options, State, View
from emptyseat.games.record import Record, read_record
from emptyseat.games.registry import find_game, game_names
from emptyseat.games.replay import replay

__all__ = [
    "BadInput",
    "BadView",
    "Chance",
    "Deal",
    "Event",
    "Game",
    "IllegalMove",
    "Options",
    "Record",
    "State",
    "UnreadableMove",
    "View",
    "find_game",
    "game_names",
    "read_record",
    "replay",
]
