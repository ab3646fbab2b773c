import random
import re

import msgspec
import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.games import BadInput, BadView
from emptyseat.testing import positions
from tests.builtin.tarot.tables import cards, tarot

FOUR = ("1-5H 1-3S 12-21T", "6H 7H 4-6S 2-4T", "-H 7S 5-7T ...", "8H 8S ...")
DISCARDS = " ".join(f"discard {rank}C" for rank in range(1, 7))


def four(after):
    return tarot(*FOUR, chien="1-6C", after=after).view


BIDDING = four("petite")
DISCARDING = four("garde pass pass pass discard 1C")
FOLLOWING = four(f"garde pass pass pass {DISCARDS} no-slam 1H 6H 5T 8H 7S 8S 1S")
CALLED = tarot("2S", "3S", "KH", "", "", after="garde-contre call KH no-slam 2S").view
AT_THREE = tarot("2-16T", "1T 17T ...", "", after="garde-contre no-slam").view
SHEET = tarot("", "", "", "", after="garde-contre").play_by_default().state.view(0).sheets[0]


def read(view, **changes):
    return GAME.read_view(msgspec.json.encode(msgspec.to_builtins(view) | changes))


def swapped(hand, old, new):
    return [new if card == old else card for card in hand]


@pytest.mark.parametrize(
    ("view", "field", "changes"),
    [
        (BIDDING, "scores", {"scores": [0, 0, 0]}),
        (BIDDING, "scores", {"scores": [1, 0, 0, 0]}),
        (BIDDING, "seat", {"seat": -1, "to_move": -1}),
        (BIDDING, "seat", {"seat": 2, "to_move": 2}),
        (BIDDING, "dealer", {"dealer": 10**30}),
        (BIDDING, "options.dealer", {"options": {"dealer": 4}}),
        (BIDDING, "sheets", {"sheets": [SHEET]}),
        (BIDDING, "sheets", {"sheets": [SHEET], "options": {"hands": 3}}),
        (BIDDING, "phase", {"phase": "over"}),
        (BIDDING, "phase", {"phase": "play"}),
        (BIDDING, "bids", {"bids": ["garde", "petite"]}),
        (BIDDING, "bids", {"bids": ["pass"] * 5}),
        (BIDDING, "taker", {"taker": 2}),
        (BIDDING, "contract", {"contract": "garde"}),
        (BIDDING, "called", {"called": "KH"}),
        (BIDDING, "slam", {"slam": True}),
        (BIDDING, "chien", {"chien": cards("1-6C")}),
        (BIDDING, "hand", {"hand": BIDDING.hand[1:]}),
        (BIDDING, "hand", {"hand": swapped(BIDDING.hand, "6H", "7H")}),
        (BIDDING, "hand", {"hand": swapped(BIDDING.hand, "6H", "AH")}),
        (BIDDING, "hand", {"hand": cards("1-10C 1-7D 1T")}),
        (BIDDING, "legal", {"legal": ["pass", "petite"]}),
        (BIDDING, "legal", {"legal": ["passe"]}),
        (BIDDING, "legal", {"legal": []}),
        (BIDDING, "handfuls", {"handfuls": [[]] * 3}),
        (BIDDING, "hand", {"dealer": 2, "scores": [0] * 3, "handfuls": [[]] * 3}),
        (BIDDING, "scores", {"scores": [0] * 6, "handfuls": [[]] * 6}),
        (AT_THREE, "scores", {"scores": [0] * 4}),
        (AT_THREE, "scores", {"scores": [0] * 2}),
        (AT_THREE, "handfuls", {"handfuls": [[]] * 4}),
        (AT_THREE, "handfuls", {"handfuls": [cards("2-11T"), [], []]}),
        (AT_THREE, "hand", {"hand": AT_THREE.hand[:18]}),
        (AT_THREE, "called", {"called": "KH"}),
        (AT_THREE, "dealer", {"dealer": 3}),
        (AT_THREE, "chien", {"chien": cards("1-6C")}),
        (AT_THREE, "options.hands", {"options": {"hands": 31}}),
        (AT_THREE, "legal", {"legal": ["handful " + " ".join(cards("2-11T"))]}),
        (AT_THREE, "legal", {"legal": ["handful " + " ".join(cards("2-13T 21T"))]}),
        (AT_THREE, "legal", {"legal": ["handful 2 3 4 5 6 7 8 9 10 11 12 13 14"]}),
        (DISCARDING, "phase", {"phase": "call"}),
        (DISCARDING, "discards", {"phase": "slam"}),
        (DISCARDING, "discards", {"discards": ["KC"]}),
        (DISCARDING, "hand", {"discards": ["2C"]}),
        (DISCARDING, "chien", {"chien": cards("1-5C KD")}),
        (FOLLOWING, "discards", {"discards": ["1C"]}),
        (FOLLOWING, "handfuls", {"handfuls": []}),
        (FOLLOWING, "handfuls", {"handfuls": [cards("13-21T"), [], [], []]}),
        (FOLLOWING, "handfuls", {"handfuls": [[], cards("12-21T"), [], []]}),
        (FOLLOWING, "handfuls", {"handfuls": [cards("12-21T"), [], cards("12-21T"), []]}),
        (FOLLOWING, "hand", {"handfuls": [cards("4T 13-21T"), [], [], []]}),
        (FOLLOWING, "hand", {"hand": swapped(FOLLOWING.hand, "7H", "1C")}),
        (FOLLOWING, "hand", {"hand": swapped(FOLLOWING.hand, "7H", "1H")}),
        (FOLLOWING, "tricks", {"tricks": [FOLLOWING.tricks[0][:3]]}),
        (FOLLOWING, "tricks", {"tricks": [FOLLOWING.tricks[0][::-1]]}),
        (FOLLOWING, "tricks", {"tricks": FOLLOWING.tricks * 40}),
        (FOLLOWING, "trick", {"trick": [[9, "7S"], [3, "8S"], [0, "1S"]]}),
        (FOLLOWING, "trick", {"trick": FOLLOWING.trick[:2]}),
        (FOLLOWING, "trick", {"trick": [[2, "9H"], [3, "10H"], [0, "2H"]]}),
        (FOLLOWING, "tricks", {"trick": [[2, "7S"], [3, "9H"], [0, "2H"]]}),
        (FOLLOWING, "legal", {"legal": ["4S", "7H"]}),
        (CALLED, "called", {"called": None}),
        (CALLED, "called", {"called": "5H"}),
        (CALLED, "trick", {"called": "KS"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_view_is_refused_by_its_field_and_no_card_is_named(view, field, changes):
    with pytest.raises(BadView) as refusal:
        read(view, **changes)
    assert refusal.value.field == field
    assert not set(re.findall(r"\w+", str(refusal.value))) & set(PACK.names)


@pytest.mark.parametrize(
    ("view", "move", "rule"),
    [(BIDDING, "petite", "bid_too_low"), (FOLLOWING, "7H", "follow_suit"), (BIDDING, "x", None)],
)
def test_a_listed_move_that_we_forbid_is_refused_with_its_rule(view, move, rule):
    with pytest.raises(BadView, match=r"legal\[1\]") as refusal:
        read(view, legal=[view.legal[0], move])
    assert refusal.value.rule == rule


def damaged(value, chance):
    """The same JSON, with one thing changed somewhere in it."""
    if isinstance(value, dict):
        key = chance.choice(list(value))
        return value | {key: damaged(value[key], chance)}
    if isinstance(value, list | tuple) and value:
        i = chance.randrange(len(value))
        middle = chance.choice([[], [value[i]] * 2, *[[damaged(value[i], chance)]] * 4])
        return [*value[:i], *middle, *value[i + 1 :]]
    if isinstance(value, list | tuple):
        return chance.sample(PACK.names[56:], chance.choice([1, 8, 10]))
    if isinstance(value, str):
        return chance.choice([*PACK.names, "play", "slam", "discard", "garde", "garde-sans"])
    return chance.choice([None, True, -1, 0, 1, 2, 3, 4, 5, 2**40])


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_a_damaged_view_is_refused_or_every_bot_moves_legally_from_it(seats):
    chance = random.Random(seats)
    accepted = 0
    for seed in range(6):
        for match in positions(GAME, seed, seats, {"hands": 1}):
            for _ in range(3 if match.state.to_move is not None else 0):
                fields = msgspec.to_builtins(match.state.view(match.state.to_move))
                try:
                    view = GAME.read_view(msgspec.json.encode(damaged(fields, chance)))
                except BadInput:
                    continue
                accepted += 1
                for bot in bots_of("tarot").values():
                    assert bot.choose(view, Ask(budget_ms=0)).move in view.legal
    assert accepted > 20
