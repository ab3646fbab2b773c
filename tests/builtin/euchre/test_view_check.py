import re

import msgspec
import pytest

from emptyseat.builtin.euchre import GAME
from emptyseat.games import BadView
from tests.builtin.euchre.tables import holding, table

BIDDING = table("pass").view(1)
DISCARDING = table("order").view(3)
PLAYING = table("order, discard 10C, JH KD 9C 9H, AS").view(1)
CARD = re.compile(r"\b(9|10|[JQKA])[CDHS]\b")


def passes(*seats):
    return [(seat, "pass") for seat in seats]


@pytest.mark.parametrize(
    ("view", "change", "field"),
    [
        (BIDDING, {"seat": 5, "to_move": 5}, "seat"),
        (BIDDING, {"seat": 2, "to_move": 2}, "seat"),
        (BIDDING, {"dealer": -1}, "dealer"),
        (BIDDING, {"score": [10, 0]}, "score"),
        (BIDDING, {"options": {"points": 10**9}}, "options.points"),
        (BIDDING, {"upcard": None}, "upcard"),
        (BIDDING, {"upcard": "AD"}, "upcard"),
        (BIDDING, {"hand": ["AD", "AC", "JS", "KS"]}, "hand"),
        (BIDDING, {"hand": ["AD", "AC", "JS", "KS", "KS"]}, "hand"),
        (BIDDING, {"hand": ["AD", "AC", "JS", "KS", "2S"]}, "hand"),
        (BIDDING, {"bids": passes(1)}, "bids"),
        (BIDDING, {"bids": passes(0, 1, 2, 3, 0, 1, 2, 3, 0)}, "bids"),
        (BIDDING, {"bids": [(0, "call S")]}, "bids"),
        (BIDDING, {"bids": [(0, "order"), (1, "pass")]}, "bids"),
        (BIDDING, {"trump": "H"}, "trump"),
        (BIDDING, {"phase": "play"}, "phase"),
        (BIDDING, {"discard": "9C"}, "discard"),
        (BIDDING, {"trick": [(0, "AS")]}, "trick"),
        (BIDDING, {"legal": []}, "legal"),
        (DISCARDING, {"hand": ["10C", "10D", "9C", "10H", "QH", "KH"]}, "upcard"),
        (DISCARDING, {"legal": [*DISCARDING.legal, "discard 9H"]}, "legal"),
        (PLAYING, {"maker": 1}, "maker"),
        (PLAYING, {"alone": True}, "alone"),
        (PLAYING, {"taken": [0, 1]}, "taken"),
        (PLAYING, {"trick": [(0, "KS")]}, "trick"),
        (PLAYING, {"trick": [(2, "AS")]}, "trick"),
        (PLAYING, {"trick": [(0, "AS"), (1, "9S"), (2, "10S"), (3, "QS")]}, "trick"),
        (PLAYING, {"tricks": [[]]}, "tricks"),
        (PLAYING, {"tricks": [[]] * 5}, "tricks"),
        (PLAYING, {"hand": ["AC", "JS", "KS", "QH"]}, "hand"),
        (PLAYING, {"legal": list(PLAYING.hand)}, "legal"),
    ],
)
def test_an_impossible_view_is_refused_by_field_and_names_no_card(view, change, field):
    with pytest.raises(BadView) as refusal:
        GAME.read_view(msgspec.json.encode(msgspec.to_builtins(view) | change))
    assert refusal.value.field == field
    assert not CARD.search(str(refusal.value))


@pytest.mark.parametrize(
    ("hand", "after", "words"),
    [
        ("AS QS 9S 9D", "order, discard 10C, JH QH KH 10D", "upcard"),
        ("AS QS 9S 9D", "order, discard 10C, JH 9H KH QH", "upcard"),
        (
            "AH",
            "order, discard KH, 9C 10C JC AC, AS 9S 10S JS, AD 9D 10D QD, KC QC 10H QS, KD KS QH",
            "upcard",
        ),
        ("AS QS 9S", "order, discard 10C, JH KD 9C 9H, JD QH QC KH", "can't have held"),
        ("JC QC KC", "pass pass pass pass, call S, AH AC 10C 9C, AS 9D 10D JD", "no deal"),
    ],
)
def test_play_that_no_deal_allows_is_refused(hand, after, words):
    with pytest.raises(BadView, match=words):
        holding(hand, up="9H", after=after)
