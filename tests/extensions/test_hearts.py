"""The example plug-in against OpenSpiel's Hearts, and its view check against tampering."""

import random
from collections import Counter

import msgspec
import pyspiel
import pytest
from hearts.game import GAME
from hearts.rules import NEXT_PASS
from hearts.view import PACK

from emptyseat.bots import Ask
from emptyseat.bots.free import free_bots
from emptyseat.games import BadInput, BadView, Options
from emptyseat.testing import positions
from tests.support import ROOT

CARDS = [PACK.names[13 * suit + rank] for rank in range(13) for suit in range(4)]
"""By OpenSpiel's action."""
VIEWS = [
    msgspec.to_builtins(match.state.view(match.state.to_move or 0))
    for match in positions(GAME, seed=0)
]
PASSING, FOLLOWING = VIEWS[1], VIEWS[21]


def test_open_spiel_agrees_at_every_step_of_1000_hands():
    referee, totals = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}), Counter()
    for seed in range(1000):
        chance, ours, theirs = (
            random.Random(seed),
            GAME.start(4, Options()),
            referee.new_initial_state(),
        )
        deck, ours.pass_to = chance.sample(CARDS, 52), seed % 4
        for action in (NEXT_PASS[ours.pass_to], *map(CARDS.index, deck)):
            theirs.apply_action(action)
        ours.shuffled([PACK.index[card] for card in deck])
        while legal := ours.legal():
            assert ours.to_move == theirs.current_player(), seed
            cards = [move.removeprefix("pass ") for move in legal]
            assert set(cards) == {CARDS[action] for action in theirs.legal_actions()}, seed
            ours.play(card := chance.choice(cards))
            theirs.apply_action(CARDS.index(card))
        assert theirs.is_terminal(), seed
        assert [26 + score for score in ours.scores()] == theirs.returns(), seed
        totals[sum(ours.scores())] += 1
    assert set(totals) == {-26, -78}, "some hands should shoot the moon"


def test_the_game_takes_under_200_lines():
    files = (ROOT / "examples/hearts/hearts").glob("*.py")
    assert 0 < sum(len(file.read_text().splitlines()) for file in files) < 200


@pytest.mark.parametrize(
    ("view", "changes", "field"),
    [
        (PASSING, {"seat": 4, "to_move": 4}, "seat"),
        (PASSING, {"pass_to": 0}, "passing"),
        (PASSING, {"passed": ["ZZ"]}, "passed"),
        (PASSING, {"passed": VIEWS[4]["passed"]}, "passed"),
        (PASSING, {"legal": []}, "legal"),
        (FOLLOWING, {"passing": True}, "passing"),
        (FOLLOWING, {"scores": [0]}, "scores"),
        (FOLLOWING, {"hand": FOLLOWING["hand"][1:]}, "hand"),
        (FOLLOWING, {"tricks": FOLLOWING["tricks"][::-1]}, "tricks"),
        (FOLLOWING, {"legal": FOLLOWING["hand"]}, "legal"),
    ],
)
def test_an_impossible_view_is_refused_by_its_field(view, changes, field):
    with pytest.raises(BadView) as refusal:
        GAME.read_view(msgspec.json.encode(view | changes))
    assert refusal.value.field == field


def test_the_search_moves_legally_from_any_tampered_view_that_passes():
    chance, passed, easy = random.Random(0), 0, free_bots(GAME)[1]
    for _ in range(1500):
        place = chance.randrange(len(VIEWS))
        other = VIEWS[place - chance.choice([1, 4, chance.randrange(len(VIEWS))])]
        changes = {field: other[field] for field in chance.sample(sorted(other), 2)}
        try:
            view = GAME.read_view(msgspec.json.encode(VIEWS[place] | changes))
        except BadInput:
            continue
        passed += 1
        assert easy.choose(view, Ask(budget_ms=0.01)).move in view.legal
    assert passed > 100
