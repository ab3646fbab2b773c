"""Easy has the faults that players complain of, on purpose."""

import pytest

from emptyseat.bots import Ask
from emptyseat.builtin.euchre.bots.easy import easy
from tests.builtin.euchre.tables import holding

HEARTS = "order, discard 9D, "


def choices(hand, after, up="9H"):
    view = holding(hand, up=up, after=after)
    return {easy(view, Ask(entropy=entropy)).move for entropy in range(30)}


def test_it_always_leads_trump():
    assert choices("10H AS AC KD 9C", HEARTS) == {"10H"}


def test_it_throws_the_left_bower_under_the_right():
    assert choices("JD 10H AS 9C 10C", HEARTS + "JH") == {"JD"}


def test_in_last_place_it_spends_an_ace_where_a_ten_would_do():
    assert choices("AS 10S 9H KD 10C", HEARTS + "9S 10D QD") == {"AS"}


def test_it_ruffs_with_its_top_trump():
    assert choices("JH 10H AC KD 9C", HEARTS + "9S") == {"JH"}


def test_under_a_winning_partner_it_plays_its_bottom_card():
    assert choices("AS 10S JH KD 9C", HEARTS + "KS 9S") == {"10S"}


def test_unable_to_follow_or_trump_it_plays_its_bottom_card():
    assert choices("AC QC KD 10D AD", HEARTS + "9S") == {"10D"}


def test_chance_picks_between_level_cards_and_touching_ones():
    assert choices("AS KS JS AC QC", HEARTS) == {"AS", "KS", "AC"}


def test_cards_rank_alike_once_those_between_them_are_gone():
    assert choices("AS QS 9C 10C", HEARTS + "AC KS JC QC") == {"AS", "QS"}


def test_it_discards_its_bottom_card():
    assert choices("9H JH AS KC KD 10D", "order") == {"discard 10D"}


@pytest.mark.parametrize(
    ("hand", "after", "bid"),
    [
        ("JH JD AS AC AD", "", "pass"),
        ("10H QH JD 9S 9C", "", "order"),
        ("10H QH KH AH JD", "", "order alone"),
        ("10H QH 9S 9C 9D", "pass pass pass", "order"),
        ("9S 10S JC AH KH", "pass " * 4, "call S"),
        ("9S 10S AC AH KD", "pass " * 7, "call S"),
    ],
)
def test_it_bids_on_its_count_of_trumps(hand, after, bid):
    assert choices(hand, after) == {bid}
