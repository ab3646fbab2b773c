from concurrent.futures import ThreadPoolExecutor

import pytest

from emptyseat.arena import Arena, Player, run
from emptyseat.bots import Ask
from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.bots.expert import expert
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from tests.builtin.euchre.tables import holding, table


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


@pytest.mark.parametrize(("level", "rounds"), [("medium", 400), ("hard", 400), ("expert", 60)])
def test_each_level_beats_easy_on_duplicate_deals(level, rounds):
    players = [Player.named("euchre", name) for name in (level, "easy")] * 2
    standing = run(Arena(GAME, players, rounds)).bots[0]
    assert standing.mean_score > standing.mean_score_ci95
