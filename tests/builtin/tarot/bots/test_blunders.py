"""Moves that a partner would swear at, even where they cost nothing against perfect play."""

import msgspec
import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.qualms import card_qualms
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.games import Record, replay
from emptyseat.games.cards.pack import each
from tests.builtin.tarot.tables import tarot
from tests.support import cases

BOTS = bots_of("tarot")
SEAT_0_TAKES = "garde-contre no-slam"
SEAT_1_TAKES = "pass garde-contre no-slam"


def view_of(case):
    state = replay(msgspec.convert(case["record"], Record)).state
    return state.view(state.to_move)


def moves_on_ten_seeds(level, view):
    return {BOTS[level].choose(view, Ask(entropy=seed)).move for seed in range(10)}


def frowned_on(table):
    p = CountedPosition(table.view)
    qualms = card_qualms(p, list(each(p.offered)))
    return {PACK.names[card] for card, qualm in qualms.items() if qualm}


@pytest.mark.parametrize("case", cases("tarot_blunders.jsonl"), ids=lambda case: case["kind"])
def test_a_known_blunder_is_not_made(case):
    for level in (case["bot"], "master"):
        assert moves_on_ten_seeds(level, view_of(case)) <= set(case["expect"]["move_in"]), level


def test_a_qualm_is_no_part_of_a_cards_value():
    case = next(case for case in cases("tarot_blunders.jsonl") if "honour" in case["kind"])
    queen_or_nine = BOTS["expert"].choose(view_of(case), Ask()).candidates
    assert [each.move for each in queen_or_nine] == ["9S", "QH"]
    assert queen_or_nine[0].value == pytest.approx(queen_or_nine[1].value)


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_search_under_trumps_with_its_lowest(level):
    table = tarot("21T 1-4T", "5T 7T 9T 11T", "EX ...", "", after=f"{SEAT_0_TAKES} 21T")
    assert moves_on_ten_seeds(level, table.view) == {"5T"}


@pytest.mark.parametrize(
    ("hands", "after", "cards"),
    [
        (("21T", "1T 5T 9T EX", "", ""), f"{SEAT_0_TAKES} 21T", {"1T", "9T"}),
        (("KH", "2H 9H JH QH", "", ""), f"{SEAT_0_TAKES} KH", {"9H", "JH", "QH"}),
        (("21T", "2T ...", "1T 9T", ""), f"{SEAT_1_TAKES} 21T 2T", set()),
        (("KH", "1H", "2H QH", ""), f"{SEAT_1_TAKES} KH 1H", set()),
        (("2-4T EX 1-7H 1-7S", "", "", ""), SEAT_0_TAKES, {"EX"}),
        (("2T", "5T 9T 20T", "", ""), f"{SEAT_0_TAKES} 2T", set()),
        (("2T", "3T ...", "4T ...", "5T 9T 20T"), f"{SEAT_0_TAKES} 2T 3T 4T", {"9T", "20T"}),
    ],
)
def test_a_card_is_frowned_on_only_where_it_would_be_wasted(hands, after, cards):
    assert frowned_on(tarot(*hands, after=after)) == cards
