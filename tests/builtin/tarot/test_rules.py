import msgspec
import pytest

from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.games import BadInput, Deal, IllegalMove, Record, replay
from emptyseat.testing import CHECKS, Setup
from emptyseat.testing.playthrough import new_match, shuffler_for
from tests.builtin.tarot.tables import cards, deal, spelled_out, tarot

SEAT_0_LEADS = "garde-contre no-slam"
GARDE = "garde pass pass pass"


def refused(table, move, rule, words=None):
    def outward():
        views = [table.state.view(seat) for seat in range(table.match.seats)]
        return msgspec.json.encode([views, table.state.events()])

    before = outward()
    with pytest.raises(IllegalMove, match=words) as refusal:
        table.play(move)
    assert refusal.value.rule == rule
    assert outward() == before


@pytest.mark.parametrize(("seats", "dealer"), [(3, 0), (4, 3), (4, 1), (5, 2)])
def test_the_seat_after_the_dealer_gets_the_first_card_and_speaks_first(seats, dealer):
    match = new_match(GAME, seats, {"dealer": dealer})
    match.shuffled(range(78))
    first = (dealer + 1) % seats
    dealt = {3: 72, 4: 72, 5: 75}[seats]
    assert match.state.to_move == first
    assert match.state.view(first).hand == PACK.names[:dealt:seats]


def test_a_bare_petit_voids_the_deal():
    table = tarot("", "1T", "EX", "")
    assert table.state.chance.new_round
    assert table.told.endswith("Seat 1 holds the petit with no other trump, so the deal is void.")


def test_the_excuse_keeps_a_lone_petit_from_voiding_the_deal():
    assert tarot("", "1T EX", "", "").state.to_move == 0


def test_four_passes_void_the_deal_and_the_next_seat_deals():
    table = tarot("", "", "", "", after="pass pass pass pass")
    assert table.state.scores() == [0, 0, 0, 0]
    table.match.shuffled(range(78))
    assert (table.view.dealer, table.view.seat, table.view.bids) == (0, 1, ())


def test_a_bid_must_top_the_best():
    table = tarot("", "", "", "", after="garde")
    assert table.legal == "pass garde-sans garde-contre"
    refused(table, "garde", "bid_too_low", "must top")


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "KH", "must_bid"),
        ("garde-contre", "pass", "must_call"),
        ("garde-contre call KS", "KH", "must_answer_slam"),
        ("garde-contre call KS no-slam", "slam", "must_play"),
        ("garde-contre call KS no-slam", "QH", "not_your_card"),
    ],
)
def test_a_move_out_of_place_is_refused_by_its_rule(before, move, rule):
    refused(tarot("KH", "QH", "", "", "", after=before), move, rule)


def test_at_three_seats_the_taker_calls_nobody_and_exchanges_six_cards():
    table = tarot("", "", "", after="garde pass pass")
    assert (table.view.phase, len(table.view.hand), len(table.view.chien)) == ("discard", 30, 6)
    refused(table, "call KH", "must_discard")
    view = table.play_by_default().state.view(0)
    unit = view.sheets[0].unit
    assert (len(view.discards), len(view.tricks), view.scores) == (6, 24, (2 * unit, -unit, -unit))


@pytest.mark.parametrize(("shown", "bonus"), [("2-14T", 20), ("2-16T", 30), ("2-19T", 40)])
def test_at_three_seats_a_handful_is_of_13_15_or_18(shown, bonus):
    table = tarot("2-19T", "1T 20T ...", "", after=SEAT_0_LEADS)
    refused(table, "handful 2-11T", "handful_size", "exactly 13, 15 or 18")
    sheet = table.play(f"handful {shown}").play_by_default().state.sheets[0]
    assert abs(sheet.handful_bonus) == bonus


def test_a_garde_contre_ends_the_bidding_at_once():
    table = tarot("", "", "", "", after="petite garde-contre")
    assert (table.view.seat, table.legal) == (1, "no-slam slam")


@pytest.mark.parametrize(
    ("hand", "ranks"),
    [("KC KD KH 1S", "K"), ("KC KD KH KS", "QK"), ("KC KD KH KS QC QD QH QS", "NQK")],
)
def test_a_lower_honour_may_be_called_only_with_all_those_above_it(hand, ranks):
    table = tarot(hand, "", "", "", "", after="garde-contre")
    assert table.state.legal() == tuple(f"call {r}{suit}" for suit in "CDHS" for r in ranks)
    refused(table, "call JH", "call_a_king", "must call a king")


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ("discard KH", "discard_king", "a king may never be discarded"),
        ("discard 21T", "discard_oudler", "an oudler may never be discarded"),
        ("discard EX", "discard_oudler", "an oudler may never be discarded"),
        ("discard 5T", "discard_trump", "a trump may be discarded only when no other card may go"),
        ("discard 3H", "not_your_card", "doesn't hold 3H"),
        ("2H", "must_discard", "must discard"),
    ],
)
def test_a_forbidden_discard_is_refused_by_its_rule(move, rule, words):
    refused(tarot("KH 2H 5T 21T EX", "3H", "", "", after=GARDE), move, rule, words)


def short_of_discards():
    return tarot("1T 6-21T KH", "", "", "", chien="KS KD KC 1-3H", after=GARDE).play(
        "discard 1H discard 2H discard 3H"
    )


def test_a_trump_that_has_to_be_discarded_is_shown():
    table = short_of_discards().play("discard 6T")
    assert table.told == "Seat 0 has to discard a trump: 6T."
    assert table.state.view(1).discards == ("6T",)
    assert GAME.public_move("discard 6T") == "discard 6T"


def test_discarded_trumps_may_be_shown_in_a_handful():
    table = short_of_discards().play("discard 6T discard 7T discard 8T no-slam handful 6-15T")
    assert table.view.handfuls[0] == cards("6-15T")


def test_the_taker_leads_after_announcing_a_slam():
    assert tarot("", "", "", "", after="pass garde-contre slam").view.seat == 1
    assert tarot("", "", "", "", after="pass garde-contre no-slam").view.seat == 0


def test_one_handful_of_each_size_is_listed_and_any_other_is_accepted():
    table = tarot("2-13T EX", "", "", "", after=SEAT_0_LEADS)
    listed = [move.split()[1:] for move in table.state.legal() if move.startswith("handful")]
    assert listed == [spelled_out("2-11T"), spelled_out("2-13T EX")]
    assert table.match.play("HANDFUL 13t 12t 11t 10t 9t 8t 7t 6t 5t 2t").startswith("handful 2T 5T")
    assert table.view.seat == 0


@pytest.mark.parametrize(
    ("before", "move", "rule", "fault"),
    [
        ("", "handful 2-12T", "handful_size", "exactly 10, 13 or 15"),
        ("", "handful 2-10T 21T", "handful_own_trumps", "only the seat's own trumps"),
        ("", "handful 2-10T KH", "handful_own_trumps", "only the seat's own trumps"),
        ("", "handful 2-10T 2T", "handful_card_twice", "a card twice"),
        ("", "handful 2-10T EX", "handful_excuse", "only if no trump stays hidden"),
        ("handful 2-11T", "handful 3-12T", "handful_late", "only once"),
        ("KH 1H 2H 3H", "handful 2-11T", "handful_late", "just before its first card"),
    ],
)
def test_a_false_handful_is_refused(before, move, rule, fault):
    table = tarot("2-13T EX KH", "1H", "2H", "3-10H", after=SEAT_0_LEADS).play(before)
    refused(table, move, rule, f"false handful: .*{fault}")


def test_a_seat_must_follow_suit_but_may_play_the_excuse():
    table = tarot("5H", "2H 9H 3T EX", "", "", after=f"{SEAT_0_LEADS} 5H")
    assert table.legal == "2H 9H EX"
    refused(table, "3T", "follow_suit", "must follow suit: hearts")


def test_a_seat_that_cannot_follow_must_trump():
    table = tarot("5H", "-H 2S 3T 4T", "EX", "", after=f"{SEAT_0_LEADS} 5H")
    refused(table, "2S", "must_trump", "must trump")


def test_a_seat_must_over_trump_even_its_partner():
    table = tarot("5H", "-H 10T", "-H 3T 12T 15T", "EX", after=f"{SEAT_0_LEADS} 5H 10T")
    assert table.legal == "12T 15T"
    refused(table, "3T", "must_overtrump", "must over-trump")


def test_a_seat_that_cannot_over_trump_must_still_trump():
    assert tarot("20T", "3T 4T", "EX", "", after=f"{SEAT_0_LEADS} 20T").legal == "3T 4T"


def test_after_a_led_excuse_the_next_card_sets_the_suit():
    table = tarot("EX", "2H", "3H 4H", "5-10H", after=f"{SEAT_0_LEADS} EX 2H")
    assert table.legal == "3H 4H"
    assert table.play("3H 5H").told.endswith("Seat 3 wins EX 2H 3H 5H.")


def test_the_opening_lead_may_not_be_of_the_called_suit_unless_it_is_the_called_card():
    table = tarot("KH 2H", "", "", "", "", after="pass garde-contre call KH no-slam")
    refused(table, "2H", "called_suit_lead", "opening lead may not be of the called suit")
    assert table.play("KH").told == "Seat 0 plays KH. Seat 0 is the taker's partner."


def test_after_an_opening_excuse_the_called_suit_is_still_banned():
    table = tarot("EX", "2H", "KH", "", "", after="garde-contre call KH no-slam EX")
    refused(table, "2H", "called_suit_lead", "called suit")


@pytest.mark.parametrize(("seats", "hands"), [(4, 3), (5, 2), (3, 30)])
def test_default_moves_alone_finish_a_match_of_so_many_scored_hands(seats, hands):
    match = new_match(GAME, seats, {"hands": hands})
    match.settle(shuffler_for(hands, seats))
    while not match.state.finished:
        match.play(match.state.default_move())
        match.settle(shuffler_for(hands, seats))
    sheets = match.state.report()["sheets"]
    assert len(sheets) == hands < match.rounds
    assert match.state.scores() == [sum(sheet.scores[s] for sheet in sheets) for s in range(seats)]


def test_every_seat_has_a_view_before_the_first_deal_and_between_hands():
    assert new_match(GAME, 5, {}).state.view(4).phase == "over"
    table = tarot("", "", "", "", after=GARDE, hands=3).play_by_default()
    assert table.state.chance.new_round
    view = table.state.view(2)
    assert (view.phase, view.hand, len(view.sheets)) == ("over", (), 1)
    assert GAME.sketch(view)[0] == "Hand 1 of 3"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"options": {"dealer": 4}}, "options.dealer"),
        ({"options": {"hands": 0}}, "options.hands"),
        ({"options": {"hands": 31}}, "30.*options.hands"),
        ({"seats": 6}, "6 seats; it takes 3, 4, 5"),
        ({"deals": [Deal([["KH"], ["QH"], ["NH"], ["JH"]])]}, r"hands\[0\]: 1 cards, but needs 18"),
        ({"deals": [Deal(deal("", "", "", "").hands)]}, "rest: 0 cards, but the chien is 6"),
    ],
)
def test_a_table_that_cannot_be_set_is_refused(changes, cause):
    with pytest.raises(BadInput, match=cause):
        replay(Record(**{"game": "tarot", "deals": [deal("", "", "", "")]} | changes))


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(("seats", "hands"), [(5, 1), (3, 2)])
def test_a_match_of_another_length_with_another_dealer_conforms(check, seats, hands):
    check(Setup(GAME, seats, {"hands": hands, "dealer": 1}, matches=2))


def test_the_learner_is_told_that_the_numbered_cards_are_trumps():
    ranking = GAME.ranking(GAME.start(4, GAME.read_options({})).view(0))
    assert list(PACK.show(ranking.trumps)) == [f"{number}T" for number in range(1, 22)]
