"""The tarot bots."""

from emptyseat.bots import Bot
from emptyseat.builtin.tarot.bots.easy import EASY
from emptyseat.builtin.tarot.bots.expert import expert
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.master import play, weights
from emptyseat.builtin.tarot.bots.medium import MEDIUM
from emptyseat.builtin.tarot.bots.rated import rated
from emptyseat.builtin.tarot.bots.tuning import TUNING

_LEVELS = (
    # A `Style` can't tell in which module its habits were listed.
    Bot("tarot", "easy", EASY.choose, depends_on=(f"{__name__}.easy",)),
    Bot("tarot", "medium", MEDIUM.choose, depends_on=(f"{__name__}.medium",)),
    Bot("tarot", "hard", HARD.choose, depends_on=(f"{__name__}.hard",)),
    Bot("tarot", "expert", expert, budget_ms=TUNING.budget_ms, unit="points"),
    Bot(
        "tarot",
        "master",
        play.master,
        budget_ms=TUNING.budget_ms,
        prepare=weights.shipped,
        depends_on=(weights.PATH,),
    ),
)
BOTS = (*_LEVELS, rated(_LEVELS))
