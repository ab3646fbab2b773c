"""Carrom's bots: any level plays any of four characters."""

from functools import partial

from emptyseat.bots import Bot
from emptyseat.bots.rated import rated_bot
from emptyseat.builtin.carrom.bots.decide import decide
from emptyseat.builtin.carrom.bots.master import BUDGET_MS, master, weigh_strokes
from emptyseat.builtin.carrom.bots.players import CHARACTERS, LEVELS, RUNGS

_SHORTLIST_BUDGET_MS = 10
"""Several times what even expert's list takes, so only a hurried worker cuts a list short."""

_carrom_bot = partial(Bot, "carrom", characters=tuple(CHARACTERS), depends_on=(__name__,))

_LEVELS = [
    *(
        _carrom_bot(name, partial(decide, level), _SHORTLIST_BUDGET_MS)
        for name, level in LEVELS.items()
    ),
    _carrom_bot("master", master, BUDGET_MS, unit="coins", weigh=weigh_strokes),
]
BOTS = [*_LEVELS, rated_bot(_LEVELS, RUNGS)]
