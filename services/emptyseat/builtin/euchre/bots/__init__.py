"""Euchre's levels. docs/euchre.md describes them."""

from emptyseat.bots import Bot
from emptyseat.builtin.euchre.bots.easy import easy
from emptyseat.builtin.euchre.bots.expert import expert
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.medium import medium
from emptyseat.builtin.euchre.bots.rated import rated

_LEVELS = (
    Bot("euchre", "easy", easy),
    Bot("euchre", "medium", medium),
    Bot("euchre", "hard", hard),
    Bot("euchre", "expert", expert, budget_ms=10, unit="the chance of winning the match"),
)
BOTS = (*_LEVELS, rated(_LEVELS))
