import pytest

from emptyseat.games import IllegalMove, UnreadableMove, find_game
from emptyseat.testing import CHECKS, Setup
from emptyseat.testing.playthrough import new_match
from tests.builtin.thulla.tables import cards, thulla

GAME = find_game("thulla")


@pytest.mark.parametrize(
    "counts", [(26, 26), (18, 17, 17), (13,) * 4, (11, 11, 10, 10, 10), (9, 9, 9, 9, 8, 8)]
)
def test_the_whole_pack_is_dealt_from_seat_0(counts):
    match = new_match(GAME, len(counts), {})
    match.shuffled(range(52))
    assert match.state.view(0).counts == counts
    assert [match.state.view(seat).hand[0] for seat in (0, 1)] == ["2C", "3C"]


def test_the_ace_of_spades_must_open():
    table = thulla("2S 3H", "AS KS")
    assert (table.view.seat, table.view.legal) == (1, ("AS",))
    with pytest.raises(IllegalMove, match="must open"):
        table.play("KS")


def test_there_is_no_thulla_in_the_first_trick_and_the_opener_leads_again():
    table = thulla("AS 4H", "9D 2H", "KS 3H", after="AS 9D")
    assert table.view.seat == 2
    table.play("KS")
    assert (table.view.seat, table.view.counts) == (0, (1, 1, 1))
    assert {"AS", "9D", "KS"} <= set(table.view.waste)
    assert table.view.lacks == ("", "S", "")


def test_a_seat_must_follow_suit_but_need_not_beat():
    table = thulla("AS 9H 2C", "2S KH 3H 3C", after="AS 2S 9H")
    assert table.view.legal == ("3H", "KH")
    with pytest.raises(IllegalMove, match="must follow suit: hearts"):
        table.play("3C")


def test_a_clean_trick_goes_to_the_waste_and_its_highest_card_leads():
    table = thulla("AS 4H 9C", "2S KH 3C", "3S 7H 8C", after="AS 2S 3S 4H KH 7H")
    assert table.view.seat == 1
    assert {"4H", "KH", "7H"} <= set(table.view.waste)
    assert table.view.last_trick == ((0, "4H"), (1, "KH"), (2, "7H"))


def test_a_thulla_stops_the_trick_and_hands_the_pile_to_the_highest_card_of_the_led_suit():
    table = thulla("AS 4H 9C", "2S KH 3C", "3S AD 8C", "4S AH", after="AS 2S 3S 4S")
    table.play("4H KH AD")
    assert (table.view.seat, table.hand(1), table.hand(3)) == (1, cards("3C 4H KH AD"), ("AH",))
    assert table.view.known[1] == cards("4H KH AD")
    assert (table.view.lacks[2], table.view.pickups) == ("H", 1)


def test_a_pick_up_leaves_lacks_alone_and_a_clean_trick_ends_a_run_of_them():
    table = thulla("AS 4H 9C 2D", "2S 3C 5D 6D 7D", after="AS 2S 4H 3C 9C 5D")
    assert (table.view.lacks, table.view.pickups) == (("", "CH"), 2)
    table.play("5D 6D")
    assert (table.view.pickups, table.view.known[0]) == (0, cards("3C 9C 4H"))


def test_a_seat_that_has_played_its_last_card_can_still_be_handed_the_pile():
    table = thulla("AS 4H 9C", "2S KH", "3S 7D 8C", after="AS 2S 3S 4H KH 7D")
    assert (table.view.seat, table.view.away) == (1, (False, False, False))


def test_throwing_a_last_card_as_a_thulla_gets_a_seat_away():
    table = thulla("AS 4H 9C", "2S 7D", "3S 5H", after="AS 2S 3S 4H 7D")
    assert table.view.away == (False, True, False)


def test_when_the_winner_is_away_the_next_seat_leads():
    table = thulla("AS 4H 9C", "2S KH", "3S 7H 8C", after="AS 2S 3S 4H KH 7H")
    assert (table.view.seat, table.view.away) == (2, (False, True, False))


def test_the_last_seat_still_in_loses():
    state = thulla("AS KH", "2S 4H 9C", "3S 7H", after="AS 2S 3S KH 4H 7H").state
    assert (state.finished, state.scores(), state.legal()) == (True, [0, -1, 0], ())


@pytest.mark.parametrize("empty_lead", ["away", "draw"])
def test_when_all_empty_their_hands_at_once_the_highest_card_loses(empty_lead):
    table = thulla("AS 4H", "2S 7H", "3S KH", after="AS 2S 3S 4H 7H KH", empty_lead=empty_lead)
    assert table.state.scores() == [0, 0, -1]


def test_an_accepted_call_takes_the_next_hand_unseen_and_may_be_made_again():
    table = thulla("AS 4H", "2S 7D", "3S 8C", "4S 9C", after="AS 2S 3S 4S call")
    assert (table.view.seat, table.view.legal) == (1, ("accept", "refuse"))
    table.play("accept")
    assert (table.view.seat, table.view.legal) == (0, ("7D", "4H", "call"))
    assert (table.view.away[1], table.state.view(2).known[0]) == (True, ())
    table.play("call accept")
    assert table.view.legal == ("8C", "7D", "4H")


def test_a_call_joins_known_cards_and_keeps_only_the_suits_that_both_seats_lack():
    table = thulla("AS 4H 9C", "2S KH 2C", "3S 3D 4D 9D", "4S 5H", after="AS 2S 3S 4S 4H KH 3D")
    table.play("2C 4D call accept")
    assert (table.view.lacks[1], table.view.known[1]) == ("", cards("2C 3D 4D 4H KH"))
    table = thulla("AS 4H 5C", "2D KH 3D", "2C 3C 4C", "4S 5H", after="AS 2D 2C 4S 4H KH 3C")
    assert table.view.lacks == ("", "S", "HS", "")
    table.play("call accept")
    assert table.view.lacks[1] == "S"


def test_after_a_refusal_the_caller_must_lead_and_may_call_at_a_later_trick():
    table = thulla("AS KH 2C", "2S 7H 3C", "3S 8H 4C", after="AS 2S 3S call refuse")
    assert (table.view.seat, table.view.legal) == (0, ("2C", "KH"))
    table.play("KH 7H 8H")
    assert "call" in table.view.legal


@pytest.mark.parametrize(
    ("after", "options", "move", "why", "rule"),
    [
        ("", {}, "4H", "must open", "open_with_the_ace"),
        ("AS 2S 3S 4H", {}, "3C", "hearts were led", "follow_suit"),
        ("", {}, "call", "until the first trick is over", "no_call_in_first_trick"),
        ("AS 2S 3S 4H", {}, "call", "about to lead", "only_leader_calls"),
        ("AS 2S 3S", {"hand_call": False}, "call", "without Hand Calls", "no_hand_calls"),
        ("AS 2S 3S call accept", {}, "call", "three or more", "call_needs_three_seats"),
        ("AS 2S 3S call refuse", {}, "call", "refused", "lead_after_refusal"),
        ("AS 2S 3S call", {}, "7H", "answered first", "answer_the_call"),
        ("AS 2S 3S", {}, "accept", "no Hand Call", "no_call_to_answer"),
        ("AS 2S 3S", {}, "7H", "doesn't hold 7H", "not_your_card"),
        ("AS 2S 3S KH 7H 8H", {"empty_lead": "draw"}, "call", "must be led", "lead_the_drawn_card"),
    ],
)
def test_an_illegal_move_is_told_the_rule_that_it_breaks(after, options, move, why, rule):
    first = "AS KH" if "KH" in after else "AS 4H"
    table = thulla(first, "2S 7H 3C", "3S 8H 4C", after=after, **options)
    with pytest.raises(IllegalMove, match=why) as refusal:
        table.play(move)
    assert refusal.value.rule == rule


def test_an_endless_cycle_ends_at_1000_moves_and_the_first_seat_with_the_most_cards_loses():
    table = thulla("AS 2S 4D 9D", "3S 5S", "4S 3H 9H", after="AS 3S 4S")
    table.play("2S 5S 3H 3H 9H 4D 4D 9D 2S " * 110 + "2S 5S 3H 3H 9H 4D")
    assert not table.state.finished
    table.play("4D")
    assert table.state.view(0).counts == (1, 2, 2)
    assert table.state.scores() == [0, -1, 0]


def test_with_draw_the_winner_of_a_last_card_draws_from_earlier_waste_and_leads_it():
    table = thulla("AS 4H", "2S 2H 3C", "3S 3H 4C", after="AS 2S 3S 4H 2H", empty_lead="draw")
    table.match.play("3H")
    assert table.state.chance.size == 52 - 5
    table.match.shuffled([table.drawable().index("AS")])
    assert (table.view.seat, table.view.legal, table.view.drawer) == (0, ("AS",), 0)
    assert "AS" not in table.view.waste


def test_with_three_in_a_drawer_that_meets_a_thulla_picks_up_and_plays_on():
    table = thulla("AS 4H", "2S 2H 3C 4C", "3S 3H 5C", after="AS 2S 3S", empty_lead="draw")
    table.play("4H 2H 3H AS 3C", draws="AS")
    assert (table.view.seat, table.view.hand) == (0, ("3C", "AS"))


@pytest.mark.parametrize(
    ("other", "reply", "scores"),
    [
        ("KD 2C", "KD", [0, -1]),
        ("KD", "KD", [0, -1]),
        ("2C 3C", "2C", [-1, 0]),
        ("2D", "2D", [-1, 0]),
    ],
    ids=["higher", "higher and last", "thulla", "lower and last"],
)
def test_with_two_in_the_reply_to_a_drawn_card_settles_it(other, reply, scores):
    table = thulla("AS", f"2S {other}", empty_lead="draw")
    table.play(f"AS 2S 9D {reply}", draws="9D")
    assert table.state.scores() == scores


def test_with_two_in_a_lower_reply_means_another_draw():
    table = thulla("AS", "2S 2D 5H", empty_lead="draw")
    table.play("AS 2S", draws="9D")
    table.play("9D 2D", draws="4H")
    assert (table.view.seat, table.view.legal) == (0, ("4H",))


@pytest.mark.parametrize(("typed", "move"), [(" th ", "10H"), ("10♥️", "10H"), ("Call", "call")])
def test_a_move_may_be_typed_loosely(typed, move):
    assert thulla("AS 10H", "2S 2H", "3S 3H", after="AS 2S 3S").state.play(typed) == move


@pytest.mark.parametrize("typed", ["ace of spades", "The Ace of Spades", " ace  spades ", "A of ♠"])
def test_a_card_may_be_typed_in_words(typed):
    assert thulla("AS", "2S").match.play(typed) == "AS"


def test_text_that_is_no_move_is_unreadable_not_illegal():
    with pytest.raises(UnreadableMove, match="'11H' is not a card"):
        thulla("AS", "2S").play("11H")


def test_events_tell_the_table_what_happened():
    table = thulla("AS 4H", "2S 7D", after="AS 2S 4H 7D")
    assert [event.text for event in table.state.events()] == [
        "Seat 1 plays 7D.",
        "Thulla! Seat 0 picks up 4H 7D.",
        "Seat 1 is away.",
        "Seat 0 loses.",
    ]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(
    "setup",
    [
        Setup(GAME, 2, {"empty_lead": "draw"}, matches=2),
        Setup(GAME, 5, {"empty_lead": "draw"}, matches=2),
        Setup(GAME, 4, {"hand_call": False}, matches=1),
    ],
    ids=str,
)
def test_the_options_conform(setup, check):
    check(setup)
