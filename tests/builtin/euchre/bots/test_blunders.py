"""Positions in which a wrong move would make a partner swear."""

import pytest

from emptyseat.bots import Ask, bots_of
from tests.builtin.euchre.tables import table
from tests.support import cases


@pytest.mark.parametrize("case", cases("euchre_blunders.jsonl"), ids=lambda case: case["kind"])
def test_the_sound_move_is_found_whatever_the_entropy(case):
    (deal,), moves = case["record"]["deals"], case["record"]["moves"]
    state = table(" ".join(moves), map(" ".join, deal["hands"]), " ".join(deal["rest"]))
    view = state.view(state.to_move)
    for bot in map(bots_of("euchre").get, (case["bot"], "master")):
        found = {bot.choose(view, Ask(entropy=entropy)).move for entropy in range(10)}
        assert found <= set(case["expect"]["move_in"]), bot.level
