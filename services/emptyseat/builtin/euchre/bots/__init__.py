"""Euchre's levels. docs/euchre-bots.md describes them."""

from emptyseat.bots import Bot
from emptyseat.builtin.euchre.bots.easy import easy
from emptyseat.builtin.euchre.bots.expert import expert
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.master import NETWORK, master
from emptyseat.builtin.euchre.bots.medium import medium
from emptyseat.builtin.euchre.bots.rated import rated

_LEVELS = (
    Bot("euchre", "easy", easy),
    # A `Style` can't tell in which module its habits were listed.
    Bot("euchre", "medium", medium, depends_on=(f"{__name__}.medium",)),
    Bot("euchre", "hard", hard, depends_on=(f"{__name__}.hard",)),
    Bot("euchre", "expert", expert, budget_ms=10, unit="the chance of winning the match"),
    Bot(
        "euchre",
        "master",
        master,
        budget_ms=10,
        prepare=NETWORK.load,
        depends_on=NETWORK.depends_on,
    ),
)
BOTS = (*_LEVELS, rated(_LEVELS))
