"""Each house rule in the referee and in the check of a view. Hearts are up, and seat 3 deals."""

import msgspec
import pytest

from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.refusals import Rule
from emptyseat.builtin.euchre.view import HOUSE_RULES
from emptyseat.games import BadView, IllegalMove
from emptyseat.testing import CHECKS, Setup
from tests.builtin.euchre.tables import EVERY_RULE, holding, table
from tests.support import run

ROUND_ONE = "pass pass pass pass "
STUCK = ROUND_ONE + "pass pass pass "
LONER = "order alone, discard 10C, "
ONLY_HEARTS = {
    "hands": ["JD 10D 10C AS QS", "AD AC JS KS KD", "9C 10S 9S QC 9D", "10H KH QH JH AH"]
}
REFUSALS = [
    ("", "call S", Rule.ORDER_OR_PASS),
    ("pass", "order", Rule.CANADIAN_LONER),
    ("pass", "order alone", Rule.MUST_HOLD_TRUMP),
    (ROUND_ONE, "call C", Rule.MUST_HOLD_TRUMP),
    (ROUND_ONE, "call H", Rule.SUIT_TURNED_DOWN),
    (ROUND_ONE, "AS", Rule.CALL_OR_PASS),
    (STUCK, "pass", Rule.STICK_THE_DEALER),
    ("order", "10C", Rule.MUST_DISCARD),
    ("order", "discard 9H", Rule.KEEP_THE_UPCARD),
    ("order", "discard AS", Rule.NOT_YOUR_CARD),
    (LONER, "AD", Rule.ANSWER_THE_LONER),
    (LONER + "defend, defend", "defend", Rule.MUST_PLAY),
    (LONER + "defend, defend, AD", "KH", Rule.FOLLOW_SUIT),
]


def read(view, **changes):
    return GAME.read_view(msgspec.json.encode(msgspec.to_builtins(view) | changes))


def test_a_rule_is_off_in_a_view_that_leaves_it_out():
    view = table().view(0)
    assert read(view, options={}) == view
    assert [GAME.default_options()[name] for name in HOUSE_RULES] == [False] * 5


def test_a_canadian_dealers_partner_goes_alone_or_passes_in_the_first_round_only():
    assert table("pass", canadian_loner=True).legal() == ("pass", "order alone")
    assert "order" in table("pass pass pass", canadian_loner=True).legal()
    assert "call S" in table(ROUND_ONE + "pass", canadian_loner=True).legal()


def test_a_seat_names_only_a_suit_that_is_printed_on_one_of_its_cards():
    assert holding("JD AS KS QS 9C", up="9H", must_hold_trump=True).legal == ("pass",)
    view = holding("JC AH KH QH 10H", up="9H", after=ROUND_ONE, must_hold_trump=True)
    assert view.legal == ("pass", "call C", "call C alone")


def test_the_dealer_may_count_the_upcard():
    view = holding("JD AS KS QS 9C", up="9H", after="pass pass pass", must_hold_trump=True)
    assert "order" in view.legal


def test_a_dealer_with_none_of_the_three_suits_calls_any_if_stuck_and_else_passes():
    assert len(table(STUCK, must_hold_trump=True, **ONLY_HEARTS).legal()) == 6
    free = table(STUCK, must_hold_trump=True, stick_the_dealer=False, **ONLY_HEARTS)
    assert (free.legal(), free.default_move()) == (("pass",), "pass")


def test_no_other_seat_can_tell_whether_the_dealer_discarded_the_upcard():
    kept, dropped = (table(f"order, discard {card}", discard_upcard=True) for card in ("QH", "9H"))
    assert (dropped.view(3).discard, "9H" in dropped.view(3).hand) == ("9H", False)
    assert [kept.view(seat) for seat in range(3)] == [dropped.view(seat) for seat in range(3)]
    assert (kept.events(), kept.public_view()) == (dropped.events(), dropped.public_view())


def test_a_dealer_may_turn_out_to_have_no_upcard_only_if_it_could_discard_it():
    play = {"up": "9H", "after": "order, discard 10C, JH QH KH 10D"}
    assert holding("AS QS 9S 9D", **play, discard_upcard=True).legal
    with pytest.raises(BadView, match="upcard"):
        holding("AS QS 9S 9D", **play)


@pytest.mark.parametrize(
    ("after", "leader"),
    [
        (LONER, 1),
        ("pass, order alone", 2),
        ("pass pass order alone, discard 10C", 3),
        ("pass pass order, discard 10C", 0),
    ],
)
def test_the_seat_after_a_lone_maker_leads(after, leader):
    assert table(after, loner_left_leads=True).to_move == leader


def test_after_the_discard_each_defender_answers_a_loner_from_its_left():
    state = table("pass pass order alone", defend_alone=True)
    asked = []
    for move in ("discard 10C", "defend", "defend"):
        asked.append((state.to_move, state.view(0).phase))
        state.play(move)
    assert asked == [(3, "discard"), (3, "defend"), (1, "defend")]
    assert state.view(1).bids[-2:] == ((3, "defend"), (1, "defend"))
    assert table("order, discard 10C", defend_alone=True).view(0).phase == "play"


def test_a_lone_defender_puts_its_partner_out_and_scores_four_for_a_euchre():
    state = table(ROUND_ONE + "call C alone, defend alone", defend_alone=True)
    assert [event.text for event in state.events()] == ["Seat 1 defends alone, so seat 3 sits out."]
    assert GAME.sketch(state.view(0))[1:4:2] == [
        "House rules: defend alone",
        "Trump: clubs (left bower JS), made by seat 0 alone; seat 2 sits out. "
        "Seat 1 defends alone; seat 3 sits out",
    ]
    while state.to_move is not None:
        assert state.to_move in (0, 1)
        state.play(state.default_move())
    assert state.scores() == [0, 4, 0, 4]
    assert "is euchred by seat 1 alone: 4 points" in state.events()[-1].text


@pytest.mark.parametrize(("after", "move", "rule"), REFUSALS)
def test_a_forbidden_move_names_its_rule_whether_it_is_played_or_listed(after, move, rule):
    state = table(after, **EVERY_RULE | {"discard_upcard": False})
    with pytest.raises(IllegalMove) as played:
        state.play(move)
    with pytest.raises(BadView, match=r"legal\[0\]") as listed:
        read(state.view(state.to_move), legal=[move])
    assert played.value.rule == listed.value.rule == rule


def test_those_refusals_cover_every_rule():
    assert {rule for *_, rule in REFUSALS} == set(GAME.rule_ids)


@pytest.mark.parametrize(
    ("after", "rules", "change", "field"),
    [
        ("pass, order, discard 10C", {}, {"options": {"canadian_loner": True}}, "bids"),
        (ROUND_ONE + "call C", {}, {"options": {"must_hold_trump": True}}, "bids"),
        (LONER, {}, {"options": {"loner_left_leads": True}}, "seat"),
        (LONER, {}, {"options": {"defend_alone": True}}, "phase"),
        (LONER, {}, {"options": {"defend_alone": "yes"}}, "options.defend_alone"),
        (LONER + "defend", EVERY_RULE, {"options": {}}, "bids"),
        (LONER + "defend", EVERY_RULE, {"discard": None}, "discard"),
        (LONER + "defend", EVERY_RULE, {"bids": [(0, "order alone"), (3, "defend")]}, "bids"),
        (LONER + "defend", EVERY_RULE, {"bids": [(0, "order"), (1, "defend")]}, "bids"),
        (LONER, EVERY_RULE, {"seat": 3, "to_move": 3, "discard": "10C"}, "seat"),
        (LONER, EVERY_RULE, {"hand": ["9H", "AC", "JS", "KS", "KD"]}, "upcard"),
        ("order, discard 9H, JH KD 9C", {"discard_upcard": True}, {"options": {}}, "upcard"),
        (
            LONER + "defend alone",
            EVERY_RULE,
            {"bids": [(0, "order alone"), (1, "defend alone"), (3, "defend")]},
            "bids",
        ),
    ],
)
def test_a_view_that_breaks_a_house_rule_is_blamed_on_the_right_field(after, rules, change, field):
    state = table(after, **rules)
    with pytest.raises(BadView) as refusal:
        read(state.view(state.to_move), **change)
    assert refusal.value.field == field


def test_a_maker_who_shows_out_of_the_suit_that_it_had_to_hold_is_refused():
    play = {"up": "9H", "after": ROUND_ONE + "pass, call S, AS 9D 9S 10S"}
    assert holding("AH KH QH JH", **play).legal
    with pytest.raises(BadView, match="bids: the maker can't have held"):
        holding("AH KH QH JH", **play, must_hold_trump=True)


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_conforms_under_every_rule_at_once(check):
    check(Setup(GAME, 4, EVERY_RULE))


def test_replay_names_the_rule_that_a_record_breaks():
    record = {"game": "euchre", "options": {"canadian_loner": True}, "seed": "00" * 32}
    result = run("replay", "-", stdin=record | {"moves": ["pass", "order it up"]})
    assert result.exit_code == 2
    assert result.stderr.endswith("may order only by going alone [canadian_loner]\n")
