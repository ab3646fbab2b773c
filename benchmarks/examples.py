"""The example games and their trained bots. They are packages that needn't be installed."""

import sys
from functools import cache
from pathlib import Path

from emptyseat.bots import Bot
from emptyseat.bots.learned.levels import find_weights, learned_bots
from emptyseat.games.game import AnyGame

sys.path += map(str, Path(__file__).parents[1].glob("examples/*"))
from gin_rummy.game import GAME as GIN
from hearts.game import GAME as HEARTS
from ludo.game import GAME as LUDO
from spades.game import GAME as SPADES

EXAMPLES = {game.name: game for game in (HEARTS, SPADES, GIN, LUDO)}


@cache
def trained(game: AnyGame) -> dict[str, Bot]:
    return {bot.level: bot for bot in learned_bots(game, find_weights(game))}
