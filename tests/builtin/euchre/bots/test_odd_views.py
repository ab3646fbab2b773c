"""Kernels check no bounds, so whatever passes the view check must be safe to play from."""

import random
from collections import Counter

import msgspec
import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.notation import MOVES
from emptyseat.games import BadInput
from emptyseat.testing import positions
from tests.builtin.euchre.tables import EVERY_RULE

WORDS = [*GAME.deck * 2, *sorted(MOVES), *"CDHS", "bid", "discard", "defend", "play", "over", ""]


def altered(value, chance):
    """The same JSON value with one small change somewhere inside."""
    if isinstance(value, dict):
        key = chance.choice(list(value))
        return value | {key: altered(value[key], chance)}
    if isinstance(value, tuple) and value:
        i = chance.randrange(len(value))
        changed = (altered(value[i], chance),)
        return value[:i] + chance.choice([changed, changed, (), (value[i],) * 2]) + value[i + 1 :]
    if isinstance(value, bool):
        return not value
    return chance.randint(-1, 10) if isinstance(value, int) else chance.choice([None, *WORDS])


@pytest.mark.parametrize("options", [{}, EVERY_RULE], ids=["usual", "house rules"])
def test_an_altered_view_is_refused_or_gets_a_legal_move_from_every_level(options):
    chance, outcomes = random.Random(0), Counter()
    for seed in range(8):
        for match in positions(GAME, seed, options=options):
            real = msgspec.to_builtins(match.state.view(match.state.to_move or 0))
            for _ in range(6):
                try:
                    view = GAME.read_view(msgspec.json.encode(altered(real, chance)))
                except BadInput:
                    outcomes["refused"] += 1
                    continue
                outcomes["played"] += 1
                for bot in bots_of("euchre").values():
                    assert bot.choose(view, Ask(budget_ms=0)).move in view.legal
    assert outcomes["refused"] > outcomes["played"] > 100
