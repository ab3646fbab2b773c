"""Every registered game at every number of seats. Each game's own tests add its options."""

import pytest

from emptyseat.bots import bots_of
from emptyseat.games import find_game, game_names
from emptyseat.testing import CHECKS, Setup, check_bot

GAMES = [find_game(name) for name in game_names()]
SETUPS = [Setup(game, seats, matches=2) for game in GAMES for seats in game.seat_counts]
BOTS = [bot for game in GAMES for bot in bots_of(game.name).values()]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_game_conforms(setup, check):
    check(setup)


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: f"{bot.game}-{bot.level}")
def test_the_bot_conforms(bot):
    game = find_game(bot.game)
    for seats in game.seat_counts:
        check_bot(bot, Setup(game, seats, matches=1))
