"""The example plug-in against OpenSpiel's Hearts, and its view check against tampering."""

import random
from collections import Counter

import msgspec
import pyspiel
import pytest
from hearts.game import GAME
from hearts.rules import NEXT_PASS
from hearts.view import PACK

from emptyseat.games import BadView, Options
from emptyseat.testing import positions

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
