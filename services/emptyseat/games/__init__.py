"""What a game is, and records of its matches. docs/adding-a-game.md says how to write one."""

from emptyseat.errors import BadInput, BadView, IllegalMove, UnreadableMove
from emptyseat.games.cards.checks import check_disjoint, check_legal, check_turns
from emptyseat.games.cards.pack import Pack, Play, deal_round
from emptyseat.games.cards.tricks import Knowledge, Ranking, walk_tricks
from emptyseat.games.cards.words import ENGLISH, CardWords
from emptyseat.games.chance import Dealing, Dice, Hands, Misdeal, Pick, Pile, Stock
from emptyseat.games.event_log import EventLog
from emptyseat.games.game import (
    NO_SEAT,
    Chance,
    Deal,
    Event,
    Game,
    Options,
    State,
    Verdict,
    View,
    against_the_mean,
)
from emptyseat.games.notation import Notation
from emptyseat.games.record import Record, read_record
from emptyseat.games.registry import find_game, game_names
from emptyseat.games.replay import replay

__all__ = [
    "ENGLISH",
    "NO_SEAT",
    "BadInput",
    "BadView",
    "CardWords",
    "Chance",
    "Deal",
    "Dealing",
    "Dice",
    "Event",
    "EventLog",
    "Game",
    "Hands",
    "IllegalMove",
    "Knowledge",
    "Misdeal",
    "Notation",
    "Options",
    "Pack",
    "Pick",
    "Pile",
    "Play",
    "Ranking",
    "Record",
    "State",
    "Stock",
    "UnreadableMove",
    "Verdict",
    "View",
    "against_the_mean",
    "check_disjoint",
    "check_legal",
    "check_turns",
    "deal_round",
    "find_game",
    "game_names",
    "read_record",
    "replay",
    "walk_tricks",
]
