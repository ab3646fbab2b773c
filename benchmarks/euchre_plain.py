"""The best documented public method for euchre: solve 50 deals, each as likely as any other.

It has expert's solver, bids by the same trials, plays for the match, and breaks ties as hard
would. It reads nothing into the others' bids and play, and takes open hands at their word.
"""

from msgspec.structs import replace

from emptyseat.bots import Ask, Bot, Decision
from emptyseat.bots.search import Budget, ranked_decision, search
from emptyseat.builtin.euchre.bots.deals_kernel import Deals
from emptyseat.builtin.euchre.bots.expert import candidates
from emptyseat.builtin.euchre.bots.expert_kernel import Trials
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.view import EuchreView

DEALS = 50
_UNIFORM = replace(TUNING, draws_per_deal=1)


def _choose(view: EuchreView, ask: Ask) -> Decision:
    habit = hard(view, ask).move
    moves = sorted(candidates(view), key=lambda move: move != habit)
    trials = Trials(view, Deals(view, ask.fresh_entropy(), _UNIFORM), odds_after_this_hand(view))
    return ranked_decision(search(moves, trials.totals, Budget(None, DEALS)), "best_in_plain_deals")


PLAIN = Bot("euchre", f"a plain solver of {DEALS} deals", _choose)
