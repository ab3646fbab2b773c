"""A position for each of medium's and hard's habits. Hearts are trump, and seat 3 deals."""

import pytest

from emptyseat.bots import Ask
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.medium import medium
from tests.builtin.euchre.tables import holding

BY_SEAT_0 = "order, discard 9D, "
BY_SEAT_1 = "pass, " + BY_SEAT_0
BY_SEAT_2 = "pass, " + BY_SEAT_1
TURNED_DOWN = "pass pass pass pass, "

both = pytest.mark.parametrize("bot", [medium, hard], ids=["medium", "hard"])


def choice(bot, hand, after="", up="9H", entropy=0, **options):
    decision = bot(holding(hand, up=up, after=after, **options), Ask(entropy=entropy))
    return decision.move, decision.reason


def test_medium_goes_alone_on_a_great_hand():
    assert choice(medium, "JH JD AH KH AS") == ("order alone", "go_alone_on_a_great_hand")


def test_medium_bids_a_good_hand():
    assert choice(medium, "JH KH QH 9S 10C") == ("order", "bid_a_good_hand")


@both
def test_a_weak_hand_passes(bot):
    assert choice(bot, "KH 10S QS 9C 10D") == ("pass", "pass_a_weak_hand")


@both
def test_a_stuck_dealer_names_its_best_suit(bot):
    bid = choice(bot, "9S 10S 9C 10D QH", "pass " * 7)
    assert bid == ("call S", "name_the_best_suit_when_stuck")


def test_hard_orders_a_bower_to_partner_but_not_to_an_opponent():
    hand = "KH QH AS 9C 10D"
    assert choice(hard, hand, "pass", up="JH") == ("order", "bid_by_seat_and_upcard")
    assert choice(hard, hand, "pass pass", up="JH") == ("pass", "pass_a_weak_hand")


def test_hard_calls_next_on_a_hand_too_thin_for_the_other_colour():
    hand = "KD 10D AS 9C 10H"
    assert choice(hard, hand, TURNED_DOWN, up="QH") == ("call D", "call_next")
    assert choice(hard, hand, TURNED_DOWN, up="QC") == ("pass", "pass_a_weak_hand")


def test_hard_goes_alone_on_three_good_trumps():
    assert choice(hard, "JH JD AH KS QS") == ("order alone", "go_alone_on_three_good_trumps")


def test_hard_keeps_its_partner_when_a_point_wins_the_match():
    bid = choice(hard, "JH JD AH KH AS", score=[9, 0])
    assert bid == ("order", "keep_partner_when_the_match_is_in_reach")


@pytest.mark.parametrize(("hand", "up"), [("JD AH KH QH AS", "JH"), ("JH JD AH 9S 10C", "9H")])
def test_hard_keeps_its_partner_when_five_tricks_are_plainly_impossible(hand, up):
    assert choice(hard, hand, up=up) == ("order", "keep_partner_when_five_are_impossible")


def test_at_nine_to_six_hard_orders_to_block_a_loner_unless_it_can_stop_one():
    assert choice(hard, "10H 10S QS 9C 10D", score=[9, 6]) == ("order", "order_to_block_a_loner")
    assert choice(hard, "JH 10S QS 9C 10D", score=[9, 6]) == ("pass", "pass_a_weak_hand")


@both
def test_the_dealer_discards_a_singleton_king_but_not_an_ace(bot):
    discard = choice(bot, "9H JH AS KC 9D 10D", "order")
    assert discard == ("discard KC", "discard_to_shorten_a_suit")


@both
@pytest.mark.parametrize(("hand", "lead"), [("JD AH KH 9S 10C", "AH"), ("JD 9H AS 10C 9C", "AS")])
def test_the_left_bower_is_never_led_into_a_known_right(bot, hand, lead):
    assert choice(bot, hand, BY_SEAT_0, up="JH") == (lead, "keep_the_left_from_a_known_right")


@both
def test_a_hand_that_relies_on_partner_leads_no_trump(bot):
    assert choice(bot, "10H KS QS 9C 10C", BY_SEAT_2) == ("KS", "leave_trumps_to_partner")


@both
def test_a_strong_maker_draws_trumps(bot):
    assert choice(bot, "JH KH QH AS 10C", BY_SEAT_0) == ("JH", "draw_trumps")


@both
def test_a_defender_cashes_an_ace(bot):
    assert choice(bot, "AS 9S KC 10C JH", BY_SEAT_1) == ("AS", "cash_a_winner")


@both
def test_a_singleton_is_the_preferred_side_suit_lead(bot):
    assert choice(bot, "KS QS 10C 10H QH", BY_SEAT_1) == ("10C", "lead_a_singleton")


@both
def test_the_nine_is_sometimes_led_from_queen_nine(bot):
    leads = {choice(bot, "QS 9S KC 10C 10H", BY_SEAT_1, entropy=entropy) for entropy in range(20)}
    assert leads == {("9S", "lead_the_nine_from_queen_nine"), ("KC", "lead_the_best_side_card")}


@both
def test_a_defender_with_nothing_but_losing_trumps_leads_low(bot):
    lead = choice(bot, "AH KH 10H", BY_SEAT_1 + "AS 9S 10S JS, AC 9C 10C JC")
    assert lead == ("10H", "lead_from_nothing_but_trumps")


def test_needing_every_trick_left_hard_draws_the_last_trump():
    play = TURNED_DOWN + "call H, 10H JH AH JC, AC 10C QC 9C, AS 10S QS QH"
    assert choice(hard, "JD 9H", play, up="9S") == ("JD", "draw_the_last_trump")


def test_alone_with_two_tricks_in_hard_leads_a_side_suit():
    play = TURNED_DOWN + "call H alone, JH 9H 10H, JD QH 9D"
    lead = choice(hard, "KH KS 10D", play, up="9C")
    assert lead == ("KS", "lead_a_side_suit_so_as_not_to_be_set")


def test_alone_and_home_hard_leads_its_last_trump_before_a_loser():
    play = TURNED_DOWN + "call H alone, JH 9D 10D, JD QD KD, AH 9S 10S"
    assert choice(hard, "9H KS", play, up="9C") == ("9H", "run_the_trumps_alone")


def test_hard_leads_a_suit_that_partner_has_shown_out_of():
    lead = choice(hard, "QS KC 10C 10D", BY_SEAT_1 + "AS 9S QD 10S")
    assert lead == ("QS", "lead_a_suit_that_partner_ruffs")


def test_only_hard_notices_that_an_opponent_would_ruff_its_winner():
    hand, play = "KS QC 10C 10H", BY_SEAT_1 + "AS QD 9S 10S"
    assert choice(medium, hand, play)[0] == "KS"
    assert choice(hard, hand, play)[0] == "QC"


@both
def test_last_place_wins_with_the_cheapest_card(bot):
    card = choice(bot, "AS 10S 9H KD 10C", BY_SEAT_0 + "9S 10D QD")
    assert card == ("10S", "win_with_the_cheapest_card")


@both
def test_a_partners_winner_is_not_ruffed(bot):
    assert choice(bot, "JH 10H 9C KC QC", BY_SEAT_1 + "AS 9S") == ("9C", "let_partner_win")


@both
def test_the_left_bower_is_not_put_up_before_a_known_right(bot):
    card = choice(bot, "JD 10H AS 9C 10C", BY_SEAT_1 + "9H AH", up="JH")
    assert card == ("10H", "duck_a_known_right")


@both
def test_the_left_bower_is_not_thrown_under_the_right(bot):
    card = choice(bot, "JD 10H AS 9C 10C", BY_SEAT_0 + "JH")
    assert card == ("10H", "throw_the_least_useful_card")


def test_with_trumps_to_spare_only_hard_ruffs_high_enough_not_to_be_over_ruffed():
    hand, play = "JH JD 10H 9C", BY_SEAT_1 + "AS QD KD 10S, KS"
    assert choice(hard, hand, play) == ("JD", "ruff_high")
    assert choice(medium, hand, play) == ("10H", "win_with_the_cheapest_card")


def test_hard_keeps_its_only_high_trump_rather_than_ruff_with_it():
    hand, play = "JH QH 10C 9C", BY_SEAT_1 + "AS QD KD 10S, KS"
    assert choice(hard, hand, play) == ("QH", "win_with_the_cheapest_card")


@pytest.mark.parametrize("hand", ["JH AH KH 9C 9S", "JH 10H QH 9C 9S"])
def test_hard_orders_three_trumps_with_the_right_even_in_first_seat(hand):
    assert choice(hard, hand) == ("order", "bid_three_trumps_with_the_right")


def test_hard_passes_a_thin_order_only_if_it_has_a_better_suit_to_wait_for():
    assert choice(hard, "JD AD 10D 9D 9C", "pass pass pass") == ("pass", "wait_for_a_better_suit")
    assert choice(hard, "KH JD 10C 9S 9C", "pass pass pass") == ("order", "bid_by_seat_and_upcard")


@both
def test_a_dealer_with_one_trump_still_makes_a_void(bot):
    assert choice(bot, "9H QC 9D 10D 9S KS", "order")[0] == "discard QC"


def test_only_hard_leads_a_bower_to_the_partner_who_made_trump():
    hand = "JD 9C 10C QS 9S"
    assert choice(hard, hand, BY_SEAT_2) == ("JD", "lead_a_bower_to_partner")
    assert choice(medium, hand, BY_SEAT_2)[1] == "leave_trumps_to_partner"


def test_hard_leads_no_left_bower_to_partner_when_the_dealer_took_the_right():
    lead = choice(hard, "JD 9C 10C QS 9S", BY_SEAT_2, up="JH")
    assert lead == ("QS", "keep_the_left_from_a_known_right")


def test_against_a_loner_hard_keeps_one_ace_but_leads_from_two():
    loner = "pass pass pass order alone, discard 9D"
    assert choice(hard, "AS 9C QC 10D 9S", loner) == ("QC", "keep_the_only_ace_from_a_loner")
    assert choice(hard, "AS 9C AC 10D QD", loner) == ("AS", "cash_a_winner")


def test_hard_throws_a_king_that_the_loner_cannot_have_a_card_under():
    play = "pass pass pass order alone, discard 9D, AC 9C 10H, JH 10S QH, JD"
    assert choice(hard, "KC QS 10D", play) == ("KC", "keep_a_stopper_for_the_loner")


def test_alone_hard_draws_trumps_before_it_cashes_an_ace():
    lead = choice(hard, "JD KH AS AC AD", TURNED_DOWN + "call H alone", up="9C")
    assert lead == ("JD", "run_the_trumps_alone")


def test_alone_with_two_tricks_in_hard_leads_a_last_trump_that_cannot_lose():
    play = TURNED_DOWN + "call H alone, JH 9H 10H, JD QH 9D"
    assert choice(hard, "AH AS QS", play, up="9C") == ("AH", "lead_trumps_before_the_loser")


def test_with_three_in_hard_leads_its_last_trump_unless_partner_may_ruff_the_loser():
    play = TURNED_DOWN + "call H, JH 10H QH KH, JD 9D 10D QD, AH 10S QS KD"
    assert choice(hard, "9H QC", play, up="9S") == ("9H", "lead_trumps_before_the_loser")
    play = TURNED_DOWN + "call H, JH 9D 10H 10D, JD QD QH KD, AS 10S QS KS"
    assert choice(hard, "AH QC", play, up="9S")[0] == "QC"


def test_a_maker_with_one_side_card_draws_trumps_before_it():
    play = "pass, " + BY_SEAT_2 + "AS 9S 10S JS, AC 9C 10C 9H"
    assert choice(hard, "AH QH AD", play) == ("AH", "lead_trumps_before_the_only_side_card")


def test_with_two_tricks_in_hard_ruffs_a_winner_of_partners_that_may_be_ruffed():
    play = BY_SEAT_1 + "AS 9S 10S JS, AC 9C 10C JC, AD 10D"
    assert choice(hard, "JH QC QS", play) == ("JH", "make_sure_of_the_third_trick")


def test_a_defender_saves_its_lone_right_bower_only_while_partner_is_still_to_play():
    hand = "JH 9C 10C QD 10D"
    assert choice(hard, hand, BY_SEAT_0 + "KS") == ("9C", "leave_the_trick_to_partner")
    assert choice(hard, hand, BY_SEAT_1 + "9S KS") == ("JH", "win_with_the_cheapest_card")


def test_with_two_tricks_in_a_defender_keeps_the_guard_of_the_left_bower():
    play = BY_SEAT_1 + "AC 9C 10C QC, AD 10D QD KD, 9S 10S"
    assert choice(hard, "JD QH KC", play) == ("KC", "keep_the_guard")
