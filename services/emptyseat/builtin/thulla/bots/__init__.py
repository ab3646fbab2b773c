"""Thulla's bots."""

from emptyseat.bots import Bot
from emptyseat.builtin.thulla.bots.easy import easy
from emptyseat.builtin.thulla.bots.expert import expert
from emptyseat.builtin.thulla.bots.hard import hard
from emptyseat.builtin.thulla.bots.medium import medium
from emptyseat.builtin.thulla.bots.rated import rated
from emptyseat.builtin.thulla.bots.tuning import TUNING

_LEVELS = (
    Bot("thulla", "easy", easy),
    Bot("thulla", "medium", medium),
    Bot("thulla", "hard", hard),
    Bot("thulla", "expert", expert, budget_ms=TUNING.expert_budget_ms),
)
BOTS = (*_LEVELS, rated(_LEVELS))
