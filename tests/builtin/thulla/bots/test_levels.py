import pytest
from msgspec.structs import replace

from emptyseat.bots import Ask, bots_of
from emptyseat.bots.bot import LEVELS
from emptyseat.games import find_game
from emptyseat.testing import Setup, check_bot
from tests.builtin.thulla.tables import thulla
from tests.strength import assert_more_often, one_among

GAME = find_game("thulla")
BOTS = bots_of("thulla")


def choice(level, table):
    decision = BOTS[level].choose(table.view, Ask())
    return decision.move, decision.reason


def moves_over_many_turns(level, view):
    return {BOTS[level].choose(view, Ask(turn=turn)).move for turn in range(40)}


def test_only_the_levels_that_search_need_time_to_think():
    assert [(level, bot.budget_ms) for level, bot in BOTS.items()] == [
        ("easy", 0),
        ("medium", 0),
        ("hard", 0),
        ("expert", 10),
        ("master", 10),
        ("rated", 10),
    ]


@pytest.mark.parametrize("level", [*LEVELS, "master"])
def test_every_level_accepts_a_call(level):
    table = thulla("AS 4H", "2S 7D", "3S 8C", after="AS 2S 3S call")
    assert choice(level, table) == ("accept", "accept_the_call")


@pytest.mark.parametrize("level", LEVELS)
def test_after_50_pick_ups_in_a_row_every_level_plays_any_card(level):
    view = thulla("AS 4H KH 2C", "2S 7H", "3S 8C", after="AS 2S 3S").view
    assert moves_over_many_turns(level, replace(view, pickups=50)) == {"2C", "4H", "KH"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_until_then_a_steady_level_is_steady(level):
    view = thulla("AS 4H KH 2C", "2S 7H", "3S 8C", after="AS 2S 3S").view
    assert len(moves_over_many_turns(level, replace(view, pickups=49))) == 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [2, 5])
def test_every_level_plays_with_draws(level, seats):
    check_bot(BOTS[level], Setup(GAME, seats, {"empty_lead": "draw"}, matches=1))


def test_medium_leads_the_top_card_of_the_suit_with_most_unseen():
    table = thulla("AS 4H 9H KC", "2S 2H 3H 2C", after="AS 2S")
    assert choice("medium", table) == ("9H", "lead_the_most_unseen_suit")


def test_medium_breaks_a_tie_of_suits_from_clubs_up():
    assert choice("medium", thulla("AS 9H 4D", "2S 2H 2D", after="AS 2S"))[0] == "4D"


def test_medium_avoids_a_suit_in_which_an_opponent_is_known_void():
    table = thulla("AS KS 4H", "2D 2H", "2S 3S 4S", after="AS 2D 2S")
    assert choice("medium", table)[0] == "4H"


def test_medium_follows_low_and_throws_high():
    following = thulla("AS 9H", "2S 3H KH", after="AS 2S 9H")
    throwing = thulla("AS 9H", "2S KC 3D QS", after="AS 2S 9H")
    assert choice("medium", following) == ("3H", "follow_low")
    assert choice("medium", throwing) == ("KC", "throw_high")


def test_hard_ducks_with_its_highest_safe_card_ahead_of_a_void():
    table = thulla("AS 9S 2C", "2S 3S 8S KS", "2D 3D", after="AS 2S 2D 9S")
    assert choice("hard", table) == ("8S", "take_the_least_risk")


def test_hard_throws_the_card_that_beats_most_of_its_suit_not_the_highest():
    table = thulla("AS 9H 2C 3C AD", "2S 5C KD", after="AS 2S 9H")
    assert choice("hard", table) == ("5C", "throw_the_most_dangerous_card")


def test_hard_calls_for_one_card_rather_than_lead_into_a_void():
    table = thulla("AS KS QS", "2D 3D", "2S 3S", after="AS 2D 2S")
    assert choice("hard", table) == ("call", "call_a_short_hand")


def test_expert_gives_up_the_lead_while_it_can_where_hard_cashes_its_king():
    table = thulla("AS 2H 5H KH", "2S 9H 9C KC", after="AS 2S")
    assert choice("hard", table)[0] == "KH"
    assert choice("expert", table) == ("5H", "lose_the_fewest_playouts")


def test_expert_keeps_to_hards_choice_when_the_playouts_are_level():
    table = thulla("AS 2H 2C", "2S 9H 9C KC", after="AS 2S")
    assert choice("expert", table) == (choice("hard", table)[0], "lose_the_fewest_playouts")


def test_expert_tries_only_the_top_card_of_a_run():
    table = thulla("AS 7H 8H 9H 2C", "2S 2H KH 3C", after="AS 2S")
    candidates = BOTS["expert"].choose(table.view, Ask()).candidates
    assert {candidate.move for candidate in candidates} == {"9H", "2C"}


def choice_among(level, table, legal):
    decision = BOTS[level].choose(replace(table.view, legal=tuple(legal.split())), Ask())
    return decision.move, decision.reason


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("after", "word"), [("AS 2S 3S", "call"), ("AS 2S 3S call", "refuse")])
def test_every_level_says_a_word_that_is_all_it_is_allowed(level, after, word):
    table = thulla("AS 4H", "2S 7D", "3S 8C", after=after)
    assert choice_among(level, table, word) == (word, "take_what_is_allowed")


def test_medium_leads_the_top_card_that_it_is_allowed():
    table = thulla("AS 3H 4H 9H KC", "2S 2H 5H 2C", after="AS 2S")
    assert choice_among("medium", table, "3H 4H KC") == ("4H", "lead_the_most_unseen_suit")


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_strong_level_ducks_with_the_next_best_card_when_the_best_is_barred(level):
    table = thulla("AS 9S 2C", "2S 3S 7S 8S KS", "2D 3D", after="AS 2S 2D 9S")
    assert choice_among(level, table, "3S 7S KS")[0] == "7S"


def test_hard_calls_when_its_only_safe_lead_is_barred():
    table = thulla("AS KS 2D", "5D 3D", "2S 3S 4D", after="AS 5D 2S")
    assert choice("hard", table)[0] == "2D"
    assert choice_among("hard", table, "KS call")[0] == "call"


@pytest.mark.parametrize(
    ("level", "opponent", "rounds"),
    [("medium", "easy", 200), ("hard", "medium", 200), ("expert", "hard", 80)],
)
def test_each_level_loses_less_than_its_share_to_the_one_below(level, opponent, rounds):
    assert_more_often(1 - one_among(GAME, level, opponent, 4, rounds).loss_rate, 3 / 4, rounds)
