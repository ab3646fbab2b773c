from copy import deepcopy

import msgspec
import pytest

from emptyseat.builtin.tarot import GAME
from tests.builtin.tarot.tables import Table, cards, deal, tarot

DISCARDS = " ".join(f"discard {rank}S" for rank in range(1, 7))


def seen_by(seat, table):
    view = table.state.view(seat)
    return msgspec.json.encode(
        [view, GAME.sketch(view), table.state.events(), table.state.scores()]
    )


@pytest.mark.parametrize(
    ("bid", "shown"), [("petite", "1-6D"), ("garde", "1-6D"), ("garde-sans", "")]
)
def test_the_chien_is_seen_only_once_it_is_turned(bid, shown):
    table = tarot("", "", "", "", chien="1-6D", after=f"{bid} pass pass")
    assert table.view.chien == ()
    table.play("pass")
    assert {table.state.view(seat).chien for seat in range(4)} == {cards(shown)}


def test_at_five_the_chien_stays_down_until_the_call():
    table = tarot("", "", "", "", "", chien="1-3D", after="garde pass pass pass pass")
    assert table.view.chien == ()
    assert table.play("call KH").told == "Seat 0 calls KH. The chien is 1D 2D 3D."


def test_only_the_taker_sees_its_discards_even_after_the_hand():
    table = tarot("1-6S", "", "", "", after=f"garde pass pass pass {DISCARDS}")
    assert table.told == "Seat 0 discards a card."
    assert GAME.public_move("discard 6S") == "discard"
    table.play_by_default()
    assert table.state.view(0).discards == cards("1-6S")
    assert b'"6S"' not in seen_by(1, table)


@pytest.mark.parametrize(("elsewhere", "watchers"), [(3, [0, 1, 4]), ("chien", [0, 1, 3, 4])])
def test_nobody_can_tell_where_the_called_card_is_until_it_falls(elsewhere, watchers):
    with_seat_2 = deal("1H", "2H", "KH 3-5H", "QH 6-8H", "9H 10H JH", chien="NH 1C 2C")
    otherwise = deepcopy(with_seat_2)
    pile = otherwise.rest if elsewhere == "chien" else otherwise.hands[elsewhere]
    otherwise.hands[2][0], pile[0] = pile[0], "KH"
    bidding = "garde-sans pass pass pass pass call KH no-slam"
    one, other = (Table(cards, {}).play(bidding) for cards in (with_seat_2, otherwise))
    while (move := one.state.default_move()) not in ("KH", "QH"):
        for seat in watchers:
            assert seen_by(seat, one) == seen_by(seat, other)
        one.play(move)
        other.play(move)
    assert len(one.view.tricks) > 5
    one.play_by_default(until=lambda view: one.state.default_move() == "KH")
    assert "Seat 2 is the taker's partner." in one.play("KH").told


def test_a_taker_whose_call_lies_in_the_chien_scores_alone():
    table = tarot("", "", "", "", "", chien="KH 1C 2C", after="garde-contre call KH")
    assert "alone" not in " ".join(GAME.sketch(table.view))
    [sheet] = table.play_by_default().state.view(0).sheets
    assert sheet.partner is None
    assert sheet.scores == (4 * sheet.unit, *[-sheet.unit] * 4)


def test_the_sketch_gives_each_seats_side_only_as_far_as_the_viewer_knows_it():
    table = tarot("2S", "3S", "KH", "", "", after="garde-contre call KH no-slam 2S")
    assert GAME.sketch(table.state.view(1)) == [
        "Hand 1 of 1, garde-contre by seat 0, calling KH",
        "Seat 0: score +0; taker; 0 tricks",
        "Seat 1: score +0; defender; 0 tricks",
        "Seat 2: score +0; side unknown; 0 tricks",
        "Seat 3: score +0; side unknown; 0 tricks",
        "Seat 4: score +0; side unknown; 0 tricks",
        "On the table: 2S (seat 0)",
    ]
    assert GAME.sketch(table.state.view(2))[3:5] == [
        "Seat 2: score +0; partner; 0 tricks",
        "Seat 3: score +0; defender; 0 tricks",
    ]
