import pytest

from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.scoring import Count, count, score
from emptyseat.testing import positions
from tests.builtin.tarot.tables import tarot
from tests.support import cases, run, run_json


@pytest.mark.parametrize(
    ("seats", "contract", "oudlers", "points", "extras", "unit", "takers_score"),
    [
        (4, "garde", 2, 49, {"handfuls": 20, "petit": 1}, 106, 318),
        (4, "garde-sans", 2, 45, {"petit": -1}, 76, 228),
        (4, "petite", 1, 44, {"handfuls": 20, "petit": 1}, -42, -126),
        (4, "garde", 2, 52, {"handfuls": 20}, 92, 276),
        (4, "garde", 2, 87, {"said": True, "slam": 1, "handfuls": 20, "petit": 1}, 582, 1746),
        (5, "garde", 2, 40.5, {"partner": 1}, -52, -104),
        (5, "garde", 2, 41.5, {"partner": 1}, 52, 104),
        (3, "garde", 2, 40.5, {}, -52, -104),
        (3, "garde", 2, 41.5, {}, 52, 104),
        (3, "garde-sans", 1, 51, {"handfuls": 30, "petit": -1}, 90, 180),
        (4, "petite", 3, 36, {}, 25, 75),
        (5, "garde-sans", 3, 60, {"handfuls": 30, "petit": 1}, 266, 1064),
        (4, "garde", 3, 80, {"said": True}, -62, -186),
        (4, "petite", 3, 91, {"slam": 1}, 280, 840),
        (4, "garde-contre", 0, 0, {"said": True, "slam": -1}, -886, -2658),
    ],
)
def test_the_table_of_scores(seats, contract, oudlers, points, extras, unit, takers_score):
    sheet = score(
        Count(int(2 * points), oudlers, extras.get("petit", 0), extras.get("slam", 0)),
        seats=seats,
        taker=0,
        partner=extras.get("partner"),
        contract=contract,
        handfuls=extras.get("handfuls", 0),
        slam_announced=extras.get("said", False),
    )
    assert (sheet.unit, sheet.scores[0], sheet.scores[-1]) == (unit, takers_score, -unit)


def seat_0_takes(*tricks):
    """Its count from a short hand. A trick is its leader, and then its cards."""
    plays = [
        [((int(leader) + i) % 4, card) for i, card in enumerate(names)]
        for leader, *names in map(str.split, tricks)
    ]
    return count(plays, [0], aside=0)


WON, LOST = "0 9C 1C 2C 3C", "0 1D 9D 2D 3D"


@pytest.mark.parametrize(
    ("tricks", "points", "oudlers"),
    [
        pytest.param([WON, "0 EX 9H 1H 2H", "1 9S 1S 2S 3S"], 2 + 4, 1, id="early, trick lost"),
        pytest.param(["0 9H EX 1H 2H", LOST], 1.5 + 0.5, 0, id="the other side's, early"),
        pytest.param([WON, LOST, "1 9H 1H 2H EX"], 2, 0, id="last, and lost whole"),
        pytest.param([LOST, "1 1H 2H EX 9H"], 6, 1, id="last, and won whole"),
        pytest.param([WON, "0 1H 9H EX 2H"], 2 + 4, 1, id="last, and won for half a point"),
        pytest.param([LOST, "1 9H 1H 2H EX"], 4, 1, id="last, for a side with no trick"),
        pytest.param([WON, "0 9H EX 1H 2H"], 2 + 2, 0, id="last, against a slam"),
    ],
)
def test_where_the_excuse_goes(tricks, points, oudlers):
    taken = seat_0_takes(*tricks)
    assert (taken.half_points / 2, taken.oudlers) == (points, oudlers)


def test_the_excuse_wins_the_last_trick_of_a_slam_and_the_petit_before_it_counts_as_last():
    taken = seat_0_takes(WON, "0 1T 1H 2H 3H", "0 EX KS 1S 2S")
    assert taken == Count(2 * (2 + 6 + 10), oudlers=2, petit_last=1, slam=1)


def test_the_petit_in_the_last_trick_counts_for_the_side_that_wins_it():
    assert seat_0_takes(WON, "0 1T 2T 1H 2H").petit_last == -1
    assert seat_0_takes("0 1T 1H 2H 3H", WON).petit_last == 0


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_in_random_play_the_points_total_91_and_the_scores_0(seats):
    for seed in range(100):
        *_, match = positions(GAME, seed, seats, {"hands": 1})
        view = match.state.view(0)
        [sheet] = view.sheets
        played = PACK.mask(card for trick in view.tricks for _, card in trick)
        defence = set(range(seats)) - {sheet.taker, sheet.partner}
        aside = PACK.all - played if sheet.contract == "garde-contre" else 0
        defences = count(view.tricks, defence, aside)
        assert sheet.points + defences.half_points / 2 == 91
        assert sheet.oudlers + defences.oudlers == 3
        assert sum(view.scores) == 0


def test_the_last_card_tells_its_trick_and_then_the_score_sheet():
    table = tarot("1T 6-21T EX", "", "", "", after="garde-sans pass pass pass slam handful 6-15T")
    for card in [*(f"{rank}T" for rank in range(21, 5, -1)), "1T", "EX"]:
        table.play(card).play_by_default(until=lambda view: not view.trick)
    _, trick, sheet = table.state.events()
    assert (trick.seat, trick.cards[0]) == (0, "EX")
    assert sheet.text == (
        "Seat 0 makes its garde-sans by 55: 91 points, and 36 needed with 3 oudlers. "
        "Contract (25 + 55) × 4: +320; handfuls: +20; petit in the last trick: +40; slam: +400; "
        "unit: +780. Scores: seat 0 +2340, seat 1 -780, seat 2 -780, seat 3 -780."
    )
    assert sheet.detail["unit"] == 780


def test_replay_shows_the_score_sheet():
    record = cases("tarot.jsonl")[0]["record"]
    assert run_json("replay", "-", stdin=record)["sheets"][0]["unit"] == -50
    assert "unit: -50" in run("replay", "-", "--seat", 0, stdin=record).stdout
