import random

import msgspec
import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.games import BadInput, BadView, find_game
from emptyseat.testing import positions
from tests.builtin.thulla.tables import thulla

GAME = find_game("thulla")
FOLLOWING = thulla("AS 4H 9C", "2S KH 3C", "3S 7D 8C", after="AS 2S 3S 4H").view
LEADING = thulla("AS 4H 9C", "2S KH 3C", "3S 7D 8C", after="AS 2S 3S").view


def read(view, **changes):
    return GAME.read_view(msgspec.json.encode(msgspec.to_builtins(view) | changes))


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("to_move", {"to_move": 0}),
        ("seat", {"seat": 7, "to_move": 7}),
        ("seat", {"seat": -1, "to_move": -1}),
        ("counts", {"counts": [1] * 7}),
        ("counts", {"counts": [1, 2, 3]}),
        ("counts", {"counts": [-1, 2, 4]}),
        ("counts", {"counts": [1, 2, 0]}),
        ("counts", {"counts": [1, 3, 2]}),
        ("counts", {"counts": [1, 2]}),
        ("counts", {"counts": [1, 2, 2, 0]}),
        ("counts", {"counts": [1, 2, 10**30]}),
        ("away", {"away": [False, False, True]}),
        ("away", {"away": [False, True, False]}),
        ("away", {"away": [True, False, False]}),
        ("counts[0]", {"counts": ["1", 2, 2]}),
        ("away", {"away": [False]}),
        ("away", {"away": [True, False, True]}),
        ("loser", {"loser": 0}),
        ("moves", {"moves": 1000}),
        ("pickups", {"pickups": -1}),
        ("hand", {"hand": ["KH", "KH"]}),
        ("hand", {"hand": ["KH", "1C"]}),
        ("hand", {"hand": ["KH"]}),
        ("hand", {"hand": []}),
        ("waste", {"waste": [*FOLLOWING.waste, "KH"]}),
        ("trick", {"trick": [[2, "4H"]]}),
        ("trick", {"trick": [[0, ""]]}),
        ("trick", {"trick": [[0, "KH"]]}),
        ("trick", {"trick": [[2, "7D"], [0, "4H"]]}),
        ("last_trick", {"last_trick": [[9, "AS"]]}),
        ("first_trick", {"first_trick": True}),
        ("known", {"known": [["KH"], [], []]}),
        ("known", {"known": [[], ["7D"], []]}),
        ("known", {"known": [["9C", "8C"], [], []]}),
        ("known", {"known": [["9C"], [], ["9C"]]}),
        ("lacks", {"lacks": ["X", "", ""]}),
        ("lacks", {"lacks": ["", "H", ""]}),
        ("lacks", {"lacks": ["", "", "C"]}),
        ("lacks", {"lacks": ["D", "", "D"]}),
        ("caller", {"caller": 0}),
        ("drawer", {"drawer": 0}),
        ("legal", {"legal": ["KH", "3C"]}),
        ("legal", {"legal": ["KH", "call"]}),
        ("legal", {"legal": []}),
        ("options.empty_lead", {"options": {"empty_lead": "stay"}}),
    ],
)
def test_an_impossible_view_is_refused_by_its_field(field, changes):
    with pytest.raises(BadView) as refusal:
        read(FOLLOWING, **changes)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("move", "rule"),
    [("3C", "follow_suit"), ("7D", "not_your_card"), ("call", "only_leader_calls"), ("x", None)],
)
def test_a_listed_move_that_we_forbid_is_refused_by_its_rule(move, rule):
    with pytest.raises(BadView) as refusal:
        read(FOLLOWING, legal=["KH", move])
    assert (refusal.value.field, refusal.value.rule) == ("legal", rule)


def test_a_call_is_not_legal_at_a_table_without_them():
    with pytest.raises(BadView, match="legal"):
        read(LEADING, options={"hand_call": False})


def test_cards_may_come_in_any_order():
    assert read(LEADING, hand=["4H", "9C"], legal=["call", "9C", "4H"]).hand == ("4H", "9C")


def test_every_bot_moves_legally_from_any_tampered_view_that_passes():
    chance, passed = random.Random(0), 0
    views = [
        msgspec.to_builtins(match.state.view(match.state.to_move or 0))
        for seed in range(3)
        for match in positions(GAME, seed, 4, {"empty_lead": "draw"})
    ]
    for _ in range(1500):
        view, other = chance.sample(views, 2)
        changes = {field: other[field] for field in chance.sample(sorted(view), 2)}
        try:
            tampered = read(view, **changes)
        except BadInput:
            continue
        passed += 1
        for bot in bots_of("thulla").values():
            assert bot.choose(tampered, Ask(budget_ms=0.01)).move in tampered.legal
    assert passed > 100
