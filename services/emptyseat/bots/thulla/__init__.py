"""Thulla's bots."""

from emptyseat.bots.bot import Bot
from emptyseat.bots.thulla.simple import easy, medium
from emptyseat.bots.thulla.strong import expert, hard
from emptyseat.bots.thulla.tuning import TUNING

BOTS = (
    Bot("thulla", "easy", easy),
    Bot("thulla", "medium", medium),
    Bot("thulla", "hard", hard),
    Bot("thulla", "expert", expert, budget_ms=TUNING.expert_budget_ms),
)
