"""The bots under house rules, and with only a part of `legal`. Hearts are up, and seat 3 deals."""

import random

import pytest
from msgspec.structs import replace

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.bots.bidding_kernel import Bidder
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import knowledge_of
from emptyseat.games.cards.pack import SUITS
from emptyseat.testing import Setup, check_bot, check_partial_legal
from tests.builtin.euchre.bots.test_deals import sampled
from tests.builtin.euchre.tables import EVERY_RULE, holding

BOTS = bots_of("euchre")
ROUND_ONE = "pass pass pass pass "
every_level = pytest.mark.parametrize("level", BOTS)
all_but_easy = pytest.mark.parametrize("level", ["medium", "hard", "expert"])


def choice(level, hand, after="", up="9H", among=None, **options):
    view = holding(hand, up=up, after=after, **options)
    if among:
        GAME.check_view(view := replace(view, legal=tuple(among)))
    return BOTS[level].choose(view, Ask()).move


@every_level
def test_it_conforms_under_every_rule_at_once(level):
    setup = Setup(GAME, 4, EVERY_RULE, matches=2, samples=20)
    check_bot(BOTS[level], setup)
    check_partial_legal(BOTS[level], setup)


@every_level
def test_a_canadian_dealers_partner_goes_alone_on_a_good_hand_and_passes_a_fair_one(level):
    assert choice(level, "JH AH KH QH 9C", "pass", canadian_loner=True) == "order alone"
    assert choice(level, "10H QH KH 9C 10S", "pass", canadian_loner=True) == "pass"


def test_expert_goes_alone_for_its_last_point_if_it_may_not_keep_its_partner():
    options = {"canadian_loner": True, "score": [0, 9]}
    assert choice("expert", "JH JD AH KH QH", "pass", **options) == "order alone"


def test_hard_keeps_its_partner_on_a_loner_that_needed_the_lead():
    assert choice("hard", "JS KS QS AD KD", ROUND_ONE) == "call S alone"
    assert choice("hard", "JS KS QS AD KD", ROUND_ONE, loner_left_leads=True) == "call S"


def test_expert_values_a_loner_less_without_the_lead_and_other_bids_the_same():
    def values(**options):
        view = holding("JS JC AS AD AC", up="9H", after=ROUND_ONE, **options)
        return {each.move: each.value for each in BOTS["expert"].choose(view, Ask()).candidates}

    usual, left_leads = values(), values(loner_left_leads=True)
    assert left_leads["call S alone"] < usual["call S alone"]
    assert left_leads["call S"] == usual["call S"]


@every_level
def test_it_defends_alone_only_with_the_cards_to_do_it(level):
    loner = "order alone, discard 9D"
    assert choice(level, "JH JD AH KH 9C", loner, defend_alone=True) == "defend alone"
    assert choice(level, "JH AS AD 10C 9C", loner, defend_alone=True) == "defend"


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_it_defends_with_its_partner_when_two_points_win(level):
    options = {"defend_alone": True, "score": [0, 8]}
    assert choice(level, "JH JD AH KH 9C", "order alone, discard 9D", **options) == "defend"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_dealer_with_five_better_trumps_discards_the_upcard(level):
    assert choice(level, "9H JH JD AH KH QH", "order", discard_upcard=True) == "discard 9H"


def test_the_kernel_lets_a_hand_name_the_suits_that_the_referee_does():
    chance = random.Random(0)
    hands = [" ".join(chance.sample(PACK.names[:12] + PACK.names[13:], 5)) for _ in range(30)]
    for hand in (*hands, "10H JH QH KH AH"):
        for turn in range(8):
            for stuck in (True, False):
                view = holding(
                    hand, up="9H", after="pass " * turn, **EVERY_RULE, stick_the_dealer=stuck
                )
                bidder = Bidder(PACK.index["9H"], view.options, TUNING)
                named = {
                    SUITS[s] for s in range(4) if bidder.may_name(turn, PACK.mask(view.hand), s)
                }
                bids = (bid.replace("order", "call H") for bid in view.legal if bid != "pass")
                assert named == {bid.split()[1] for bid in bids}


def test_a_maker_is_always_dealt_a_card_of_the_suit_that_it_had_to_hold():
    view = holding(
        "JS AS KS QS 9C", up="9H", after=ROUND_ONE + "pass, call S", must_hold_trump=True
    )
    assert all(hands[1] & PACK.suits[3] for hands in sampled(view, 300))


def test_the_only_card_that_a_maker_can_have_named_its_suit_on_is_known():
    view = holding(
        "JS AS KS QS 9S", up="9H", after=ROUND_ONE + "pass, call S", must_hold_trump=True
    )
    assert PACK.show(knowledge_of(view).known[1]) == ("10S",)


def test_an_upcard_that_may_be_discarded_is_mostly_dealt_to_the_dealer_and_never_to_another():
    view = holding("AS KS 9C 10C 10D", up="9H", after="order, discard 9D", discard_upcard=True)
    deals = [[hand >> PACK.index["9H"] & 1 for hand in hands] for hands in sampled(view, 300)]
    *others, dealer = map(sum, zip(*deals, strict=True))
    assert others == [0, 0, 0]
    assert 250 < dealer < 300


def test_a_lone_defender_is_dealt_more_trumps():
    def trumps(answers):
        view = holding(
            "JH 10H 9C 10C 10D",
            up="9H",
            after=f"order alone, discard 9D, {answers}",
            defend_alone=True,
        )
        return sum((hands[1] & RANKINGS[2].trumps).bit_count() for hands in sampled(view, 300))

    assert trumps("defend alone") > trumps("defend, defend") + 50


@every_level
def test_with_its_best_suit_barred_it_calls_its_next_best(level):
    among = ["call C", "call D"]
    assert choice(level, "JS JC AS KC 9D", ROUND_ONE, among=among) == "call C"


@every_level
def test_with_loners_barred_it_bids_a_great_hand_with_its_partner(level):
    assert choice(level, "JH JD AH KH QH", among=["pass", "order"]) == "order"


@all_but_easy
def test_with_its_best_discard_barred_it_still_keeps_its_trumps(level):
    among = ["discard JH", "discard QS"]
    assert choice(level, "9H JH AH AS QS 9C", "pass pass pass order", among=among) == "discard QS"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_with_trump_leads_barred_it_cashes_a_winner(level):
    assert choice(level, "JH JD AH AS 9C", "order, discard 9D", among=["9C", "AS"]) == "AS"
