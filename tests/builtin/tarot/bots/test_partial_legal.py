"""What the bots choose when another server lists only some of the moves that we allow."""

import msgspec
import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.tarot import GAME
from tests.builtin.tarot.tables import spelled_out, tarot

LEVELS = list(bots_of("tarot"))
STRONG = tarot("1T 10-21T EX KH KS KD KC", "", "", "")
WEAK = tarot("2-3T 1-4H 1-4S 1-4C 1-4D", "", "", "")
LONG_TRUMPS = tarot("2-15T", "EX", "", "", after="garde-contre no-slam")


def chosen(level, table, *legal):
    view = GAME.read_view(msgspec.json.encode(msgspec.structs.replace(table.view, legal=legal)))
    return bots_of("tarot")[level].choose(view, Ask()).move


def handful(cards):
    return " ".join(["handful", *spelled_out(cards)])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("table", "legal", "bid"),
    [
        (STRONG, "pass petite garde", "garde"),
        (STRONG, "pass petite", "petite"),
        (WEAK, "pass garde", "pass"),
        (WEAK, "garde-contre garde petite", "petite"),
    ],
)
def test_a_bot_makes_the_listed_bid_nearest_to_its_hands_worth(level, table, legal, bid):
    assert chosen(level, table, *legal.split()) == bid


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_barred_from_its_lowest_card_gives_up_the_next_cheapest(level):
    table = tarot("KH 1H", "2H 9H QH", "3H ...", "4H ...", after="garde-contre no-slam KH")
    assert chosen(level, table, "QH", "9H") == "9H"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_shows_the_handful_as_it_was_listed_when_nothing_else_is(level):
    listed = handful("15T 14T 2-9T")
    assert chosen(level, LONG_TRUMPS, listed) == listed


def test_a_bot_shows_the_largest_listed_handful_and_hides_its_best_trumps():
    legal = ("2T", handful("2-11T"), handful("3-15T"), handful("2-14T"))
    assert chosen("hard", LONG_TRUMPS, *legal) == handful("2-14T")
    assert chosen("hard", LONG_TRUMPS, "2T", "3T") in ("2T", "3T")


def test_a_listed_handful_permits_any_other_of_its_size():
    assert GAME.is_listed(handful("3-12T"), ["2T", handful("2-11T")])
    assert not GAME.is_listed(handful("2-14T"), ["2T", handful("2-11T")])
    assert not GAME.is_listed("3T", ["2T", handful("2-11T")])
