"""Euchre's four levels. docs/euchre.md describes them."""

from emptyseat.bots.bot import Bot
from emptyseat.bots.euchre.easy import easy
from emptyseat.bots.euchre.expert import expert
from emptyseat.bots.euchre.habitual import hard, medium

BOTS = (
    Bot("euchre", "easy", easy),
    Bot("euchre", "medium", medium),
    Bot("euchre", "hard", hard),
    Bot("euchre", "expert", expert, budget_ms=10),
)
