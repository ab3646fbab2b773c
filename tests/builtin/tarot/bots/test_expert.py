from concurrent.futures import ThreadPoolExecutor

import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.tarot import GAME
from emptyseat.testing import positions
from tests.builtin.tarot.tables import tarot

EXPERT = bots_of("tarot")["expert"]


def decides(table):
    decision = EXPERT.choose(table.view, Ask())
    return decision.move, decision.reason


def weighs(table):
    decision = EXPERT.choose(table.view, Ask())
    return decision.move, {candidate.move: candidate.value for candidate in decision.candidates}


@pytest.mark.parametrize(
    ("hand", "before", "bid"),
    [
        ("2-5T 1-4H 1-4S 1-3C 1-3D", "", "pass"),
        ("2-5T 1-4H 1-4S 1-3C 1-3D", "petite", "pass"),
        ("2-7T 20T 21T EX KH 1-3H 1-3S 1C 1D", "", "garde"),
        ("1T 10-21T EX KH KS KD KC", "garde", "garde-contre"),
    ],
)
def test_expert_bids_what_the_hand_is_worth(hand, before, bid):
    hands = ["", hand] if before else [hand, ""]
    assert decides(tarot(*hands, "", "", after=before)) == (bid, "bid_on_playouts")


def test_expert_says_petite_with_a_hand_just_short_of_a_garde():
    move, values = weighs(tarot("2-6T 21T EX KH JH 1H 1-3S 1-3C 1D 2D", "", "", ""))
    assert move == "petite"
    assert values["garde"] < values["petite"] < values["pass"] == 0


def test_expert_keeps_the_chien_when_a_garde_sans_looks_only_a_little_better():
    move, values = weighs(tarot("1-9T 21T EX KH JH 1-2H 1-3S 1-3C 1-3D", "", ""))
    assert move == "garde"
    assert values["garde-sans"] > values["garde"]


def test_expert_stays_at_garde_sans_when_a_garde_contre_looks_only_a_little_better():
    move, values = weighs(tarot("2-5T 20T 21T EX KH 1H 1-2S 1-2C 1-2D", "", "", "", ""))
    assert move == "garde-sans"
    assert values["garde-contre"] > values["garde-sans"]


def test_expert_calls_a_king_that_it_lacks():
    table = tarot("KC KD KS 1H 2H 2-10T 21T", "", "", "", "", after="garde pass pass pass pass")
    assert decides(table) == ("call KH", "call_on_playouts")


def test_expert_discards_a_bare_queen():
    table = tarot("QD KH 1-4H KS 1-4S 2-6T 21T EX", "", "", "", chien="5-7H 5-7S")
    table.play("garde pass pass pass")
    while table.view.phase == "discard":
        move, reason = decides(table)
        assert reason == "discard_on_playouts"
        table.play(move)
    assert "QD" in table.view.discards


def test_expert_saves_the_petit_under_its_partners_21():
    table = tarot("21T", "2T ...", "1T 9T", "", after="pass garde-contre no-slam 21T 2T")
    assert decides(table) == ("1T", "play_on_playouts")


def test_expert_sees_that_the_petit_can_win_the_last_trick():
    table = tarot("1T 6-21T KH", "", "", "", after="garde-contre no-slam handful 6-15T")
    for card in ["21T", "20T", "19T", "18T", "17T", *(f"{rank}T" for rank in range(7, 17)), "KH"]:
        table.play(card).play_by_default(until=lambda view: not view.trick)
    assert decides(table) == ("6T", "solve_the_last_tricks")


def test_expert_shows_a_handful_as_hard_does():
    table = tarot("2-11T", "EX", "", "", after="garde-contre no-slam")
    assert decides(table)[1] == "show_a_handful"


def test_threads_asking_at_once_in_any_order_get_the_answers_that_one_gets_alone():
    states = (match.state for match in positions(GAME, 1, 5, {"hands": 1}))
    views = [state.view(state.to_move) for state in states if not state.finished][::4]

    def answer(view):
        return EXPERT.choose(view, Ask(entropy=7))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, views[::-1])) == list(map(answer, views))[::-1]
