"""Euchre's ladder of ratings."""

from collections.abc import Iterable

from emptyseat.bots import Bot
from emptyseat.bots.rated import rated_bot
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import contract_of
from emptyseat.builtin.euchre.view import EuchreView

RUNGS = {800: "easy", 1250: "medium", 1500: "hard", 1590: "expert", 1600: "master"}
"""Spaced so that each step of 200 gains about as much, which leaves master close to expert.
docs/ratings.md has the measurements."""


def could_waste_the_left(view: EuchreView) -> bool:
    """Whether the right bower is on the table, and the left could fall under it."""
    contract = contract_of(view)
    if contract is None or not view.trick:
        return False
    ranking = RANKINGS[contract.trump]
    _, best = ranking.winning(view.trick)
    return PACK.index[best] == ranking.right_bower and PACK.names[ranking.left_bower] in view.legal


def rated(levels: Iterable[Bot]) -> Bot:
    return rated_bot(levels, RUNGS, could_waste_the_left, depends_on=[__name__])
