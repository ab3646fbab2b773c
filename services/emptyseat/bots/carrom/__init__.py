"""Carrom's bots: five levels, each of which plays any of four characters."""

from functools import partial

from emptyseat.bots.bot import Bot
from emptyseat.bots.carrom.decide import decide
from emptyseat.bots.carrom.master import BUDGET_MS, master
from emptyseat.bots.carrom.players import CHARACTERS, LEVELS

_SHORTLIST_BUDGET_MS = 10
"""Several times what even expert's list takes, so only a hurried worker cuts a list short."""

BOTS = [
    *(
        Bot("carrom", name, partial(decide, level), _SHORTLIST_BUDGET_MS, tuple(CHARACTERS))
        for name, level in LEVELS.items()
    ),
    Bot("carrom", "master", master, BUDGET_MS, tuple(CHARACTERS)),
]
