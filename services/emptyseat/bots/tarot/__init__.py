"""The tarot bots."""

from emptyseat.bots.bot import Bot
from emptyseat.bots.tarot.easy import EASY
from emptyseat.bots.tarot.expert import expert
from emptyseat.bots.tarot.hard import HARD
from emptyseat.bots.tarot.medium import MEDIUM
from emptyseat.bots.tarot.tuning import TUNING

BOTS = (
    Bot("tarot", "easy", EASY.choose),
    Bot("tarot", "medium", MEDIUM.choose),
    Bot("tarot", "hard", HARD.choose),
    Bot("tarot", "expert", expert, budget_ms=TUNING.budget_ms),
)
