"""Thulla's bots."""

from emptyseat.bots.bot import Bot
from emptyseat.builtin.thulla.bots.simple import easy, medium
from emptyseat.builtin.thulla.bots.strong import expert, hard
from emptyseat.builtin.thulla.bots.tuning import TUNING

BOTS = (
    Bot("thulla", "easy", easy),
    Bot("thulla", "medium", medium),
    Bot("thulla", "hard", hard),
    Bot("thulla", "expert", expert, budget_ms=TUNING.expert_budget_ms),
)
