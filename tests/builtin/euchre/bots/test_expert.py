from concurrent.futures import ThreadPoolExecutor
from math import hypot

import pytest

from emptyseat.bots import Ask
from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.bots.deals_kernel import Deals
from emptyseat.builtin.euchre.bots.expert import expert
from emptyseat.builtin.euchre.bots.expert_kernel import Trials
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from emptyseat.builtin.euchre.bots.tuning import TUNING
from tests.builtin.euchre.tables import holding, table
from tests.strength import assert_scores_over, one_among


def decision(hand, after="", up="9H", **options):
    return expert(holding(hand, up=up, after=after, **options), Ask())


def test_it_goes_alone_on_five_sure_tricks():
    assert decision("JH JD AH KH QH", "pass " * 4, up="9C").move == "call H alone"


def test_it_keeps_its_partner_on_a_tie():
    chosen = decision("JH JD AH KH QH", "pass " * 4, up="9C", score=[8, 0])
    assert [(c.move, c.value) for c in chosen.candidates[:2]] == [
        ("call H", 1),
        ("call H alone", 1),
    ]


def test_it_passes_a_weak_hand_but_blocks_a_likely_loner_at_nine_to_seven():
    hand = "9S 10S QS 9C 10C"
    assert decision(hand, up="JH").move == "pass"
    assert decision(hand, up="JH", score=[9, 7]).move == "order"


def test_a_lone_dealer_discards_its_only_loser():
    assert decision("9H JH JD AH AS QC", "pass pass pass order alone").move == "discard QC"


def test_it_spends_no_ace_when_the_hand_is_already_decided():
    play = "order, discard 9D, AC 9C 10C JC, JH 10H QH 9H, KC QC KD 10D, 9S QD AD"
    assert decision("AS 10S", play).move == "10S"


def test_it_shows_partner_a_bower_although_open_hands_see_only_the_cost():
    chosen = decision("JD 9C 10C QS 9S", "pass pass order, discard 9D", up="10H")
    assert (chosen.move, chosen.reason) == ("JD", "lead_a_bower_to_partner")
    assert chosen.candidates[0].move == "JD"
    assert chosen.candidates[0].value < chosen.candidates[1].value


def test_it_overrules_hard_where_the_search_is_clear():
    play = "pass pass pass order, discard 9D, AC 9C KD 10C, AD 10H QH KH, JH 9H JC JD"
    view = holding("KC KS", up="JH", after=play)
    assert (hard(view, Ask()).move, expert(view, Ask()).move) == ("KS", "KC")


def test_the_noise_of_a_gap_is_that_of_the_deals_one_by_one():
    view = table().view(0)
    trials = Trials(view, Deals(view, 1, TUNING), range(-4, 5))
    deals = [trials.totals(["pass", "order"], sample, 1) for sample in range(30)]
    gaps = [ordered - passed for passed, ordered in deals]
    assert (
        trials.noise("pass", "order")
        == trials.noise("order", "pass")
        == pytest.approx(hypot(*gaps))
    )
    assert trials.noise("pass", "order") > trials.noise("pass", "pass") == 0


def test_defenders_slips_add_to_a_doubtful_loner_and_to_no_other_bid():
    bids = ["call C", "call C alone"]

    def gains(hand):
        view = holding(hand, up="9S", after="pass " * 4)
        plain, hopeful = (
            Trials(view, Deals(view, 1, TUNING), range(-4, 5), slips).totals(bids, 0, 30)
            for slips in ((0, 0), TUNING.loner_slips)
        )
        return [after > before for before, after in zip(plain, hopeful, strict=True)]

    assert gains("JC AC QC 9C QD") == [False, True]
    assert gains("JC JS AC KC QC") == [False, False]


@pytest.mark.parametrize(
    ("hand", "up", "after"),
    [
        ("JD AH KH 10H AC", "JH", ""),
        ("JD AH KH QH 10H", "JH", "pass pass"),
        ("JD KH QH 10H KC", "JH", ""),
        ("KH QH 10H 9H AC", "AH", ""),
    ],
)
def test_it_keeps_its_partner_when_the_dealer_would_pick_up_a_higher_trump(hand, up, after):
    view = holding(hand, up=up, after=after)
    assert not any("alone" in expert(view, Ask(entropy=entropy)).move for entropy in range(5))


def test_no_slip_is_counted_on_for_a_trick_that_cannot_be_won():
    view = holding("JD AH KH QH 10H", up="JH")
    plain, hopeful = (
        Trials(view, Deals(view, 1, TUNING), range(-4, 5), slips).totals(["order alone"], 0, 50)
        for slips in ((0, 0), (1, 1))
    )
    assert plain == hopeful == [50]


def test_with_no_time_at_all_it_still_tries_one_deal():
    chosen = expert(table().view(0), Ask(budget_ms=0))
    assert {candidate.detail["deals"] for candidate in chosen.candidates} == {1}


def test_threads_get_the_answers_that_one_thread_gets():
    view, asks = table().view(0), [Ask(entropy=entropy) for entropy in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(expert, [view] * len(asks), asks))
    assert together == [expert(view, ask) for ask in asks]


@pytest.mark.parametrize("options", [{}, {"score": [7, 2]}, {"points": 100, "score": [0, 90]}])
def test_more_points_give_better_odds_and_both_sides_odds_add_up_to_one(options):
    ours, theirs = (odds_after_this_hand(table(**options).view(seat)) for seat in (0, 1))
    assert ours == sorted(ours)
    assert ours[0] < ours[4] < ours[8]
    assert [1 - odds for odds in reversed(theirs)] == pytest.approx(ours)


@pytest.mark.parametrize(
    ("stronger", "weaker", "deals"),
    [("medium", "easy", 200), ("hard", "medium", 500), ("expert", "easy", 30)],
)
def test_a_level_gains_on_a_weaker_one(stronger, weaker, deals):
    """Expert's lead over hard takes minutes to show, so `bench_euchre` checks that."""
    assert_scores_over(0, one_among(GAME, stronger, weaker, 4, 2 * deals), deals)
