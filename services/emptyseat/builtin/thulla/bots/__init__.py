"""Thulla's bots."""

from emptyseat.bots import Bot
from emptyseat.builtin.thulla.bots.easy import easy
from emptyseat.builtin.thulla.bots.expert import expert
from emptyseat.builtin.thulla.bots.hard import hard
from emptyseat.builtin.thulla.bots.master import NETWORK, master
from emptyseat.builtin.thulla.bots.medium import medium
from emptyseat.builtin.thulla.bots.rated import rated
from emptyseat.builtin.thulla.bots.tuning import TUNING

_UNIT = "the chance of losing, plus a little for a risky card"
_LEVELS = (
    Bot("thulla", "easy", easy),
    Bot("thulla", "medium", medium),
    Bot("thulla", "hard", hard),
    Bot("thulla", "expert", expert, TUNING.expert_budget_ms, unit=_UNIT),
    Bot(
        "thulla",
        "master",
        master,
        TUNING.expert_budget_ms,
        prepare=NETWORK.load,
        depends_on=NETWORK.depends_on,
    ),
)
BOTS = (*_LEVELS, rated(_LEVELS))
