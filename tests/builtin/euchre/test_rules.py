import re
from copy import deepcopy

import pytest

from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.games import BadInput, IllegalMove, UnreadableMove
from emptyseat.testing import CHECKS, Setup
from tests.builtin.euchre.tables import HANDS, moves, table

ROUND_ONE = "pass pass pass pass "
ORDERED = "order, discard 10C, "
FOUR_TRICKS = ORDERED + "JH KD 9C 9H, JD AD 9D 10H, AH AC QC QH, AS JS 9S 10D, QS KS 10S KH"
LONE_SPADES = ROUND_ONE + "call S alone, "


def test_the_deal_starts_after_the_dealer_and_turns_up_the_first_card_left():
    state = GAME.start(4, GAME.read_options({"dealer": 1}))
    state.shuffled(range(24))
    view = state.view(2)
    assert view.hand == PACK.names[0:20:4]
    assert (view.upcard, view.to_move) == (PACK.names[20], 2)


def test_the_dealer_takes_an_ordered_upcard_and_discards_another_card():
    state = table("order")
    assert state.to_move == 3
    assert state.legal() == tuple(f"discard {card}" for card in moves("10C 10D 10H QH KH"))
    state.play("discard 10C")
    assert (state.to_move, state.view(3).hand) == (0, ("10D", "9H", "10H", "QH", "KH"))


def test_only_the_dealer_sees_the_discard():
    state = table(ORDERED)
    assert [state.view(seat).discard for seat in range(4)] == [None, None, None, "10C"]
    assert GAME.public_move("discard 10C") == "discard"
    assert "10C" not in repr(state.events())


def test_a_dealer_who_sits_out_leaves_the_upcard():
    state = table("pass, order alone")
    assert (state.phase, state.to_move) == ("play", 0)
    assert "9H" not in state.view(3).hand


def test_a_hand_is_sorted_with_the_bowers_at_the_top_of_trumps():
    assert table(ORDERED).view(0).hand == ("QS", "AS", "AH", "JD", "JH")


def test_eight_passes_move_the_deal_on_with_no_score():
    state = table(ROUND_ONE * 2, stick_the_dealer=False)
    assert (state.to_move, state.finished, state.scores()) == (None, False, [0, 0, 0, 0])
    state.shuffled(range(24))
    assert (state.dealer, state.to_move) == (0, 1)


def test_the_first_side_to_reach_the_points_wins():
    state = table(FOUR_TRICKS, score=[9, 9])
    assert state.finished
    assert state.scores() == [10, 9, 10, 9]
    assert [event.text for event in state.events()] == [
        "Seat 3 plays KH.",
        "Seat 3 takes QS KS 10S KH with KH.",
        "Seat 0 makes it with 4 tricks: 1 point to seat 0 and seat 2, who have 10 against 9.",
        "The match goes to seat 0 and seat 2, 10 to 9.",
    ]


def test_between_hands_a_view_shows_the_hand_just_played():
    view = table(FOUR_TRICKS).view(1)
    assert (view.phase, view.taken, view.score, len(view.tricks)) == ("deal", (4, 1), (1, 0), 5)


def test_a_view_can_be_sketched_before_the_first_deal():
    view = GAME.start(4, GAME.read_options({"score": [3, 7]})).view(1)
    assert GAME.sketch(view) == ["Score: us 7, them 3; game is 10"]


def test_a_sketch_shows_trump_and_the_trick():
    assert GAME.sketch(table(ORDERED + "JH KD").view(2))[1:] == [
        "Seat 3 dealt, and took 9H.",
        "Trump: hearts (left bower JD), made by seat 0",
        "Tricks: us 0, them 0",
        "On the table: JH (seat 0), KD (seat 1)",
    ]


def test_default_moves_alone_finish_a_match_that_allows_passing_out():
    state = table(stick_the_dealer=False, points=1)
    while state.to_move is not None:
        state.play(state.default_move())
    assert state.finished


@pytest.mark.parametrize(
    ("after", "move", "words"),
    [
        (ORDERED + "AS", "AD", "must follow suit: spades were led"),
        (LONE_SPADES + "AH", "AH", "seat 1 doesn't hold AH"),
        (ROUND_ONE + "call C, AS", "JS", "JS is the left bower, which counts as a trump"),
        (ORDERED + "JD KD 9D", "10D", "hearts were led, and JD is the left bower"),
        ("order", "discard 9H", "must keep the upcard"),
        ("order", "discard AS", "seat 3 doesn't hold AS"),
        ("order", "10C", "must discard first"),
        ("", "call S", "only pass, or order hearts"),
        ("", "hearts", "only pass, or order hearts"),
        (ROUND_ONE, "call H", "hearts were turned down"),
        (ROUND_ONE, "order", "hearts were turned down"),
        (ROUND_ONE, "AS", "trump is not made yet"),
        (ROUND_ONE + "pass pass pass", "pass", "the dealer is stuck"),
        (ORDERED, "pass", "play a card"),
    ],
)
def test_an_illegal_move_is_refused_in_a_players_words_and_changes_nothing(after, move, words):
    state = table(after)
    before = deepcopy(state)
    with pytest.raises(IllegalMove, match=words):
        state.play(move)
    assert [state.view(seat) for seat in range(4)] == [before.view(seat) for seat in range(4)]
    assert state.events() == before.events()


@pytest.mark.parametrize(
    ("after", "typed", "move"),
    [
        ("", " Order  ALONE ", "order alone"),
        (ROUND_ONE, "call ♠ alone", "call S alone"),
        (ROUND_ONE, "call clubs", "call C"),
        ("order", "Discard t♣", "discard 10C"),
        (ORDERED, "j♥", "JH"),
        ("", "order up", "order"),
        ("", "Order it up!", "order"),
        ("", "pick it up", "order"),
        ("", "order up alone", "order alone"),
        ("", "order it up, alone", "order alone"),
        ("", "Pick it up and go alone", "order alone"),
        (ROUND_ONE, "Spades", "call S"),
        (ROUND_ONE, "♦️", "call D"),
        (ROUND_ONE, "s", "call S"),
        (ROUND_ONE, "clubs alone", "call C alone"),
        ("order", "discard the ten of clubs", "discard 10C"),
        ("order", "discard 10 of diamonds", "discard 10D"),
        (ORDERED, "Jack of Hearts", "JH"),
        (ORDERED, "ace of ♠", "AS"),
    ],
)
def test_a_move_may_be_typed_loosely(after, typed, move):
    assert table(after).play(typed) == move


@pytest.mark.parametrize(
    ("after", "typed", "both"),
    [
        (ORDERED, "jack", "JD or JH"),
        (ORDERED, "the ace", "AS or AH"),
        (ORDERED, "spades", "QS or AS"),
        ("order", "discard ten", "discard 10C or discard 10D or discard 10H"),
        (ROUND_ONE, "go alone", "call C alone or call D alone or call S alone"),
    ],
)
def test_words_that_fit_several_moves_are_refused_with_those_moves(after, typed, both):
    with pytest.raises(UnreadableMove, match=f"could be {both}: say which"):
        table(after).play(typed)


@pytest.mark.parametrize("text", ["call", "call X", "discard", "8S", "alone", "pass alone"])
def test_text_that_is_no_move_is_answered_with_the_moves(text):
    with pytest.raises(UnreadableMove, match="try pass, order, call H"):
        table().play(text)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"score": [10, 0]}, "options.score"),
        ({"score": [-1, 0]}, "options.score[0]"),
        ({"points": 0}, "options.points"),
        ({"dealer": 4}, "options.dealer"),
        ({"hands": ["JH JD AH AS", *HANDS[1:]]}, "hands[0]: a hand has five cards, not 4"),
        ({"kitty": "9H"}, "rest: the kitty has four"),
    ],
)
def test_an_impossible_table_is_refused_by_name(setup, words):
    with pytest.raises(BadInput, match=re.escape(words)):
        table(**setup)


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_conforms_with_other_options(check):
    options = {"stick_the_dealer": False, "points": 5, "dealer": 0, "score": [2, 1]}
    check(Setup(GAME, 4, options))
