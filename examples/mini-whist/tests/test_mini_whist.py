import pytest
from mini_whist.bots import BOTS
from mini_whist.game import GAME
from mini_whist.view import PACK, WhistOptions

from emptyseat.games import IllegalMove
from emptyseat.testing import CHECKS, Setup, check_bot

SETUPS = [Setup(GAME, seats) for seats in GAME.seat_counts] + [Setup(GAME, 4, {"cards": 7})]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_game_conforms(setup, check):
    check(setup)


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.level)
def test_the_bot_conforms(bot):
    check_bot(bot, Setup(GAME, 3))


def test_a_seat_must_follow_suit_and_the_highest_card_of_that_suit_leads_next():
    table = GAME.start(2, WhistOptions(cards=2))
    table.shuffled([PACK.index[card] for card in ("9H", "KH", "7C", "AS")])
    table.play("9H")
    with pytest.raises(IllegalMove, match="follow suit"):
        table.play("AS")
    table.play("KH")
    assert (table.to_move, table.view(0).taken) == (1, (0, 1))
